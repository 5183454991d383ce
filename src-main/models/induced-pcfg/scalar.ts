// The scalar PCFG: a free probability for each rule, re-estimated by inside-outside EM.
import type { SpanMatrix } from '../../../src-shared/charts/spans.ts';
import type { Random } from '../../../src-shared/random.ts';
import { sum } from '../../../src-shared/sums.ts';
import { scoped } from '../../tensors/matrix.ts';
import { constant, gather } from '../../tensors/ops.ts';
import { runBackward, watched, type Tape, type Tensor } from '../../tensors/tape.ts';
import { Reader, type SavedReader } from '../spans/reader.ts';
import type { BracketModel } from '../model.ts';
import { equalLengthBatches } from '../training/batches.ts';
import { runEm, smoothingPrior } from '../training/em.ts';
import { Chart } from './chart.ts';
import type { ScalarOptions } from './description.ts';
import { examplesOf, perplexityOf } from './examples.ts';
import { wordPlaces, type Grammar, type GrammarSize, type Probabilities } from './grammar.ts';
import { pick } from './ops.ts';
import { parserOf } from './parser.ts';

const BATCH = 16;
/** The starting log-weights are drawn from a range this wide. EM cannot leave a uniform grammar. */
const START_SPREAD = 3;

/** Of the roots, the rules and the words. Each row is a distribution. */
type Tables = Float32Array[];

interface Saved {
  reader: SavedReader;
  tables: Tables;
  done: number;
}

export class ScalarGrammar implements Grammar {
  readonly size: GrammarSize;
  tables: Tables;
  readonly #shapes: [rows: number, columns: number][];

  constructor(size: GrammarSize, terminals: number, source: Tables | Random) {
    const { nonterminals: N, preterminals: T } = size;
    this.size = size;
    this.#shapes = [
      [1, N],
      [N, (N + T) ** 2],
      [T, terminals],
    ];
    this.tables = Array.isArray(source)
      ? source
      : this.#normalised(
          this.noCounts().map((table) =>
            table.map(() => Math.exp(START_SPREAD * source.uniform())),
          ),
        );
  }

  noCounts(): Float64Array[] {
    return this.#shapes.map(([rows, columns]) => new Float64Array(rows * columns));
  }

  /** `watch` may put a table on a tape. */
  probabilities(sentences: number[][], watch?: (table: Tensor, index: number) => Tensor) {
    const [roots, rules, words] = this.tables.map((table, index) => {
      const own = constant(table, ...this.#shapes[index]);
      return watch ? watch(own, index) : own;
    });
    const { rows: T, columns: terminals } = words.value;
    return {
      roots: gather(roots, new Int32Array(sentences.length)),
      rules,
      words: pick(words, wordPlaces(sentences, T, terminals), T),
    } satisfies Probabilities;
  }

  /** Adds the expected counts: each probability times the log-likelihood's derivative by it. */
  expect(sentences: number[][], clues: SpanMatrix[], counts: Float64Array[]): number {
    const tape: Tape = [];
    const counted = ({ value }: Tensor, index: number) =>
      watched(value, tape, (gradient) => {
        const [table, own] = [this.tables[index], counts[index]];
        for (let at = 0; at < own.length; at++) own[at] += table[at] * gradient[at];
      });
    return scoped(() => {
      const chart = new Chart(this.probabilities(sentences, counted), clues);
      chart.seed();
      runBackward(tape);
      return sum(chart.logTotals);
    });
  }

  maximise(counts: Float64Array[], smoothing: number): void {
    this.tables = this.#normalised(counts.map((table) => table.map((count) => count + smoothing)));
  }

  #normalised(weights: Float64Array[]): Tables {
    return weights.map((table, index) => {
      const [rows, columns] = this.#shapes[index];
      const totals = Array.from({ length: rows }, (_, row) =>
        sum(table.subarray(row * columns, (row + 1) * columns)),
      );
      return Float32Array.from(table, (weight, at) => weight / totals[Math.floor(at / columns)]);
    });
  }
}

export const model: BracketModel<ScalarOptions> = {
  train(corpus, options, context) {
    const { reader, items, heldOut } = examplesOf(corpus, options, context);
    const resumed = context.resumeFrom as Saved | undefined;
    const source = resumed?.tables ?? context.random;
    const grammar = new ScalarGrammar(options, reader.terminals.size, source);
    let done = resumed?.done ?? 0;
    const state = (): Saved => ({ reader: reader.saved, tables: grammar.tables, done });
    const parser = parserOf(grammar, reader, state);
    const batches = equalLengthBatches(items, BATCH).map((batch) => {
      const sentences = batch.map(({ tokens }) => tokens);
      return { sentences, tokens: sentences.flat(), clues: batch.map(({ clues }) => clues) };
    });
    const perplexity = () =>
      perplexityOf(heldOut, (batch) => new Chart(grammar.probabilities(batch)).logTotals);
    runEm(
      batches,
      {
        ...{ name: 'PCFG', iterations: options.iterations, done, parser, state },
        noCounts: () => grammar.noCounts(),
        expect: ({ sentences, clues }, counts) => grammar.expect(sentences, clues, counts),
        logPrior: () =>
          sum(
            grammar.tables.map((table) => smoothingPrior(table.map(Math.log), options.smoothing)),
          ),
        maximise(counts, iteration) {
          grammar.maximise(counts, options.smoothing);
          done = iteration;
        },
      },
      {
        ...context,
        plot: (point, current) =>
          context.plot({ ...point, values: { ...point.values, ...perplexity() } }, current),
      },
    );
    return parser;
  },

  load(snapshot, options) {
    const saved = snapshot as Saved;
    const reader = new Reader(saved.reader, options);
    const grammar = new ScalarGrammar(options, reader.terminals.size, saved.tables);
    return parserOf(grammar, reader, () => saved);
  },
};
