import type { ByClass, Profile } from './profile.ts';

/** What tells one part of speech from another, in any language with heads before dependents. */
export function featuresOf(profile: Profile) {
  const { classes, sizes, total } = profile;
  const standard = (values: ByClass) => profile.standardized(values);
  const ofNeighbour = (side: 'before' | 'after', values: ByClass) => {
    const neighbours = profile.beside(
      side,
      sizes.map(() => 1),
    );
    return standard(
      profile.beside(side, values).map((value, own) => value / (neighbours[own] + 2)),
    );
  };
  const rare = standard(profile.rarity);
  const endsPhrase = standard(profile.lifts(profile.phraseEnds));
  const inShortSentences = standard(profile.means(({ length }) => -Math.log(length)));
  const late = standard(profile.means(({ index, length }) => (index + 0.5) / length));
  const paradigm = standard(profile.paradigm);
  const repeats = sizes.map((size, own) =>
    Math.log((classes.meetings(own, own) + 2) / (size ** 2 / total + 2)),
  );
  const choosiness = sizes.map((_, own) =>
    profile.divergence(sizes.map((_, other) => classes.meetings(other, own))),
  );
  return {
    constant: sizes.map(() => 1),
    rare,
    endsPhrase,
    inShortSentences,
    late,
    paradigm,
    seenOnceOrTwice: standard(profile.means(({ count }) => count <= 2)),
    long: standard(profile.means(({ form }) => Math.log(form.length || 1))),
    startsSentence: standard(profile.lifts(profile.sentenceStarts)),
    large: standard(sizes.map(Math.log)),
    followsItself: standard(repeats),
    followsFewClasses: standard(choosiness),
    hasDigits: profile.means(({ form }) => /\p{Nd}/u.test(form)).map((share) => 3 * share),
    previousRare: ofNeighbour('before', rare),
    previousEnds: ofNeighbour('before', endsPhrase),
    previousInShort: ofNeighbour('before', inShortSentences),
    previousLate: ofNeighbour('before', late),
    previousParadigm: ofNeighbour('before', paradigm),
    nextRare: ofNeighbour('after', rare),
    nextEnds: ofNeighbour('after', endsPhrase),
    nextInShort: ofNeighbour('after', inShortSentences),
    nextLate: ofNeighbour('after', late),
    nextParadigm: ofNeighbour('after', paradigm),
  };
}

export type Features = ReturnType<typeof featuresOf>;

/** A linear model of a class's tag. Every list runs over `tags`. */
export interface TagWeights {
  tags: string[];
  /** Of a text, the share that each tag usually has. */
  shares: number[];
  weights: Record<keyof Features, number[]>;
}
