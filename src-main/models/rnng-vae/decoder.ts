import type { Random } from '../../../src-shared/random.ts';
import { kernels } from '../../tensors/backend.ts';
import { add, addGathered, constant, gather, matMul, tanh } from '../../tensors/ops.ts';
import type { Layer, Parameters } from '../../tensors/parameters.ts';
import { distinctRows, indexed } from '../../tensors/rows.ts';
import { SoftmaxLayer } from '../../tensors/softmax-layer.ts';
import { seedGradient, watched, type Tape, type Tensor } from '../../tensors/tape.ts';
import { actionProbabilities, scoreActions } from './actions.ts';
import { Composition } from './composition.ts';
import type { VaeOptions } from './description.ts';
import { DEPENDENCY_TREES, type LatentTrees } from './latent.ts';
import type { Lexicon } from './lexicon.ts';
import { recurrentMemory, windowMemory, type Memory } from './memories.ts';
import { Plan } from './plan.ts';
import { ACTION_COUNT, GENERATE } from './transitions.ts';

type DecoderOptions = Pick<VaeOptions, 'stack' | 'buffer' | 'size'>;

export interface DecoderPass {
  /** log p(x, z) of each derivation. */
  logProbabilities: Float64Array;
  /** For soft trees: the gradients of each event's left share and of each mixture weight. */
  shareGradient: Float64Array;
  mixtureGradient: Float32Array;
}

/** The RNNG p(x, z) of section 2.2. */
export class Decoder {
  readonly parameters: Parameters;
  readonly trees: LatentTrees;
  readonly #lexicon: Lexicon;
  readonly #options: DecoderOptions;
  readonly #composition: Composition;
  readonly #stack: Memory;
  readonly #buffer?: { memory: Memory; weights: Tensor };
  readonly #fromStack: Layer;
  readonly #state: Tensor;
  readonly #actions: Tensor;
  readonly #actionBias: Tensor;
  readonly #classes: SoftmaxLayer;
  readonly #members: SoftmaxLayer[];

