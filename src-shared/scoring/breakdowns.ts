import { FULL_CONFIDENCE, NO_CONFIDENCE } from '../treebank/columns.ts';
import { ROOT } from '../treebank/sentence.ts';
import { FACT_COMBINATIONS, OUTCOMES, type Comparison, type Outcome } from './comparison.ts';

/** A way of sorting the scored words into classes. */
interface Classifier {
  /** `at` is the word's index in the corpus. A negative class leaves the word out. */
  classOf(at: number, sentence: number): number;
  nameOf(id: number): string;
}

/** The root as a head's tag, and as a class of arcs. */
export const ROOT_NAME = 'root';
/** Between the parts of a class of `headTags` or `mistake`. No cell holds a tab. */
export const PAIR_SEPARATOR = '\t';
const CONFIDENCE_BINS = 10;

/** Classes of whole numbers, each from its bound up to the next. */
function ranges(bounds: number[], valueOf: (at: number, sentence: number) => number): Classifier {
  const last = bounds[bounds.length - 1];
  const classes = Array.from({ length: last + 1 }, (_, value) =>
    bounds.findLastIndex((bound) => bound <= value),
  );
  return {
    classOf: (at, sentence) => classes[Math.min(valueOf(at, sentence), last)],
    nameOf(id) {
      const [from, to] = [bounds[id], bounds[id + 1] - 1];
      if (from === ROOT) return ROOT_NAME;
      return from === last ? `${from}+` : from === to ? `${from}` : `${from}–${to}`;
    },
  };
}

const byColumn =
  (name: 'tag' | 'deprel') =>
  ({ reference }: Comparison): Classifier => {
    const { ids, strings } = reference(name);
    return { classOf: (at) => ids[at], nameOf: (id) => strings[id] };
  };

/** Wrong words by their tag, their relation, and the tag and side of the head in each layer. */
function mistakes({ reference, heads, referenceHeads, starts, facts }: Comparison): Classifier {
  const [tags, relations] = [reference('tag'), reference('deprel')];
  const places = [
    ROOT_NAME,
    'no head',
    ...tags.strings.flatMap((tag) => [`an earlier ${tag}`, `a later ${tag}`]),
  ];
  const placeOf = (head: number, at: number, sentence: number) => {
    if (head <= ROOT) return Number(head !== ROOT);
    const headAt = starts[sentence] + head - 1;
    return 2 + 2 * tags.ids[headAt] + Number(headAt > at);
  };
  // Few of the combinations occur, so they are numbered as they come.
  const ids = new Map<number, number>();
  const names: string[] = [];
  return {
    classOf(at, sentence) {
      if (!OUTCOMES.wrong(facts[at])) return -1;
      const [tag, relation] = [tags.ids[at], relations.ids[at]];
      const wanted = placeOf(referenceHeads[at], at, sentence);
      const given = placeOf(heads[at], at, sentence);
      const key =
        ((tag * relations.strings.length + relation) * places.length + wanted) * places.length +
        given;
      const known = ids.get(key);
      if (known !== undefined) return known;
      ids.set(key, names.length);
      const parts = [tags.strings[tag], relations.strings[relation], places[wanted], places[given]];
      return names.push(parts.join(PAIR_SEPARATOR)) - 1;
    },
    nameOf: (id) => names[id],
  };
}

