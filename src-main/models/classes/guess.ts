import { featuresOf, type Features, type TagWeights } from './features.ts';
import { type ByClass, type Profile } from './profile.ts';
import { TAG_WEIGHTS } from './tag-weights.ts';
import { sum } from '../../../src-shared/sums.ts';

export type VerbOrder = 'final' | 'other';

export interface GuessedOrder {
  verbOrder: VerbOrder;
  adjectives: 'first' | 'last';
}

/** In standard deviations, how rare a sentence's last word is where it is usually a noun. */
const NOUN_LIKE_RARITY = 0.25;
/** A cap on how many times more often than by chance a class counts as ending sentences. */
const READIEST = 2;
/** With less, the language puts its grammar in endings, and these are merely frequent words. */
const FUNCTION_WORD_SHARE = 0.05;
/** Logs of ratios to chance. */
const [SELDOM, OFTEN] = [-0.7, 0.45];
/** Multiplies the scores before the shares are balanced, so that each class has nearly one tag. */
const SHARPNESS = 3;
const BALANCING_ROUNDS = 30;
/** At 1 every tag would get exactly its usual share, also one that the language lacks. */
const BALANCING = 0.85;
const NOUN_FIRST = -0.05;

/**
 * Where heads come first, a sentence ends in its last noun: a rare word, from any of the classes
 * that hold most rare words. Anything else counts as verb-final, which is the safe guess, since it
 * hangs most words on the next. So does a text with no function words in sight.
 */
export function guessOrder(profile: Profile): VerbOrder {
  const { sentenceEnds, isFunction } = profile;
  const rarity = profile.standardized(profile.rarity);
  const weighted = (values: ByClass, weights: ByClass) =>
    sum(values.map((value, own) => value * weights[own])) / sum(weights);
  const readiness = profile.lifts(sentenceEnds).map((lift) => Math.min(READIEST, Math.exp(lift)));
  const rareText = rarity.map((score, own) => Math.max(0, score) * profile.sizes[own]);
  const leansOnNext = profile
    .lifts(profile.phraseEnds)
    .map((lift, own) => Number(isFunction[own] && lift < SELDOM));
  const endsInNouns =
    weighted(rarity, sentenceEnds) > NOUN_LIKE_RARITY && weighted(readiness, rareText) > 1;
  return endsInNouns && profile.overall(leansOnNext) > FUNCTION_WORD_SHARE ? 'other' : 'final';
}

/** Only what is safe: the verbs, and the function words that lean on the word before them. */
function guessVerbFinal(profile: Profile): string[] {
  const { isFunction, sentenceEnds, sizes } = profile;
  const seemsToLean = profile
    .lifts(profile.sentenceStarts)
    .map((lift, own) => isFunction[own] && lift < SELDOM);
  const hasFunctionWords = profile.overall(seemsToLean.map(Number)) > FUNCTION_WORD_SHARE;
  const leans = seemsToLean.map((seems) => seems && hasFunctionWords);
  const closes = profile.lifts(sentenceEnds).map((lift, own) => leans[own] && lift > OFTEN);
  const nearEnd = profile.beside('after', closes).map((count, own) => count + sentenceEnds[own]);
  const isVerbal = profile.lifts(nearEnd).map((lift, own) => closes[own] || lift > OFTEN);
  return profile.beside('before', isVerbal).map((afterVerb, own) => {
    if (leans[own] && afterVerb > sizes[own] / 2) return 'AUX';
    return isVerbal[own] ? 'VERB' : leans[own] ? 'ADP' : isFunction[own] ? 'PRON' : 'NOUN';
  });
}

/** [class, tag] */
export function tagScores(features: Features, { tags, weights }: TagWeights): number[][] {
  const names = Object.keys(features) as (keyof Features)[];
  return features.constant.map((_, own) =>
    tags.map((_, tag) => sum(names.map((name) => weights[name][tag] * features[name][own]))),
  );
}

/** The likeliest tags, drawn towards their usual shares so that no text goes without verbs. */
function guessHeadFirst(profile: Profile): string[] {
  const { tags, shares } = TAG_WEIGHTS;
  const scores = tagScores(featuresOf(profile), TAG_WEIGHTS);
  let biases = tags.map(() => 0);
  const chances = () =>
    scores.map((row) => {
      const odds = row.map((score, tag) => Math.exp(SHARPNESS * score + biases[tag]));
      return odds.map((odd) => odd / sum(odds));
    });
  for (let round = 0; round < BALANCING_ROUNDS; round++) {
    const now = chances();
    const shareOf = (tag: number) => profile.overall(now.map((row) => row[tag]));
    biases = biases.map((bias, tag) => BALANCING * (bias + Math.log(shares[tag] / shareOf(tag))));
  }
  return chances().map((row) => tags[row.indexOf(Math.max(...row))]);
}

/** A universal tag for each class, from its distribution alone. */
export function guessTags(profile: Profile, order: VerbOrder): string[] {
  return order === 'final' ? guessVerbFinal(profile) : guessHeadFirst(profile);
}

/**
 * Of two nominal words in a row, the noun is the one that also does well alone: the first if it
 * often ends a phrase, the second if it often follows a determiner or an adposition.
 */
export function guessAdjectives(profile: Profile, tags: string[]): GuessedOrder['adjectives'] {
  const isNominal = tags.map((tag) => tag === 'NOUN' || tag === 'ADJ');
  const ofNominals = (values: ByClass) => sum(values.filter((_, own) => isNominal[own]));
  const inPairs = (side: 'before' | 'after', counts: ByClass) => {
    const pairs = profile.beside(side, isNominal);
    const rate =
      ofNominals(pairs.map((count, own) => (count * counts[own]) / profile.sizes[own])) /
      ofNominals(pairs);
    return rate / (ofNominals(counts) / ofNominals(profile.sizes));
  };
  const opened = profile.beside(
    'before',
    tags.map((tag) => tag === 'DET' || tag === 'ADP'),
  );
  return inPairs('after', profile.phraseEnds) - inPairs('before', opened) > NOUN_FIRST
    ? 'last'
    : 'first';
}
