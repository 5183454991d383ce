import type { Trait } from '../../../src-shared/priors/rules.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { quoted } from '../../../src-shared/wording.ts';
import type { GuessedOrder } from '../classes/guess.ts';
import { Vocabulary } from '../vocabulary.ts';
import type { PriorOptions } from './priors.ts';

/** What the priors need to know of a language. All of it is read off the tags, without trees. */
export interface Typology {
  traits: Record<Trait, boolean>;
  /** For the function tags that clearly keep to one side of their head. */
  usualSide: Record<string, 'before' | 'after'>;
  /** The lemma of a copula that the corpus tags as a verb. */
  copula?: string;
}

const SIDED_TAGS = ['ADP', 'AUX', 'DET', 'SCONJ'];
/** By this much, the share of sentences that end in a verb exceeds the share that start with one. */
const VERB_FINAL_MARGIN = 0.3;
/** A side is usual if it has this many times the evidence of the other. */
const CLEAR_RATIO = 2;
/** Added to both counts, so that a few stray words decide nothing. */
const DOUBT = 3;
/** Of all verbs and auxiliaries, a copula is at least this share. */
const COPULA_SHARE = 0.1;

const isVerbal = ({ tag }: Token) => tag === 'VERB' || tag === 'AUX';
const isNominal = ({ tag }: Token) => tag === 'NOUN' || tag === 'PROPN';

function countBigrams(corpus: Token[][], fits: (first: Token, second: Token) => boolean): number {
  let count = 0;
  for (const tokens of corpus) {
    for (let k = 1; k < tokens.length; k++) if (fits(tokens[k - 1], tokens[k])) count++;
  }
  return count;
}

/** A word that starts a sentence has its head to the right, and one that ends it to the left. */
function findUsualSide(corpus: Token[][], tag: string, typical: 'before' | 'after') {
  const phrases = corpus.filter(({ length }) => length > 1);
  let before = phrases.filter((tokens) => tokens[0].tag === tag).length;
  let after = phrases.filter((tokens) => tokens[tokens.length - 1].tag === tag).length;
  if (tag === 'AUX') {
    // Auxiliaries are seldom at an edge, but often beside their verb.
    before = countBigrams(corpus, (first, second) => first.tag === tag && second.tag === 'VERB');
    after = countBigrams(corpus, (first, second) => first.tag === 'VERB' && second.tag === tag);
  }
  // Without evidence, adpositions go the way of verbs, as they do in most languages.
  if (tag === 'ADP' && before + after <= DOUBT) return typical;
  const ratio = (before + DOUBT) / (after + DOUBT);
  return ratio > CLEAR_RATIO ? 'before' : ratio < 1 / CLEAR_RATIO ? 'after' : undefined;
}

/** A language's commonest verb is its copula, if it has one that is a word. */
function findCopula(corpus: Token[][]): string | undefined {
  const verbs = corpus.flatMap((tokens) => tokens.filter(isVerbal));
  const [lemma] = Vocabulary.of(verbs.map((verb) => verb.lemma)).entries;
  const uses = verbs.filter((verb) => verb.lemma === lemma);
  // A corpus that tags the copula AUX keeps VERB for its few uses as a main verb.
  const isTaggedVerb = uses.filter(({ tag }) => tag === 'VERB').length > uses.length / 3;
  return uses.length > COPULA_SHARE * verbs.length && isTaggedVerb ? lemma : undefined;
}

/**
 * What the user has set wins over what the corpus suggests. `guessedOrder` is given where the tags
 * are guesses, and is the order that those assume.
 */
export function findTypology(
  corpus: Token[][],
  options: PriorOptions,
  guessedOrder?: GuessedOrder,
): Typology {
  const { adpositions } = options;
  const verbOrder = guessedOrder?.verbOrder ?? options.verbOrder;
  const adjectives =
    options.adjectives === 'auto' && guessedOrder ? guessedOrder.adjectives : options.adjectives;
  const verbAt = (edge: number) =>
    corpus.filter((tokens) => isVerbal(tokens.at(edge) as Token)).length / corpus.length;
  const isVerbFinal =
    verbOrder === 'auto' ? verbAt(-1) - verbAt(0) > VERB_FINAL_MARGIN : verbOrder === 'final';
  const adjectiveFirst = countBigrams(
    corpus,
    (first, second) => first.tag === 'ADJ' && isNominal(second),
  );
  const adjectiveLast = countBigrams(
    corpus,
    (first, second) => isNominal(first) && second.tag === 'ADJ',
  );

  const usualSide: Typology['usualSide'] = {};
  for (const tag of SIDED_TAGS) {
    const side = findUsualSide(corpus, tag, isVerbFinal ? 'after' : 'before');
    if (side) usualSide[tag] = side;
  }
  if (guessedOrder) usualSide.ADP = isVerbFinal ? 'after' : 'before';
  if (adpositions !== 'auto') usualSide.ADP = adpositions === 'prepositions' ? 'before' : 'after';
  return {
    traits: {
      postpositions: usualSide.ADP ? usualSide.ADP === 'after' : isVerbFinal,
      'verb-final': isVerbFinal,
      'adjective-first':
        adjectives === 'auto' ? adjectiveFirst > adjectiveLast : adjectives === 'first',
      // Version 2 renamed this tag, and moved the conjunction from the first conjunct to the next.
      ud1: corpus.some((tokens) => tokens.some(({ ownTag }) => ownTag === 'CONJ')),
    },
    usualSide,
    // Only UD demotes the copula, and in verb-final languages it too often ends up as the root.
    copula:
      options.priors === 'ud' && !isVerbFinal && !guessedOrder ? findCopula(corpus) : undefined,
  };
}

export function describeTypology({ traits, copula }: Typology): string {
  const facts = [
    traits['verb-final'] ? 'verb-final' : 'not verb-final',
    traits.postpositions ? 'postpositions' : 'prepositions',
    `adjectives ${traits['adjective-first'] ? 'before' : 'after'} their noun`,
    copula !== undefined && `the copula ${quoted(copula)}`,
    traits.ud1 && 'coordination as in UD 1',
  ];
  return `The priors assume: ${facts.filter(Boolean).join(', ')}.`;
}
