import { bareLabel, hasWrapper, spansOf, type BracketTree } from './bracket-tree.ts';
import { treeOf, treeProblem } from './dependency-tree.ts';
import { bracketsOf } from './sentence-brackets.ts';
import { NO_HEAD, ROOT, type Sentence } from './sentence.ts';
import { ownTag } from './tags.ts';

export interface TagCount {
  tag: string;
  count: number;
  examples: string[];
}

export interface Problem {
  /** From 1. */
  sentence: number;
  text: string;
}

export interface CorpusStatistics {
  /** The number of sentences of each length. */
  lengths: [words: number, sentences: number][];
  /** Most frequent first. */
  tags: TagCount[];
  /** Of the sound gold trees. */
  trees: number;
  arcs: number;
  crossingArcs: number;
  crossingTrees: number;
  bracketTrees: number;
  /** Their phrases by bare label, most frequent first. */
  phrases: [label: string, count: number][];
  /** The first ones; `problemCount` counts all. */
  problems: Problem[];
  problemCount: number;
}

const EXAMPLES = 4;
const LISTED_PROBLEMS = 100;
/** More than any tag set has. Past it, a column of words was taken for tags. */
const MOST_TAGS = 5000;

/** The arcs that pass over a word which their head does not dominate. There must be no cycle. */
export function crossingArcCount(heads: readonly number[]): number {
  let count = 0;
  heads.forEach((head, index) => {
    if (head <= ROOT) return;
    const [low, high] = [Math.min(head, index + 1), Math.max(head, index + 1)];
    for (let word = low + 1; word < high; word++) {
      // A word whose head lies within the arc's span is dominated if that head is.
      let above = heads[word - 1];
      if (above >= low && above <= high) continue;
      while (above > ROOT && above !== head) above = heads[above - 1];
      if (above === ROOT) return void count++;
    }
  });
  return count;
}

export class StatisticsCollector {
  readonly #lengths = new Map<number, number>();
  readonly #tags = new Map<string, TagCount>();
  readonly #phrases = new Map<string, number>();
  readonly #problems: Problem[] = [];
  readonly #counts = {
    trees: 0,
    arcs: 0,
    crossingArcs: 0,
    crossingTrees: 0,
    bracketTrees: 0,
    problemCount: 0,
  };
  #sentences = 0;

  add(sentence: Sentence): void {
    const { words, comments } = sentence;
    this.#sentences++;
    this.#lengths.set(words.length, (this.#lengths.get(words.length) ?? 0) + 1);
    for (const word of words) this.#addTag(ownTag(word), word.form);
    if (comments.some((line) => line.startsWith('# unaligned_'))) {
      this.#addProblem('Its interlinear lines do not line up, so they are kept as comments.');
    }
    const heads = treeOf(sentence)?.heads;
    if (!heads) return this.#addBrackets(bracketsOf(sentence));
    const problem = treeProblem(heads);
    if (problem) return this.#addProblem(`Broken tree, left out of scores: ${problem}.`);
    const crossing = crossingArcCount(heads);
    this.#counts.trees++;
    this.#counts.arcs += heads.filter((head) => head !== NO_HEAD).length;
    this.#counts.crossingArcs += crossing;
    if (crossing > 0) this.#counts.crossingTrees++;
  }

  #addBrackets(tree?: BracketTree): void {
    if (!tree) return;
    this.#counts.bracketTrees++;
    for (const span of spansOf(tree).slice(Number(hasWrapper(tree)))) {
      const label = bareLabel(span.label);
      const count = this.#phrases.get(label) ?? 0;
      if (count > 0 || this.#phrases.size < MOST_TAGS) this.#phrases.set(label, count + 1);
    }
  }

  #addTag(tag: string, form: string): void {
    const known = this.#tags.get(tag);
    if (known) {
      known.count++;
      if (known.examples.length < EXAMPLES && !known.examples.includes(form))
        known.examples.push(form);
    } else if (this.#tags.size < MOST_TAGS)
      this.#tags.set(tag, { tag, count: 1, examples: [form] });
  }

  #addProblem(text: string): void {
    if (this.#counts.problemCount++ < LISTED_PROBLEMS)
      this.#problems.push({ sentence: this.#sentences, text });
  }

  result(): CorpusStatistics {
    return {
      ...this.#counts,
      lengths: [...this.#lengths].sort(([a], [b]) => a - b),
      tags: [...this.#tags.values()].sort((a, b) => b.count - a.count),
      phrases: [...this.#phrases].sort(([, a], [, b]) => b - a),
      problems: this.#problems,
    };
  }
}
