import { arcCount, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import { UserError } from '../../../src-shared/errors.ts';
import type { ValuesOf } from '../../../src-shared/options.ts';
import { PRESETS } from '../../../src-shared/priors/presets.ts';
import { parseRules } from '../../../src-shared/priors/rules.ts';
import { BLANK } from '../../../src-shared/treebank/sentence.ts';
import { UNIVERSAL_TAGS } from '../../../src-shared/treebank/tags.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { Vocabulary } from '../vocabulary.ts';
import type { PRIOR_OPTIONS } from './description.ts';
import { RuleTable } from './rule-table.ts';
import { describeTypology, findTypology, type Typology } from './typology.ts';

export type PriorOptions = ValuesOf<typeof PRIOR_OPTIONS>;

export interface SavedPriors {
  /** The text itself, so that a later change to a preset leaves a stored run as it was. */
  rules: string;
  typology: Typology;
}

/** With fewer words under a universal tag, the rules would decide next to nothing. */
const LEAST_KNOWN_SHARE = 0.7;
const TAGS_NAMED = 5;

function checkTags(corpus: Token[][]): void {
  const known = new Set(UNIVERSAL_TAGS);
  const tags = corpus.flatMap((tokens) => tokens.map(({ tag }) => tag));
  const unknown = tags.filter((tag) => !known.has(tag));
  if (unknown.length <= (1 - LEAST_KNOWN_SHARE) * tags.length) return;
  const percent = Math.round((100 * unknown.length) / tags.length);
  const commonest = Vocabulary.of(unknown).entries.filter((tag) => tag !== BLANK);
  throw new UserError(
    commonest.length === 0
      ? `${percent}% of the words have no tag, and the priors are about tags.`
      : `${percent}% of the words have tags that the priors do not know` +
          ` (${commonest.slice(0, TAGS_NAMED).join(', ')}). Map them to universal tags on the` +
          ' corpus’s page or with "coppice tags", or set priors=none.',
  );
}

/** What we assume about trees before any learning: rules over tags, fitted to a language's type. */
export class Priors {
  readonly saved: SavedPriors;
  readonly #table?: RuleTable;

  constructor(saved: SavedPriors) {
    const rules = parseRules(saved.rules);
    this.saved = saved;
    if (rules.length > 0) this.#table = new RuleTable(rules, saved.typology);
  }

  static fit(corpus: Token[][], options: PriorOptions, note: (text: string) => void): Priors {
    const rules = `${PRESETS[options.priors]}\n${options.rules}`.trim();
    const typology = findTypology(corpus, options);
    if (rules !== '') {
      checkTags(corpus);
      note(describeTypology(typology));
    }
    return new Priors({ rules, typology });
  }

  /** The sentence with the tags that the rules expect. Models work on this throughout. */
  retag(tokens: Token[]): Token[] {
    const { copula } = this.saved.typology;
    if (copula === undefined) return tokens;
    return tokens.map((token) =>
      token.tag === 'VERB' && token.lemma === copula ? { ...token, tag: 'AUX' } : token,
    );
  }

  /** Adds to each arc's log-score. */
  scores(
    tokens: Token[],
    scores: ArcMatrix = new Float64Array(arcCount(tokens.length)),
  ): ArcMatrix {
    this.#table?.addScores(tokens, scores);
    return scores;
  }
}
