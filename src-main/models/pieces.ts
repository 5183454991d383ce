const MARKS_BY_STRENGTH = [/\p{Sentence_Terminal}/u, /[;:]/, /\p{Terminal_Punctuation}/u];

/**
 * A chart takes cubic time, so a long sentence is parsed in pieces. Each ends at the last of the
 * strongest marks in reach. `marksOf` gives the punctuation at or after a word.
 */
export function piecesOf<Word>(
  words: Word[],
  longest: number,
  marksOf: (word: Word) => string,
): Word[][] {
  if (words.length <= longest) return [words];
  const reach = words.slice(0, longest).map(marksOf);
  const cuts = MARKS_BY_STRENGTH.map((mark) => reach.findLastIndex((own) => mark.test(own)) + 1);
  const cut = cuts.find((place) => place > longest / 8) ?? Math.ceil(longest / 2);
  return [words.slice(0, cut), ...piecesOf(words.slice(cut), longest, marksOf)];
}
