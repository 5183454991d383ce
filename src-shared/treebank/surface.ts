// How a sentence's words stand in its text.
import { isEmptyNode, type Sentence } from './sentence.ts';

/** One token of the text that holds several words, as French "du" holds "de" and "le". */
export interface MultiwordToken {
  first: number;
  last: number;
  form: string;
  misc: string;
}

export function multiwordTokens({ sideLines, words }: Sentence): MultiwordToken[] {
  return sideLines
    .filter((line) => !isEmptyNode(line))
    .map(({ cells }) => {
      const [first, last] = cells[0].split('-').map(Number);
      return { first, last, form: cells[1], misc: cells[9] };
    })
    .filter(({ first, last }) => first >= 1 && first < last && last <= words.length);
}

/** For each word, whether the next one follows it without a space. */
export function joinsNext(sentence: Sentence): boolean[] {
  const lacksSpace = ({ misc }: { misc: string }) => misc.includes('SpaceAfter=No');
  const joins = sentence.words.map(lacksSpace);
  for (const token of multiwordTokens(sentence)) {
    joins.fill(true, token.first - 1, token.last - 1)[token.last - 1] = lacksSpace(token);
  }
  return joins;
}

/** Each word with the space after it, if there is one. */
export function spacedForms(sentence: Sentence): string[] {
  const joins = joinsNext(sentence);
  // The words of a token such as "du" do not spell it, so they stay apart.
  for (const { first, last, form } of multiwordTokens(sentence)) {
    const parts = sentence.words.slice(first - 1, last).map((word) => word.form);
    if (parts.join('') !== form) joins.fill(false, first - 1, last - 1);
  }
  return sentence.words.map(({ form }, index) => (joins[index] ? form : `${form} `));
}

const RIGHT_TO_LEFT =
  /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}\p{sc=Samaritan}\p{sc=Mandaic}\p{sc=Phoenician}\p{sc=Imperial_Aramaic}]/u;

/** By the majority of its words, so that a quoted name does not turn a sentence round. */
export function isRightToLeft({ words }: Sentence): boolean {
  const lettered = words.filter(({ form }) => /\p{L}/u.test(form));
  return 2 * lettered.filter(({ form }) => RIGHT_TO_LEFT.test(form)).length > lettered.length;
}
