import { z } from 'zod';
import type { Sentence } from '../treebank/sentence.ts';
import { textEdit } from '../treebank/text-edits.ts';
import { call, id } from './call.ts';

export interface EditableText {
  sentence: Sentence;
  /** Absent at the end of a file, since files are not joined. */
  next?: Sentence;
  /** Of the corpus. An edit brings it back, so that it never hits words that the user has not seen. */
  revision: number;
}

/** The position counts from 0. */
const place = { corpusId: id, position: z.int().min(0) };

const textChange = z.object({ ...place, revision: z.int(), edit: textEdit });
export type TextChange = z.infer<typeof textChange>;

export const textCalls = {
  'text.get': call<EditableText>()(place),
  /** Answers with the number of the user's arcs that had no place any more, and went into the note. */
  'text.edit': call<{ arcsNoted: number }>()(textChange.shape),
};
