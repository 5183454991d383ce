import { UserError } from '../errors.ts';
import type { Columns } from '../treebank/columns.ts';
import { BLANK, NO_HEAD, ROOT } from '../treebank/sentence.ts';
import { quoted } from '../wording.ts';
import { featureOf, type Feature } from './features.ts';
import { globalTest } from './globals.ts';
import type { Matcher } from './matcher.ts';
import { namedBy } from './parse.ts';
import type { Block, Clause, Ends, FeatureOf, LayerName, Request, Test } from './request.ts';

type Check = () => boolean;

/** Binds one node. Where a bound node decides it, `only` gives its position; else all are tried. */
interface Step {
  slot: number;
  only?: () => number;
  /** The nodes that it must differ from. */
  others: number[];
  checks: Check[];
}

const SPAN_TESTS = {
  crosses: (a: number, b: number, c: number, d: number) =>
    (a < c && c < b && b < d) || (c < a && a < d && d < b),
  inside: (a: number, b: number, c: number, d: number) => c <= a && b <= d,
  apart: (a: number, b: number, c: number, d: number) => b <= c || d <= a,
};

/**
 * Backtracking over one sentence at a time. As in Grew, position 0 is an anchor without features,
 * on which the root depends. Every clause becomes a closure over the fields below.
 */
export class RequestMatcher implements Matcher {
  readonly nodes: string[];
  /** The index in the corpus of position 0, and the last position. */
  #base = 0;
  #length = 0;
  /** The position of each node, by its slot. A filter's own nodes follow the pattern's. */
  readonly #bound: Int32Array;
  readonly #request: Request;
  readonly #layerOf: (layer?: LayerName) => Columns;
  readonly #starts: Int32Array;
  readonly #globals: ((sentence: number) => boolean)[];
  readonly #pattern: Step[];
  readonly #filters: Check[];

