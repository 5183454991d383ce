import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import type { ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import type { Random } from '../../../src-shared/random.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { scoped } from '../../tensors/matrix.ts';
import { Parameters, type SavedParameters } from '../../tensors/parameters.ts';
import { addInto } from '../vectors.ts';
import { mapByLength } from '../training/batches.ts';
import { Decoder } from './decoder.ts';
import type { VaeOptions } from './description.ts';
import { Encoder } from './encoder.ts';
import { DEPENDENCY_TREES } from './latent.ts';
import { Lexicon, type LexiconOptions, type SavedLexicon } from './lexicon.ts';

/** Sentences parsed at once; fewer if they are long. */
const PARSE_BATCH = 64;

/** The scores that come from no network. */
export interface FixedScores {
  scores(tokens: Token[], addTo?: ArcMatrix): ArcMatrix;
  save(): unknown;
}

export interface SavedVae<SavedScores = unknown> {
  preferences: SavedScores;
  lexicon: SavedLexicon;
  encoder: SavedParameters;
  decoder: SavedParameters;
}

type NetworkOptions = LexiconOptions & Pick<VaeOptions, 'encoder' | 'stack' | 'buffer' | 'size'>;

/**
 * The two networks and what they share. q's arc scores are the encoder's plus the preferences.
 * Sentences come as the preferences read them.
 */
export class Vae<Preferences extends FixedScores = FixedScores> {
  readonly preferences: Preferences;
  readonly lexicon: Lexicon;
  readonly encoder: Encoder;
  readonly decoder: Decoder;
  readonly #posterior = new TreeDistribution();

  /** It is new, for these sentences, or as it was saved. */
  constructor(
    source: { sentences: Token[][]; random: Random } | SavedVae,
    preferences: Preferences,
    options: NetworkOptions,
    trees = DEPENDENCY_TREES,
  ) {
    const isNew = 'random' in source;
    const weights = (name: 'encoder' | 'decoder') =>
      new Parameters(isNew ? source.random : source[name]);
    this.preferences = preferences;
    this.lexicon = isNew
      ? Lexicon.of(source.sentences, options)
      : new Lexicon(source.lexicon, options);
    this.encoder = new Encoder(weights('encoder'), this.lexicon, options);
    this.decoder = new Decoder(weights('decoder'), this.lexicon, options, trees);
  }

  save(how: { withOptimiser: boolean }): SavedVae {
    return {
      preferences: this.preferences.save(),
      lexicon: this.lexicon.saved,
      encoder: this.encoder.parameters.save(how),
      decoder: this.decoder.parameters.save(how),
    };
  }

  /** q under these scores. Valid until the next call. */
  posterior(scores: ArcMatrix, length: number): TreeDistribution {
    return this.#posterior.load(this.decoder.trees.chart(length), scores);
  }

  symbols(tokens: Token[]): number[] {
    return tokens.map((token) => this.lexicon.symbol(token));
  }

  /** q's arc scores, for sentences of any lengths. */
  arcScores(sentences: Token[][]): ArcMatrix[] {
    return mapByLength(sentences, PARSE_BATCH, (batch) => {
      const { matrices } = scoped(() => this.encoder.score(batch));
      return batch.map((tokens, index) => this.preferences.scores(tokens, matrices[index]));
    });
  }

  arcProbabilities(sentences: Token[][], bonuses?: ArcMatrix[]): ArcMatrix[] {
    return this.arcScores(sentences).map((scores, index) => {
      const q = this.posterior(addInto(scores, bonuses?.[index]), sentences[index].length);
      scores.set(q.marginals());
      return scores;
    });
  }
}
