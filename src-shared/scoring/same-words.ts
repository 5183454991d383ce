import { UserError } from '../errors.ts';
import { escapedWord } from '../formats/bracket-notation.ts';
import { metadata, sentenceText, type Sentence } from '../treebank/sentence.ts';
import { quoted } from '../wording.ts';

/** A parser's brackets spell `(` as `-LRB-`, and so may a corpus in any other format. */
const spelled = (form?: string) => form && escapedWord(form.normalize());
const isSameForm = (ours?: string, theirs?: string) =>
  ours === theirs || spelled(ours) === spelled(theirs);

/** Equal for sentences with the same words. */
export const wordsKey = ({ words }: Sentence): string =>
  words
    .map(({ form }) => form)
    .join('\t')
    .normalize();

export function haveSameWords({ words }: Sentence, other: Sentence): boolean {
  return (
    words.length === other.words.length &&
    words.every(({ form }, index) => isSameForm(form, other.words[index].form))
  );
}

/** Throws at the first difference between the two versions of sentence `number`. */
export function assertSameWords(
  number: number,
  gold?: Sentence,
  predicted?: Sentence,
  sides: readonly [string, string] = ['gold', 'the prediction'],
): void {
  const present = gold ?? predicted;
  if (!present) return;
  const id = metadata(present, 'sent_id');
  const differ = (detail: string) =>
    new UserError(
      `The two sides differ at sentence ${number}${id ? ` (${id})` : ''}: ${detail}.` +
        ' Both must hold the same words in the same order.',
    );
  if (!gold || !predicted) {
    throw differ(`only ${sides[gold ? 0 : 1]} has ${quoted(sentenceText(present))}`);
  }
  // A failed parse has no words to differ in.
  if (predicted.words.length === 0) return;
  for (let index = 0; index < Math.max(gold.words.length, predicted.words.length); index++) {
    const forms = [gold, predicted].map(({ words }) => words.at(index)?.form);
    if (!isSameForm(forms[0], forms[1])) {
      const [inGold, inPrediction] = forms.map((form) => (form ? quoted(form) : 'missing'));
      throw differ(
        `word ${index + 1} is ${inGold} in ${sides[0]} and ${inPrediction} in ${sides[1]}`,
      );
    }
  }
}
