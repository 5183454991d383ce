import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Choices } from '../../src-shared/formats/choices.ts';
import { readSentences } from '../../src-shared/formats/readers.ts';
import { newWord } from '../../src-shared/treebank/sentence.ts';

export const fixturePath = (name) => join(import.meta.dirname, '../fixtures', name);
export const fixture = (name) => readFileSync(fixturePath(name), 'utf8');

export const read = (name, text = fixture(name), answers = {}) =>
  Array.fromAsync(readSentences([text].flat(), name, new Choices(answers)));
export const written = async (pieces) => (await Array.fromAsync(pieces)).join('');
export const formsOf = (sentences) =>
  sentences.map(({ words }) => words.map(({ form }) => form).join(' '));

/** From `form/TAG/head/label` items. */
export function sentenceOf(text) {
  const words = text.split(' ').map((item) => {
    const [form, upos, head, deprel] = item.split('/');
    return newWord({ form, upos, head: head === undefined ? undefined : Number(head), deprel });
  });
  return { comments: [], words, sideLines: [] };
}

/** The heads of any tree over so many words, crossing or not. */
export const anyHeads = (length) =>
  fc
    .tuple(
      fc.shuffledSubarray([...Array(length).keys()], { minLength: length }),
      fc.array(fc.nat(), { minLength: length, maxLength: length }),
    )
    .map(([order, draws]) => {
      const heads = Array(length).fill(0);
      order.forEach((word, rank) => rank > 0 && (heads[word] = order[draws[rank] % rank] + 1));
      return heads;
    });
