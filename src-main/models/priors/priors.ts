import { arcCount, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import { UserError } from '../../../src-shared/errors.ts';
import type { ValuesOf } from '../../../src-shared/options.ts';
import { FOR_GUESSED_TAGS } from '../../../src-shared/priors/guessed-tags.ts';
import { PRESETS } from '../../../src-shared/priors/presets.ts';
import { formatRule, mergeRules, parseRules } from '../../../src-shared/priors/rules.ts';
import { BLANK } from '../../../src-shared/treebank/sentence.ts';
import { UNIVERSAL_TAGS } from '../../../src-shared/treebank/tags.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { Tagger, wordsOnly, type SavedTagger } from '../classes/tagger.ts';
import { Vocabulary } from '../vocabulary.ts';
import type { PRIOR_OPTIONS } from './description.ts';
import { RuleTable } from './rule-table.ts';
import { describeTypology, findTypology, type Typology } from './typology.ts';

export type PriorOptions = ValuesOf<typeof PRIOR_OPTIONS>;

export interface SavedPriors {
  /** The text itself, so that a later change to a preset leaves a stored run as it was. */
  rules: string;
  typology: Typology;
  tagger: SavedTagger;
  ignoresTags: boolean;
}

/** With fewer words under a universal tag, the rules would decide next to nothing. */
const LEAST_KNOWN_SHARE = 0.7;
const TAGS_NAMED = 5;

/** Says so if too many of the tags are not universal ones. */
export function unknownTagsIn(corpus: Token[][]): string | undefined {
  const known = new Set(UNIVERSAL_TAGS);
  const tags = corpus
    .flatMap((tokens) => tokens.map(({ tag }) => tag))
    .filter((tag) => tag !== BLANK);
  const unknown = tags.filter((tag) => !known.has(tag));
  if (unknown.length <= (1 - LEAST_KNOWN_SHARE) * tags.length) return undefined;
  const percent = Math.round((100 * unknown.length) / tags.length);
  return (
    `${percent}% of the tagged words have tags that the priors do not know` +
    ` (${Vocabulary.of(unknown).entries.slice(0, TAGS_NAMED).join(', ')}). Map them to universal` +
    ' tags on the corpus’s page or with "coppice tags", or set tags=ignore or priors=none.'
  );
}

/** What we assume about trees before any learning: rules over tags, fitted to a language's type. */
export class Priors {
  readonly saved: SavedPriors;
  readonly #table?: RuleTable;
  readonly #tagger: Tagger;

  constructor(saved: SavedPriors, tagger = new Tagger(saved.tagger)) {
    const rules = parseRules(saved.rules);
    this.saved = saved;
    this.#tagger = tagger;
    if (rules.length > 0) this.#table = new RuleTable(rules, saved.typology);
  }

  static fit(given: Token[][], options: PriorOptions, note: (text: string) => void): Priors {
    const ignoresTags = options.tags === 'ignore';
    const corpus = ignoresTags ? given.map(wordsOnly) : given;
    const own = parseRules(options.rules);
    const problem = (options.priors !== 'none' || own.length > 0) && unknownTagsIn(corpus);
    if (problem) throw new UserError(problem);
    const { tagger, guessedOrder } = Tagger.fit(corpus, options, note);
    const typology = findTypology(
      corpus.map((tokens) => tagger.fill(tokens)),
      options,
      guessedOrder,
    );
    const builtIn = parseRules(PRESETS[options.priors]);
    if (guessedOrder && builtIn.length > 0) builtIn.push(...parseRules(FOR_GUESSED_TAGS));
    const rules = mergeRules(builtIn, own).map(formatRule).join('\n');
    if (rules !== '') note(describeTypology(typology));
    return new Priors({ rules, typology, tagger: tagger.saved, ignoresTags }, tagger);
  }

  /** The sentence with the tags that the rules expect. Models work on this throughout. */
  retag(given: Token[]): Token[] {
    const tokens = this.#tagger.fill(this.saved.ignoresTags ? wordsOnly(given) : given);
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
