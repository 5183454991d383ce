import type { Sentence } from '../treebank/sentence.ts';
import { readConllu } from './conllu.ts';
import type { TextChunks } from './lines.ts';

export function readSentences(text: TextChunks): AsyncIterable<Sentence> {
  return readConllu(text);
}
