import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { arcCount, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import { eisnerWithValence } from '../../../src-shared/charts/valence.ts';
import type { ValuesOf } from '../../../src-shared/options.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { addInto } from '../vectors.ts';
import type { TrainingContext } from '../model.ts';
import type { Priors } from '../priors/priors.ts';
import { wordCount } from '../training-set.ts';
import { Vocabulary } from '../vocabulary.ts';
import type { EM_OPTIONS } from './description.ts';
import { Grammar } from './grammar.ts';

/** The grammar has a table of tags by tags, so the rarest of a very large tag set are merged. */
const MOST_TAGS = 300;

export interface SavedDmv {
  tags: string[];
  /** The last E-step's counts, from which the grammar follows. */
  counts?: number[];
  iteration: number;
}

export class Dmv {
  readonly tags: Vocabulary;
  grammar: Grammar;
  saved: SavedDmv;
  readonly #priors: Priors;
  readonly #options: ValuesOf<typeof EM_OPTIONS>;
  readonly #trees = new TreeDistribution();

  constructor(saved: SavedDmv, priors: Priors, options: ValuesOf<typeof EM_OPTIONS>) {
    this.saved = saved;
    this.tags = new Vocabulary(saved.tags);
    this.grammar = new Grammar(this.tags.size, saved.counts, options.smoothing);
    this.#priors = priors;
    this.#options = options;
  }

  static untrained(sentences: Token[][]): SavedDmv {
    const tags = sentences.flatMap((tokens) => tokens.map(({ tag }) => tag));
    return { tags: Vocabulary.of(tags, { size: MOST_TAGS }).entries, iteration: 0 };
  }

  #tagIds(tokens: Token[]): number[] {
    return tokens.map(({ tag }) => this.tags.id(tag));
  }

  #posterior(tags: number[], extra: ArcMatrix): TreeDistribution {
    const scores = addInto(this.grammar.leafScores(tags), extra);
    return this.#trees.load(eisnerWithValence(tags.length), scores);
  }

  arcProbabilities(tokens: Token[], bonus?: ArcMatrix): ArcMatrix {
    const extra = addInto(this.#priors.scores(tokens), bonus);
    return this.#posterior(this.#tagIds(tokens), extra)
      .marginals()
      .slice(0, arcCount(tokens.length));
  }

  /** EM, with the priors multiplied into every tree. It continues from `saved.iteration`. */
  train(
    sentences: Token[][],
    context: Pick<TrainingContext, 'progress' | 'plot'>,
    afterIteration: () => void = () => {},
  ): void {
    const { iterations, smoothing } = this.#options;
    const examples = sentences.map((tokens) => ({
      tags: this.#tagIds(tokens),
      prior: this.#priors.scores(tokens),
    }));
    for (let iteration = this.saved.iteration; iteration < iterations; iteration++) {
      const counts = new Float64Array(this.grammar.weights.length);
      let logLikelihood = 0;
      examples.forEach(({ tags, prior }, index) => {
        context.progress('Training the DMV', (iteration + index / examples.length) / iterations);
        const posterior = this.#posterior(tags, prior);
        logLikelihood += posterior.logPartition;
        this.grammar.addCounts(counts, tags, posterior.marginals());
      });
      this.grammar = new Grammar(this.tags.size, counts, smoothing);
      this.saved = { tags: this.saved.tags, counts: [...counts], iteration: iteration + 1 };
      const values = { logLikelihood: logLikelihood / wordCount(sentences) };
      context.plot({ phase: 'DMV', epoch: iteration + 1, values });
      afterIteration();
    }
  }
}
