import type { VaeOptions } from './description.ts';
import type { LatentTrees } from './latent.ts';
import { PairIds } from './pair-ids.ts';
import { actionsOf, GENERATE, LEFT, RIGHT, STOP } from './transitions.ts';

// Given the trees, the decoder's whole computation is known before any arithmetic. A plan lists
// each distinct subtree, stack, buffer and state once, however many derivations pass through it.

export const NONE = -1;
export const EMPTY_HISTORY = 0;

/** The distinct sequences of items that a stack or a buffer has held, as a trie. */
export class Histories {
  readonly parent = [NONE];
  readonly item = [NONE];
  readonly length = [0];
  readonly #ids: PairIds;
  readonly #memory: VaeOptions['stack' | 'buffer'];

  constructor(memory: VaeOptions['stack' | 'buffer'], capacity: number) {
    this.#memory = memory;
    this.#ids = new PairIds(memory === 'none' ? 1 : capacity);
  }

  /** Sequences that the network cannot tell apart get one id. */
  extend(history: number, item: number): number {
    if (this.#memory === 'none') return EMPTY_HISTORY;
    const remembered = this.#memory === 'lstm' ? history : this.item[history];
    const id = this.#ids.idOf(remembered, item, this.item.length);
    if (id === this.item.length) {
      this.parent.push(history);
      this.item.push(item);
      this.length.push(this.length[history] + 1);
    }
    return id;
  }
}

export interface Subtree {
  /** 0 for a word. */
  height: number;
  /** GENERATE for a word, else the action that composed it. */
  action: number;
  /** A word's symbol, or the id of the head's subtree. */
  head: number;
  dependent: number;
  /** Under a soft tree, the subtrees whose weighted mean stands in for the head. */
  mixture?: { subtrees: number[]; firstWeight: number };
}

/** What a soft tree makes of a REDUCE. See `soft-derivation.ts`. */
export interface SoftReduce {
  /** Over the words generated so far. They sum to 1. */
  headWeights: number[];
  /** How much of the action is LEFT; the rest is RIGHT. */
  leftShare: number;
}

/** `event` and `firstWeight` say where the gradients of its answer will be found. */
export type Soften = (
  dependent: number,
  generated: number,
  at: { event: number; firstWeight: number },
) => SoftReduce;

export class Plan {
  readonly subtrees: Subtree[] = [];
  readonly stacks: Histories;
  readonly buffers: Histories;
  readonly states = { stack: [] as number[], buffer: [] as number[], legal: [] as number[] };
  /** One entry for each action of each derivation. `detail` is the symbol, or the left share. */
  readonly events = {
    derivation: [] as number[],
    state: [] as number[],
    action: [] as number[],
    detail: [] as number[],
  };
  readonly mixtureWeights: number[] = [];
  derivationCount = 0;
  readonly #trees: LatentTrees;
  readonly #subtreeIds: PairIds;
  readonly #stateIds: PairIds;

  /** `words` bounds the total length of the derivations. */
  constructor(options: Pick<VaeOptions, 'stack' | 'buffer'>, trees: LatentTrees, words: number) {
    const capacity = 2 * words + 2;
    this.#trees = trees;
    this.stacks = new Histories(options.stack, capacity);
    this.buffers = new Histories(options.buffer, capacity);
    this.#subtreeIds = new PairIds(capacity);
    this.#stateIds = new PairIds(capacity);
  }

  addTree(symbols: readonly number[], heads: readonly number[], soften?: Soften): void {
    this.addActions(symbols, actionsOf(heads), soften);
  }

  /** Adds a derivation, or the start of one, and returns the state that it ends in. */
  addActions(symbols: readonly number[], actions: readonly number[], soften?: Soften): number {
    const { events } = this;
    const derivation = this.derivationCount++;
    // The stack as positions of head words, the history under each depth, and each word's subtree.
    const stack: number[] = [];
    const histories = [EMPTY_HISTORY];
    const latest: number[] = [];
    let buffer = EMPTY_HISTORY;
    let topIsRight = false;
    const state = () =>
      this.#state(
        histories[stack.length],
        buffer,
        this.#trees.legalActions(stack.length, topIsRight),
      );

    for (const action of actions) {
      const event = events.state.push(state()) - 1;
      events.derivation.push(derivation);
      events.action.push(action);
      events.detail.push(action === GENERATE ? symbols[latest.length] : Number(action === LEFT));
      if (action === STOP) break;
      if (action === GENERATE) {
        const word = this.#word(symbols[latest.length]);
        stack.push(latest.push(word));
        buffer = this.buffers.extend(buffer, word);
      } else {
        const top = stack.pop() as number;
        const under = stack[stack.length - 1];
        const head = action === LEFT ? top : under;
        const dependent = action === LEFT ? under : top;
        stack[stack.length - 1] = head;
        const firstWeight = this.mixtureWeights.length;
        const soft = soften?.(dependent, latest.length, { event, firstWeight });
        if (soft) {
          events.detail[event] = soft.leftShare;
          this.mixtureWeights.push(...soft.headWeights);
        }
        const mixture = soft && { subtrees: [...latest], firstWeight };
        latest[head - 1] = this.#composed(action, latest[head - 1], latest[dependent - 1], mixture);
      }
      topIsRight = action === RIGHT;
      const top = latest[stack[stack.length - 1] - 1];
      histories[stack.length] = this.stacks.extend(histories[stack.length - 1], top);
    }
    return state();
  }

  #word(symbol: number): number {
    const { subtrees } = this;
    const id = this.#subtreeIds.idOf(symbol, NONE, subtrees.length);
    if (id === subtrees.length) {
      subtrees.push({
        height: 0,
        action: GENERATE,
        head: symbol,
        dependent: NONE,
        mixture: undefined,
      });
    }
    return id;
  }

  #composed(action: number, head: number, dependent: number, mixture?: Subtree['mixture']): number {
    const next = this.subtrees.length;
    const id = mixture ? next : this.#subtreeIds.idOf(head, 2 * dependent + action - LEFT, next);
    if (id === next) {
      let below = Math.max(this.subtrees[head].height, this.subtrees[dependent].height);
      for (const part of mixture?.subtrees ?? [])
        below = Math.max(below, this.subtrees[part].height);
      this.subtrees.push({ height: below + 1, action, head, dependent, mixture });
    }
    return id;
  }

  /** The stack's history determines the legal actions, since it tells the top two items. */
  #state(stack: number, buffer: number, legal: number): number {
    const id = this.#stateIds.idOf(stack, buffer, this.states.stack.length);
    if (id === this.states.stack.length) {
      this.states.stack.push(stack);
      this.states.buffer.push(buffer);
      this.states.legal.push(legal);
    }
    return id;
  }
}

/** Ids grouped by their level, and the row that each gets when the groups are laid end to end. */
export function byLevel(levelOf: readonly number[]): { levels: number[][]; rowOf: Int32Array } {
  const levels: number[][] = [];
  levelOf.forEach((level, id) => (levels[level] ??= []).push(id));
  const rowOf = new Int32Array(levelOf.length);
  let row = 0;
  for (const ids of levels) for (const id of ids) rowOf[id] = row++;
  return { levels, rowOf };
}
