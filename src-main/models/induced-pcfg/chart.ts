// The inside pass as matrix products over a batch of equally long sentences. The outside pass is
// its derivative, which the tape provides.
//
//   inside(i, j)[A] = sum over k, B, C of rule[A, B, C] inside(i, k)[B] inside(k, j)[C]
//
// Only a span's first and last split have a word as a child, so the sum falls into two parts:
//
// - Two phrases. The splits are summed first, into pairs[B, C], at N² a split. The rules then meet
//   that matrix once a span, at N³.
// - A word and a phrase. The rules meet each word once, at N² T, which leaves a matrix from the
//   phrase's category to the parent's. A span then costs N².
import type { SpanMatrix } from '../../../src-shared/charts/spans.ts';
import { kernels } from '../../tensors/backend.ts';
import { scoped } from '../../tensors/matrix.ts';
import {
  add,
  concat,
  constant,
  gather,
  growingTable,
  multiply,
  products,
  reshape,
  splitColumns,
} from '../../tensors/ops.ts';
import { numbered } from '../../tensors/rows.ts';
import { seedGradient, type Tensor } from '../../tensors/tape.ts';
import { ruleBlocks, type Probabilities } from './grammar.ts';
import { reciprocal } from './ops.ts';

/** Keeps a row that has underflowed from being divided by zero. */
const LEAST_SUM = 1e-30;

const scaled = (rows: Tensor, factors: Float32Array) =>
  multiply(rows, constant(factors, factors.length, 1));

/** Makes each row sum to 1, and adds the log of what it summed to into `logScales`. */
function normalised(rows: Tensor, logScales: Float64Array): Tensor {
  const sums = scoped(() => kernels.download(kernels.sum(rows.value, 'columns')));
  const factors = sums.map((sum) => 1 / Math.max(sum, LEAST_SUM));
  factors.forEach((factor, row) => (logScales[row] -= Math.log(factor)));
  return scaled(rows, factors);
}

/** Rows (x, y) of a matrix with `xs` times `ys` rows, in the order (y, x). */
const swapped = (matrix: Tensor, xs: number, ys: number) =>
  gather(
    matrix,
    numbered(xs * ys, (row) => (row % xs) * ys + Math.floor(row / xs)),
  );

/**
 * [b n, N²]: for each word, the matrix from its sister's category to their parent's. `rules` and
 * `gates` are the block of columns for one side.
 */
function besideWords(words: Tensor, rules: Tensor, length: number, gates?: Tensor): Tensor {
  const { rows: count, columns: T } = words.value;
  const N = rules.value.rows;
  const bySister = swapped(reshape(rules, T), N, N);
  if (!gates) return products(words, bySister, 1, 'second');
  // The gates differ by sister, so each sister gets its own gated copy of the words.
  const copies = numbered(N * count, (row) => row % count);
  const ownGates = copies.map(
    (word, row) => Math.floor(word / length) * N + Math.floor(row / count),
  );
  const gated = multiply(gather(words, copies), gather(reshape(gates, T), ownGates));
  return reshape(swapped(products(gated, bySister, N, 'second'), N, count), N * N);
}

export class Chart {
  /** For each sentence, the log of the sum over its trees. */
  readonly logTotals: Float64Array;
  /** Once the tape has run back: at `rowOf` a span of two words or more, each category's probability. */
  posteriors?: Float32Array;
  readonly #batch: number;
  readonly #length: number;
  /** By width, its first row. A width's rows go by sentence, then by start. Words come first. */
  readonly #firstRows = [0, 0];
  /** [b, N], scaled. Each row sums to its sentence's total. */
  readonly #tops: Tensor;
  readonly #scaledTotals: Float32Array;

