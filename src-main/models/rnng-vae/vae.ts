import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { eisner, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import type { Random } from '../../../src-shared/random.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { scoped } from '../../tensors/matrix.ts';
import { Parameters, type SavedParameters } from '../../tensors/parameters.ts';
import { addInto } from '../arc-parser.ts';
import { Priors, type SavedPriors } from '../priors/priors.ts';
import { equalLengthBatches } from './batches.ts';
import { Decoder } from './decoder.ts';
import type { VaeOptions } from './description.ts';
import { Encoder } from './encoder.ts';
import { Lexicon, type SavedLexicon } from './lexicon.ts';
import { followsRule } from './regularization.ts';

/** Sentences parsed at once; fewer if they are long. */
const PARSE_BATCH = 64;

export interface SavedVae {
  priors: SavedPriors;
  lexicon: SavedLexicon;
  encoder: SavedParameters;
  decoder: SavedParameters;
  ruleWeight: number;
}

/** The two networks and what they share. q's arc scores are the encoder's plus `preferences`. */
export class Vae {
  readonly priors: Priors;
  readonly lexicon: Lexicon;
  readonly encoder: Encoder;
  readonly decoder: Decoder;
  /** λ of posterior regularization. */
  ruleWeight = 0;
  readonly #trees = new TreeDistribution();

  private constructor(
    priors: Priors,
    lexicon: Lexicon,
    weights: Record<'encoder' | 'decoder', Random | SavedParameters>,
    options: VaeOptions,
  ) {
    this.priors = priors;
    this.lexicon = lexicon;
    this.encoder = new Encoder(new Parameters(weights.encoder), lexicon, options);
    this.decoder = new Decoder(new Parameters(weights.decoder), lexicon, options);
  }

  static create(sentences: Token[][], priors: Priors, options: VaeOptions, random: Random): Vae {
    const weights = { encoder: random, decoder: random };
    return new Vae(priors, Lexicon.of(sentences, options), weights, options);
  }

  static load(saved: SavedVae, options: VaeOptions): Vae {
    const vae = new Vae(
      new Priors(saved.priors),
      new Lexicon(saved.lexicon, options),
      saved,
      options,
    );
    vae.ruleWeight = saved.ruleWeight;
    return vae;
  }

  save(how: { withOptimiser: boolean }): SavedVae {
    return {
      priors: this.priors.saved,
      lexicon: this.lexicon.saved,
      encoder: this.encoder.parameters.save(how),
      decoder: this.decoder.parameters.save(how),
      ruleWeight: this.ruleWeight,
    };
  }

  symbols(tokens: Token[]): number[] {
    return tokens.map((token) => this.lexicon.symbol(token));
  }

  /** The priors and the regularizer. They shape q, and also count in the objective. */
  preferences(tokens: Token[], addTo?: ArcMatrix): ArcMatrix {
    const scores = this.priors.scores(tokens, addTo);
    return this.ruleWeight > 0 ? addInto(scores, followsRule(tokens), this.ruleWeight) : scores;
  }

  /** q's arc scores, for sentences of any lengths. */
  arcScores(sentences: Token[][]): ArcMatrix[] {
    const scores = new Array<ArcMatrix>(sentences.length);
    const numbered = sentences.map((tokens, index) => ({ tokens, index }));
    for (const batch of equalLengthBatches(numbered, PARSE_BATCH)) {
      const { matrices } = scoped(() => this.encoder.score(batch.map(({ tokens }) => tokens)));
      batch.forEach(({ tokens, index }, k) => {
        scores[index] = this.preferences(tokens, matrices[k]);
      });
    }
    return scores;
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