  constructor(request: Request, layerOf: (layer?: LayerName) => Columns) {
    const { pattern, filters, globals } = request;
    this.nodes = pattern.nodes;
    this.#request = request;
    this.#layerOf = layerOf;
    this.#starts = layerOf()('start').ids;
    this.#bound = new Int32Array([pattern, ...filters].flatMap(({ nodes }) => nodes).length);
    this.#globals = globals.map((global) => globalTest(global, layerOf(global.layer)));
    this.#pattern = this.#plan(pattern, []).steps;
    this.#filters = filters.map((filter) => {
      const { checks, steps } = this.#plan(filter, pattern.nodes);
      const stop = () => true;
      return () =>
        (checks.every((check) => check()) && this.#bind(steps, 0, stop)) === filter.wanted;
    });
  }

  each(sentence: number, visit: (positions: ArrayLike<number>) => void): void {
    if (!this.#globals.every((holds) => holds(sentence))) return;
    this.#base = this.#starts[sentence] - 1;
    this.#length = this.#starts[sentence + 1] - this.#starts[sentence];
    const positions = this.#bound.subarray(0, this.nodes.length);
    this.#bind(this.#pattern, 0, () => {
      for (const passes of this.#filters) if (!passes()) return false;
      visit(positions);
      return false;
    });
  }

  keyReader(key: string): () => string | undefined {
    const [, name, feature, layerName] =
      /^\s*([^.\s]+)\.(\S+)(?:\s+in\s+"?(.*?)"?)?\s*$/.exec(key) ?? [];
    const arc = this.#request.arcs.get(name);
    const node = arc?.ends[1] ?? name;
    if (!this.nodes.includes(node) || (arc && feature !== 'label')) {
      const example = `${this.nodes[0] ?? 'X'}.lemma`;
      throw new UserError(
        `${quoted(key)} is no feature of a node of the pattern, as ${example} is.`,
      );
    }
    const layer = layerName ? { name: layerName, offset: 0 } : arc?.layer;
    return this.#reader({ node, feature: arc ? 'deprel' : feature, layer }, this.nodes);
  }

  /** Returns true once `found` does, which ends the search. */
  #bind(steps: Step[], depth: number, found: () => boolean): boolean {
    if (depth === steps.length) return found();
    const { slot, only, others, checks } = steps[depth];
    const bound = this.#bound;
    const first = only ? only() : ROOT;
    const last = Math.min(only ? first : Infinity, this.#length);
    candidates: for (let position = Math.max(first, ROOT); position <= last; position++) {
      bound[slot] = position;
      for (let index = 0; index < checks.length; index++) if (!checks[index]()) continue candidates;
      for (let index = 0; index < others.length; index++) {
        if (bound[others[index]] === position) continue candidates;
      }
      if (this.#bind(steps, depth + 1, found)) return true;
    }
    return false;
  }

  /** Orders a block's nodes so that few are tried, and checks each clause as early as it can be. */
  #plan({ nodes, clauses }: Block, known: string[]): { checks: Check[]; steps: Step[] } {
    const slots = [...known, ...nodes];
    const placed = new Set(known);
    const waiting = new Set(clauses.toSorted((a, b) => namedBy(a).length - namedBy(b).length));
    const takeChecks = () =>
      [...waiting]
        .filter((clause) => namedBy(clause).every((node) => placed.has(node)))
        .map((clause) => (waiting.delete(clause), this.#check(clause, slots)));
    const promise = (node: string) => {
      const own = clauses.filter((clause) => namedBy(clause).includes(node));
      if (own.some((clause) => this.#decider(clause, node, placed, slots))) return Infinity;
      const isLinked = own.some((clause) => namedBy(clause).some((other) => placed.has(other)));
      // A dependent decides its head, but a head does not decide its dependent.
      const decides = own.some((clause) => clause.kind === 'arc' && clause.dependent === node);
      return 100 * Number(isLinked) + 10 * Number(decides) + own.length;
    };

    const checks = takeChecks();
    const steps = nodes.map((): Step => {
      const [node] = nodes
        .filter((each) => !placed.has(each))
        .sort((a, b) => promise(b) - promise(a) || 0);
      const only = clauses
        .map((clause) => this.#decider(clause, node, placed, slots))
        .find(Boolean);
      const rivals = [...placed].filter((other) => !other.endsWith('$') && !node.endsWith('$'));
      placed.add(node);
      const others = rivals.map((other) => slots.indexOf(other));
      return { slot: slots.indexOf(node), only, others, checks: takeChecks() };
    });
    return { checks, steps };
  }

  #decider(clause: Clause, node: string, placed: Set<string>, slots: string[]) {
    const bound = this.#bound;
    if (clause.kind === 'arc' && clause.head === node && placed.has(clause.dependent ?? '')) {
      const [headOf, slot] = [this.#headReader(clause), slots.indexOf(clause.dependent ?? '')];
      return () => headOf(bound[slot]);
    }
    if (clause.kind !== 'distance' || clause.exactly === undefined) return undefined;
    const { first, second, exactly } = clause;
    const [other, delta] = node === second ? [first, exactly] : [second, -exactly];
    const slot = slots.indexOf(other);
    return [first, second].includes(node) && placed.has(other)
      ? () => bound[slot] + delta
      : undefined;
  }

  /** A head outside the sentence, which a broken tree may have, counts as none. */
  #headReader({ layer }: Clause): (position: number) => number {
    const heads = this.#layerOf(layer)('head').ids;
    return (position) => {
      const head = position === ROOT ? NO_HEAD : heads[this.#base + position];
      return head > this.#length ? NO_HEAD : head;
    };
  }

  /** The test runs once for each distinct value, not for each word. */
  #tester({ ids, values }: Feature, test: Test): (position: number) => boolean {
    const passes = Uint8Array.from(values, (value) => Number(test(value)));
    const anchorPasses = test(undefined);
    return (position) =>
      position === ROOT ? anchorPasses : passes[ids[this.#base + position]] === 1;
  }

  #reader({ node, feature, layer }: FeatureOf, slots: string[]): () => string | undefined {
    const { ids, values } = featureOf(this.#layerOf(layer), feature);
    const [bound, slot] = [this.#bound, slots.indexOf(node)];
    return () => (bound[slot] === ROOT ? undefined : values[ids[this.#base + bound[slot]]]);
  }

  #check(clause: Clause, slots: string[]): Check {
    const bound = this.#bound;
    const [a, b] = namedBy(clause).map((node) => slots.indexOf(node));
    const spanOf = (ends: Ends) => {
      const [head, dependent] = ends.map((node) => slots.indexOf(node));
      return () =>
        [Math.min(bound[head], bound[dependent]), Math.max(bound[head], bound[dependent])] as const;
    };
    switch (clause.kind) {
      case 'features': {
        const alternatives = clause.alternatives.map((tests) =>
          tests.map(({ feature, test, layer }) =>
            this.#tester(featureOf(this.#layerOf(layer ?? clause.layer), feature), test),
          ),
        );
        const [only] = alternatives.flat();
        if (alternatives.length === 1 && alternatives[0].length === 1) return () => only(bound[a]);
        return () => alternatives.some((tests) => tests.every((passes) => passes(bound[a])));
      }
      case 'arc': {
        const headOf = this.#headReader(clause);
        const labels = featureOf(this.#layerOf(clause.layer), 'deprel');
        const hasLabel = this.#tester(labels, (label) => clause.label(label ?? BLANK));
        if (!clause.head) return () => headOf(bound[a]) !== NO_HEAD && hasLabel(bound[a]);
        if (clause.dependent) return () => headOf(bound[b]) === bound[a] && hasLabel(bound[b]);
        return () => {
          for (let word = 1; word <= this.#length; word++) {
            if (headOf(word) === bound[a] && hasLabel(word)) return true;
          }
          return false;
        };
      }
      case 'dominates': {
        const headOf = this.#headReader(clause);
        return () => {
          let above = headOf(bound[b]);
          // The count ends the climb round a cycle.
          for (let steps = this.#length; above !== bound[a] && above > ROOT && steps > 0; steps--) {
            above = headOf(above);
          }
          return above === bound[a];
        };
      }
      case 'distance':
        return () => clause.test(bound[b] - bound[a]);
      case 'compare': {
        const [left, right] = clause.sides.map((side) =>
          this.#reader({ ...side, layer: side.layer ?? clause.layer }, slots),
        );
        return () =>
          left() !== undefined && right() !== undefined && (left() === right()) === clause.equal;
      }
      case 'spans': {
        const [first, second] = [spanOf(clause.first), spanOf(clause.second)];
        return () => SPAN_TESTS[clause.relation](...first(), ...second());
      }
      case 'between': {
        const span = spanOf(clause.ends);
        return () => span()[0] < bound[a] && bound[a] < span()[1];
      }
    }
  }
}
