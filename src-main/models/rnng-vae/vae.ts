import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { eisner, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import type { Random } from '../../../src-shared/random.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { scoped } from '../../tensors/matrix.ts';
import { Parameters, type SavedParameters } from '../../tensors/parameters.ts';
import { addInto } from '../vectors.ts';
import { mapByLength } from '../training/batches.ts';
import { Decoder } from './decoder.ts';
import type { VaeOptions } from './description.ts';
import { Encoder } from './encoder.ts';
import { Lexicon, type SavedLexicon } from './lexicon.ts';
import { Preferences, type SavedPreferences } from './preferences.ts';

/** Sentences parsed at once; fewer if they are long. */
const PARSE_BATCH = 64;

export interface SavedVae {
  preferences: SavedPreferences;
  lexicon: SavedLexicon;
  encoder: SavedParameters;
  decoder: SavedParameters;
}

/**
 * The two networks and what they share. q's arc scores are the encoder's plus the preferences.
 * Sentences come as `preferences.read` gives them.
 */
export class Vae {
  readonly preferences: Preferences;
  readonly lexicon: Lexicon;
  readonly encoder: Encoder;
  readonly decoder: Decoder;
  readonly #trees = new TreeDistribution();

  private constructor(
    preferences: Preferences,
    lexicon: Lexicon,
    weights: Record<'encoder' | 'decoder', Random | SavedParameters>,
    options: VaeOptions,
  ) {
    this.preferences = preferences;
    this.lexicon = lexicon;
    this.encoder = new Encoder(new Parameters(weights.encoder), lexicon, options);
    this.decoder = new Decoder(new Parameters(weights.decoder), lexicon, options);
  }

  static create(
    sentences: Token[][],
    preferences: Preferences,
    options: VaeOptions,
    random: Random,
  ): Vae {
    const weights = { encoder: random, decoder: random };
    return new Vae(preferences, Lexicon.of(sentences, options), weights, options);
  }

  static load(saved: SavedVae, options: VaeOptions): Vae {
    const preferences = Preferences.load(saved.preferences, options);
    return new Vae(preferences, new Lexicon(saved.lexicon, options), saved, options);
  }

  save(how: { withOptimiser: boolean }): SavedVae {
    return {
      preferences: this.preferences.save(),
      lexicon: this.lexicon.saved,
      encoder: this.encoder.parameters.save(how),
      decoder: this.decoder.parameters.save(how),
    };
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
      const q = this.#trees.load(
        eisner(sentences[index].length),
        addInto(scores, bonuses?.[index]),
      );
      scores.set(q.marginals());
      return scores;
    });
  }
}
