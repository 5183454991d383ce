import { arcCount, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import type { ValuesOf } from '../../../src-shared/options.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import type { PRIOR_OPTIONS } from './description.ts';

export type PriorOptions = ValuesOf<typeof PRIOR_OPTIONS>;
export interface SavedPriors {
  enabled: boolean;
}

const NOUN_DEPENDENTS = ['ADJ', 'DET', 'NUM', 'NOUN', 'PROPN', 'CCONJ', 'ADP'];
const DEPENDENTS = new Map([
  ['VERB', ['NOUN', 'PRON', 'PROPN', 'ADV', 'VERB', 'AUX', 'SCONJ', 'PART']],
  ['NOUN', NOUN_DEPENDENTS],
  ['PROPN', NOUN_DEPENDENTS],
  ['ADJ', ['ADV']],
]);
const FUNCTION_TAGS = ['ADP', 'AUX', 'CCONJ', 'DET', 'PART', 'SCONJ'];

export class Priors {
  readonly saved: SavedPriors;

  constructor(saved: SavedPriors) {
    this.saved = saved;
  }

  static fit(_corpus: Token[][], options: PriorOptions, note: (text: string) => void): Priors {
    if (options.priors === 'none') note('No priors were used.');
    return new Priors({ enabled: options.priors !== 'none' });
  }

  /** Adds to each arc's log-score. */
  scores(
    tokens: Token[],
    scores: ArcMatrix = new Float64Array(arcCount(tokens.length)),
  ): ArcMatrix {
    const row = tokens.length + 1;
    if (!this.saved.enabled) return scores;
    tokens.forEach(({ tag }, dependent) => {
      scores[dependent + 1] += tag === 'VERB' ? 1 : tag === 'NOUN' ? 0.5 : 0;
      tokens.forEach((head, index) => {
        scores[(index + 1) * row + dependent + 1] +=
          Number(DEPENDENTS.get(head.tag)?.includes(tag) ?? 0) -
          8 * Number(FUNCTION_TAGS.includes(head.tag)) -
          0.1 * (Math.abs(index - dependent) - 1);
      });
    });
    return scores;
  }
}
