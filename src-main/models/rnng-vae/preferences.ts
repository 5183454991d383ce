import type { ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { addInto } from '../vectors.ts';
import { CueModel, type SavedCues } from '../cues/cue-model.ts';
import { withCues } from '../cues/cue.ts';
import { Priors, type SavedPriors } from '../priors/priors.ts';
import type { VaeOptions } from './description.ts';
import { followsRule } from './regularization.ts';

export interface SavedPreferences {
  priors: SavedPriors;
  cues?: SavedCues;
  ruleWeight: number;
}

/** The arc scores that come from no network. They shape q, and also count in the objective. */
export class Preferences {
  readonly priors: Priors;
  cues?: CueModel;
  /** λ of posterior regularization. */
  ruleWeight = 0;
  readonly #needsCues: boolean;

  constructor(priors: Priors, { cues, reads }: Pick<VaeOptions, 'cues' | 'reads'>) {
    this.priors = priors;
    this.#needsCues = cues || reads === 'all';
  }

  static load({ priors, cues, ruleWeight }: SavedPreferences, options: VaeOptions): Preferences {
    const learned = { cues: cues && new CueModel(cues), ruleWeight };
    return Object.assign(new Preferences(new Priors(priors), options), learned);
  }

  save(): SavedPreferences {
    return { priors: this.priors.saved, cues: this.cues?.saved, ruleWeight: this.ruleWeight };
  }

  /** A sentence as the rest of the model takes it. */
  read(tokens: Token[]): Token[] {
    const retagged = this.priors.retag(tokens);
    return this.#needsCues ? withCues(retagged, this.priors.saved.typology) : retagged;
  }

  scores(tokens: Token[], addTo?: ArcMatrix): ArcMatrix {
    const scores = this.priors.scores(tokens, addTo);
    this.cues?.addScores(tokens, scores);
    return this.ruleWeight > 0 ? addInto(scores, followsRule(tokens), this.ruleWeight) : scores;
  }
}
