import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { arcCount, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import { eisnerWithValence } from '../../../src-shared/charts/valence.ts';
import type { ValuesOf } from '../../../src-shared/options.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { addInto } from '../vectors.ts';
import type { TrainingContext } from '../model.ts';
import type { Priors } from '../priors/priors.ts';
import { runEm, smoothingPrior, type Em } from '../training/em.ts';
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
    context: TrainingContext,
    watched: Pick<Em<never, never>, 'parser' | 'state'> = {},
  ): void {
    const { iterations, smoothing } = this.#options;
    const examples = sentences.map((tokens) => ({
      tokens: this.#tagIds(tokens),
      prior: this.#priors.scores(tokens),
    }));
    const em: Em<(typeof examples)[number], Float64Array> = {
      ...watched,
      name: 'DMV',
      iterations,
      done: this.saved.iteration,
      noCounts: () => new Float64Array(this.grammar.weights.length),
      expect: ({ tokens, prior }, counts) => {
        const posterior = this.#posterior(tokens, prior);
        this.grammar.addCounts(counts, tokens, posterior.marginals());
        return posterior.logPartition;
      },
      logPrior: () => smoothingPrior(this.grammar.weights, smoothing),
      maximise: (counts, iteration) => {
        this.grammar = new Grammar(this.tags.size, counts, smoothing);
        this.saved = { tags: this.saved.tags, counts: [...counts], iteration };
      },
    };
    runEm(examples, em, context);
  }
}