  constructor(
    parameters: Parameters,
    lexicon: Lexicon,
    options: DecoderOptions,
    trees = DEPENDENCY_TREES,
  ) {
    const width = options.size;
    const memory = (name: 'stack' | 'buffer') =>
      (options[name] === 'lstm' ? recurrentMemory : windowMemory)(parameters, name, width);
    this.parameters = parameters;
    this.trees = trees;
    this.#lexicon = lexicon;
    this.#options = options;
    this.#composition = new Composition(parameters, lexicon, width);
    this.#stack = memory('stack');
    if (options.buffer !== 'none') {
      const weights = parameters.weights('fromBuffer', width, width);
      this.#buffer = { memory: memory('buffer'), weights };
    }
    this.#fromStack = parameters.linear('fromStack', width, width);
    this.#state = parameters.weights('state', width, width);
    // Small, so that chance does not favour one direction of branching from the start.
    this.#actions = parameters.matrix('actions', width, ACTION_COUNT, 0.1 / Math.sqrt(width));
    this.#actionBias = parameters.matrix('actionBias', 1, ACTION_COUNT, 0);
    this.#classes = new SoftmaxLayer(parameters, 'nextClass', width, lexicon.classes.size);
    this.#members = lexicon.members.map(
      ({ size }, id) => new SoftmaxLayer(parameters, `nextMember${id}`, width, size),
    );
  }

  newPlan(words: number): Plan {
    return new Plan(this.#options, this.trees, words);
  }

  /** tanh(W1 [stack : buffer] + b) of each state. Equation 8's u is this times W2. */
  #hidden({ subtrees, stacks, buffers, states }: Plan, mixtureWeights?: Tensor): Tensor {
    const items = this.#composition.compute(subtrees, mixtureWeights);
    const stack = this.#stack(stacks, items);
    const fromStack = gather(
      this.#fromStack(stack.vectors),
      indexed(states.stack, (id) => stack.rowOf[id]),
    );
    if (!this.#buffer) return tanh(fromStack);
    const buffer = this.#buffer.memory(buffers, items);
    const bufferRows = indexed(states.buffer, (id) => buffer.rowOf[id]);
    return tanh(addGathered(fromStack, matMul(buffer.vectors, this.#buffer.weights), bufferRows));
  }

  /** W2 is folded into the four action columns, so that u is needed only where a word follows. */
  #actionLogits(hidden: Tensor): Tensor {
    return add(matMul(hidden, matMul(this.#state, this.#actions)), this.#actionBias);
  }

  /**
   * Scores a plan's derivations and, at a rate above 0, takes one step up the gradient of `weight`
   * times the sum of their log-probabilities.
   */
  run(plan: Plan, weight: number, rate: number): DecoderPass {
    return this.parameters.ascend(rate, (tape) => this.score(plan, weight, tape));
  }

  /** The forward pass of `run`. `mixtureGradient` is filled when the tape is run backward. */
  score(plan: Plan, weight: number, tape: Tape): DecoderPass {
    const mixtureCount = plan.mixtureWeights.length;
    const mixtureGradient = new Float32Array(mixtureCount);
    const mixtureWeights = () => {
      const { value } = constant(new Float32Array(plan.mixtureWeights), mixtureCount, 1);
      return watched(value, tape, (gradient) => mixtureGradient.set(gradient));
    };
    const hidden = this.#hidden(plan, mixtureCount > 0 ? mixtureWeights() : undefined);

    const logProbabilities = new Float64Array(plan.derivationCount);
    const logits = this.#actionLogits(hidden);
    const actions = scoreActions(plan, kernels.download(logits.value), weight, logProbabilities);
    if (logits.tape) seedGradient(logits, actions.logitGradient);
    this.#scoreSymbols(plan, hidden, weight, logProbabilities);
    return { logProbabilities, shareGradient: actions.shareGradient, mixtureGradient };
  }

  #scoreSymbols({ events }: Plan, hidden: Tensor, weight: number, totals: Float64Array): void {
    const { classOf, firstSymbol } = this.#lexicon;
    const observe = (layer: SoftmaxLayer, among: number[], outcome: (symbol: number) => number) => {
      const { distinct, placeOf } = distinctRows(
        indexed(among, (event) => events.state[event]),
        hidden.value.rows,
      );
      const outcomes = indexed(among, (event) => outcome(events.detail[event]));
      const states = matMul(gather(hidden, distinct), this.#state);
      layer.observe(states, { rows: placeOf, outcomes }, weight).forEach((logProbability, k) => {
        totals[events.derivation[among[k]]] += logProbability;
      });
    };
    const generating: number[] = [];
    events.action.forEach((action, event) => action === GENERATE && generating.push(event));
    observe(this.#classes, generating, (symbol) => classOf[symbol]);
    if (this.#members.length === 0) return;
    for (const [id, among] of Map.groupBy(generating, (event) => classOf[events.detail[event]])) {
      observe(this.#members[id], among, (symbol) => symbol - firstSymbol[id]);
    }
  }

  /** Draws the action that follows the start of a derivation and, for GENERATE, its symbol. */
  drawNext(symbols: number[], actions: number[], random: Random) {
    const plan = this.newPlan(symbols.length + 1);
    const state = plan.addActions(symbols, actions);
    // A network needs at least one item, even to give the vector of the empty history.
    plan.addActions([0], [GENERATE]);
    return this.parameters.differentiate(() => {
      const hidden = gather(this.#hidden(plan), Int32Array.of(state));
      const logits = kernels.download(this.#actionLogits(hidden).value);
      const action = random.weighted(actionProbabilities(logits, [plan.states.legal[state]]));
      if (action !== GENERATE) return { action };
      const { value } = matMul(hidden, this.#state);
      const id = random.weighted(this.#classes.probabilities(value));
      const member = random.weighted(this.#members.at(id)?.probabilities(value) ?? [1]);
      return { action, symbol: this.#lexicon.firstSymbol[id] + member };
    });
  }
}
