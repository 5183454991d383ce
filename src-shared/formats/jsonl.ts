import { z } from 'zod';
import { LineError, messageOf } from '../errors.ts';
import {
  emptySentence,
  metadata,
  NO_HEAD,
  sentenceText,
  toCell,
  type Sentence,
  type Sentences,
} from '../treebank/sentence.ts';
import { addWord } from './conllu.ts';
import { numberedLines, type TextChunks } from './lines.ts';

const cell = z.string().regex(/^[^\t\r\n]+$/, 'it must be text without tabs or line ends');
const optionalCell = cell
  .or(z.literal(''))
  .nullish()
  .transform((text) => text || toCell());

const record = z.object({
  comments: z
    .array(z.string().regex(/^#[^\r\n]*$/, 'it must be one line that starts with #'))
    .default([]),
  words: z
    .array(
      z.object({
        form: cell,
        lemma: optionalCell,
        upos: optionalCell,
        xpos: optionalCell,
        feats: optionalCell,
        head: z
          .int()
          .min(0)
          .max(999_999_999)
          .nullish()
          .transform((head) => head ?? NO_HEAD),
        deprel: optionalCell,
        deps: optionalCell,
        misc: optionalCell,
      }),
    )
    .min(1),
  sideLines: z
    .array(
      z.object({
        wordsBefore: z.int().min(0),
        cells: z
          .array(cell)
          .length(10)
          .refine(([id]) => /^\d+[-.]\d+$/.test(id), 'its id must be like 1-2 or 1.1'),
      }),
    )
    .default([]),
});

function parseLine(line: string, lineNumber: number): Sentence {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch (error) {
    const cause = messageOf(error).replace(/\s+/g, ' ');
    throw new LineError(lineNumber, `it is not JSON (${cause}). Write one sentence a line.`);
  }
  const { data, error } = record.safeParse(json);
  if (error) {
    const [{ path, message }] = error.issues;
    throw new LineError(lineNumber, `${path.join('.') || 'the sentence'} is wrong: ${message}.`);
  }
  const sentence = { ...emptySentence(), comments: data.comments, sideLines: data.sideLines };
  for (const word of data.words) addWord(sentence, word, lineNumber);
  return sentence;
}

export async function* readJsonl(text: TextChunks): AsyncGenerator<Sentence> {
  for await (const [line, lineNumber] of numberedLines(text)) {
    if (line.trim() !== '') yield parseLine(line, lineNumber);
  }
}

/** One sentence a line. `id` and `text` repeat the comments, for the convenience of scripts. */
export async function* writeJsonl(sentences: Sentences) {
  for await (const sentence of sentences) {
    const { comments, sideLines } = sentence;
    const words = sentence.words.map(
      ({ form, lemma, upos, xpos, feats, head, deprel, deps, misc }, index) => {
        return {
          id: index + 1,
          form,
          lemma,
          upos,
          xpos,
          feats,
          head: head === NO_HEAD ? null : head,
          deprel,
          deps,
          misc,
        };
      },
    );
    const id = metadata(sentence, 'sent_id');
    yield `${JSON.stringify({ id, text: sentenceText(sentence), comments, words, sideLines })}\n`;
  }
}