/** Arcs are classed as the reference has them. */
const DIMENSIONS = {
  all: (): Classifier => ({ classOf: () => 0, nameOf: () => 'all' }),
  match(comparison: Comparison): Classifier {
    const errors = comparison.perSentence('wrong');
    return {
      classOf: (_, sentence) => Math.sign(errors[sentence]),
      nameOf: (id) => ['exact', 'inexact'][id],
    };
  },
  tag: byColumn('tag'),
  relation: byColumn('deprel'),
  arcLength: ({ referenceHeads, starts }: Comparison) =>
    ranges([ROOT, 1, 2, 3, 4, 7, 11], (at, sentence) =>
      referenceHeads[at] === ROOT ? ROOT : Math.abs(starts[sentence] + referenceHeads[at] - 1 - at),
    ),
  direction: ({ referenceHeads, starts }: Comparison): Classifier => ({
    classOf: (at, sentence) =>
      referenceHeads[at] === ROOT ? 0 : starts[sentence] + referenceHeads[at] <= at ? 1 : 2,
    nameOf: (id) => [ROOT_NAME, 'head first', 'head last'][id],
  }),
  sentenceLength: ({ lengths }: Comparison) =>
    ranges([1, 6, 11, 16, 21, 31, 41], (_, sentence) => lengths[sentence]),
  headTags({ reference, heads, referenceHeads, starts }: Comparison): Classifier {
    const { ids, strings } = reference('tag');
    const names = [...strings, ROOT_NAME, 'no head'];
    const tagOf = (head: number, sentence: number) =>
      head > ROOT ? ids[starts[sentence] + head - 1] : strings.length + Number(head !== ROOT);
    return {
      classOf: (at, sentence) =>
        tagOf(referenceHeads[at], sentence) * names.length + tagOf(heads[at], sentence),
      nameOf: (id) =>
        [names[Math.floor(id / names.length)], names[id % names.length]].join(PAIR_SEPARATOR),
    };
  },
  mistake: mistakes,
  confidence({ layer }: Comparison): Classifier {
    const { ids } = layer('confidence');
    const binOf = (value: number) => Math.floor((value * CONFIDENCE_BINS) / FULL_CONFIDENCE);
    const percent = (bin: number) => (100 * bin) / CONFIDENCE_BINS;
    return {
      classOf: (at) =>
        ids[at] === NO_CONFIDENCE ? -1 : Math.min(binOf(ids[at]), CONFIDENCE_BINS - 1),
      nameOf: (id) => `${percent(id)}–${percent(id + 1)}%`,
    };
  },
};
export type Dimension = keyof typeof DIMENSIONS;
export const DIMENSION_NAMES = Object.keys(DIMENSIONS) as Dimension[];
export const OUTCOME_NAMES = Object.keys(OUTCOMES) as Outcome[];

export interface BreakdownRow extends Record<Outcome, number> {
  name: string;
  sentences: number;
  /** The mean over its words, from 0 to 1. It has a meaning in the dimension `confidence` only. */
  confidence: number;
}

export function breakdown(comparison: Comparison, dimension: Dimension): BreakdownRow[] {
  const { starts, facts } = comparison;
  const { classOf, nameOf } = DIMENSIONS[dimension](comparison);
  const confidences = comparison.layer('confidence').ids;
  const tallies: { byFacts: Int32Array; sentences: number; last: number; confidence: number }[] =
    [];
  for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
    for (let at = starts[sentence]; at < starts[sentence + 1]; at++) {
      const id = facts[at] === 0 ? -1 : classOf(at, sentence);
      if (id < 0) continue;
      const tally = (tallies[id] ??= {
        byFacts: new Int32Array(FACT_COMBINATIONS),
        sentences: 0,
        last: -1,
        confidence: 0,
      });
      tally.byFacts[facts[at]]++;
      tally.confidence += confidences[at];
      if (tally.last !== sentence) tally.sentences++;
      tally.last = sentence;
    }
  }
  return tallies.flatMap(({ byFacts, sentences, confidence }, id) => {
    const count = (outcome: Outcome) =>
      byFacts.reduce((sum, words, all) => (OUTCOMES[outcome](all) ? sum + words : sum), 0);
    const counts = Object.fromEntries(OUTCOME_NAMES.map((outcome) => [outcome, count(outcome)]));
    const mean = confidence / FULL_CONFIDENCE / counts.words;
    return { ...counts, name: nameOf(id), sentences, confidence: mean } as BreakdownRow;
  });
}

const MOST_MISTAKES = 50;

/** Every dimension. Of the mistakes only the commonest are kept, in falling order. */
export function allBreakdowns(comparison: Comparison): Record<Dimension, BreakdownRow[]> {
  const all = Object.fromEntries(
    DIMENSION_NAMES.map((dimension) => [dimension, breakdown(comparison, dimension)]),
  ) as Record<Dimension, BreakdownRow[]>;
  all.mistake.sort((first, second) => second.wrong - first.wrong).splice(MOST_MISTAKES);
  return all;
}

/** One number of a breakdown. */
export interface Facet {
  dimension: Dimension;
  name: string;
  outcome: Outcome;
}

/** Finds, in a sentence, the words that the facet counts. */
export function facetFinder(comparison: Comparison, facet: Facet): (sentence: number) => number[] {
  const { starts, facts } = comparison;
  const { classOf, nameOf } = DIMENSIONS[facet.dimension](comparison);
  const holds = OUTCOMES[facet.outcome];
  const isWanted: boolean[] = [];
  return (sentence) => {
    const words: number[] = [];
    for (let at = starts[sentence]; at < starts[sentence + 1]; at++) {
      const id = holds(facts[at]) ? classOf(at, sentence) : -1;
      if (id >= 0 && (isWanted[id] ??= nameOf(id) === facet.name))
        words.push(at - starts[sentence] + 1);
    }
    return words;
  };
}