  /** Sentences have two words or more. `clues` are added to the log-score of a tree for each span. */
  constructor({ roots, rules, words, gates }: Probabilities, clues?: SpanMatrix[]) {
    const { rows: batch, columns: N } = roots.value;
    const { rows: wordCount, columns: T } = words.value;
    const length = wordCount / batch;
    [this.#batch, this.#length] = [batch, length];
    const firstRows = this.#firstRows;
    for (let width = 1; width <= length; width++) {
      firstRows.push(firstRows[width] + batch * (length - width + 1));
    }
    const rowCount = firstRows[length + 1];

    // A row of the chart sums to 1. The true inside probabilities are that times exp(logScale).
    const logScales = new Float64Array(rowCount);
    const leaves = normalised(words, logScales);
    const blocks = ruleBlocks({ nonterminals: N, preterminals: T });
    const ruleParts = splitColumns(rules, blocks);
    const gateParts = gates && splitColumns(gates, blocks);
    const renormalisers = gates && reciprocal(products(gates, rules, 1, 'second'));
    const sides = [2, 3].map((at) => besideWords(leaves, ruleParts[at], length, gateParts?.[at]));
    const beside = concat(sides, 'rows');

    const { table, append } = growingTable(rowCount - wordCount, N, words.tape);
    if (!rules.tape) table.tape?.push(() => this.#readPosteriors(table));
    const phrases = (rows: Int32Array) =>
      gather(
        table,
        rows.map((row) => row - wordCount),
      );

    for (let width = 2; width <= length; width++) {
      const count = firstRows[width + 1] - firstRows[width];
      const ownScales = logScales.subarray(firstRows[width], firstRows[width + 1]);
      const sentences = numbered(count, (span) => Math.floor(span / (length - width + 1)));
      const { outer, inner } = this.#splits(width, logScales, clues);
      const joined = (left: Tensor, right: Tensor, block: number) => {
        const pairs = reshape(products(left, right, count, 'first'), blocks[block]);
        const gated = gateParts ? multiply(pairs, gather(gateParts[block], sentences)) : pairs;
        return products(gated, ruleParts[block], 1, 'second');
      };

      let cells: Tensor;
      if (width === 2) {
        const firsts = sentences.map((sentence, span) => span + sentence);
        const seconds = firsts.map((word) => word + 1);
        cells = joined(gather(leaves, firsts), gather(leaves, seconds), 0);
      } else {
        const sisters = reshape(scaled(phrases(outer.sisters), outer.weights), 2 * N);
        cells = products(sisters, reshape(gather(beside, outer.words), N), count);
      }
      if (width > 3) {
        const lefts = scaled(phrases(inner.lefts), inner.weights);
        cells = add(cells, joined(lefts, phrases(inner.rights), 1));
      }
      if (renormalisers) cells = multiply(cells, gather(renormalisers, sentences));
      cells = normalised(cells, ownScales);
      append(cells);
    }

    const wholes = numbered(batch, (sentence) => firstRows[length] + sentence);
    this.#tops = multiply(phrases(wholes), roots);
    this.#scaledTotals = kernels
      .download(kernels.sum(this.#tops.value, 'columns'))
      .map((total) => Math.max(total, LEAST_SUM));
    this.logTotals = Float64Array.from(
      this.#scaledTotals,
      (total, sentence) => Math.log(total) + logScales[wholes[sentence]],
    );
  }

  /** Among the rows of `posteriors`. */
  rowOf(sentence: number, start: number, end: number): number {
    return this.#row(sentence, start, end - start) - this.#firstRows[2];
  }

  /** Starts the backward pass of `weight` times the sum of `logTotals`. */
  seed(weight = 1): void {
    const { rows, columns } = this.#tops.value;
    const gradient = new Float32Array(rows * columns);
    this.#scaledTotals.forEach((total, row) =>
      gradient.fill(weight / total, row * columns, (row + 1) * columns),
    );
    seedGradient(this.#tops, gradient);
  }

  #row(sentence: number, start: number, width: number): number {
    return this.#firstRows[width] + sentence * (this.#length - width + 1) + start;
  }

  /** inside times outside over the total, in which the scales cancel. */
  #readPosteriors({ value, gradient }: Tensor): void {
    this.posteriors =
      gradient && scoped(() => kernels.download(kernels.binary('Mul', value, gradient)));
  }

  /**
   * The rows that each span of a width is made of: two outer splits, which have a word on one side,
   * and the inner ones. A span takes the scale of its largest split, and the weights bring the
   * others to that scale.
   */
  #splits(width: number, logScales: Float64Array, clues?: SpanMatrix[]) {
    const length = this.#length;
    const count = this.#batch * (length - width + 1);
    const innerCount = count * Math.max(width - 3, 0);
    const [words, sisters] = [new Int32Array(2 * count), new Int32Array(2 * count)];
    const [lefts, rights] = [new Int32Array(innerCount), new Int32Array(innerCount)];
    const outer = { words, sisters, weights: new Float32Array(2 * count) };
    const inner = { lefts, rights, weights: new Float32Array(innerCount) };
    const splitScales = new Float64Array(width);
    for (let sentence = 0, span = 0, at = 0; sentence < this.#batch; sentence++) {
      for (let start = 0; start + width <= length; start++, span++) {
        const left = (cut: number) => this.#row(sentence, start, cut);
        const right = (cut: number) => this.#row(sentence, start + cut, width - cut);
        let largest = -Infinity;
        for (let cut = 1; cut < width; cut++) {
          splitScales[cut] = logScales[left(cut)] + logScales[right(cut)];
          largest = Math.max(largest, splitScales[cut]);
        }
        const clue = clues?.[sentence][start * (length + 1) + start + width] ?? 0;
        logScales[this.#firstRows[width] + span] = largest + clue;

        words[2 * span] = left(1);
        sisters[2 * span] = right(1);
        outer.weights[2 * span] = Math.exp(splitScales[1] - largest);
        // The matrices for a word on the right follow those for a word on the left.
        words[2 * span + 1] = this.#firstRows[2] + right(width - 1);
        sisters[2 * span + 1] = left(width - 1);
        outer.weights[2 * span + 1] = Math.exp(splitScales[width - 1] - largest);
        for (let cut = 2; cut < width - 1; cut++, at++) {
          lefts[at] = left(cut);
          rights[at] = right(cut);
          inner.weights[at] = Math.exp(splitScales[cut] - largest);
        }
      }
    }
    return { outer, inner };
  }
}
