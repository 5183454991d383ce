import { LineError } from '../errors.ts';
import { MAX_SENTENCE_WORDS } from '../limits.ts';
import { BLANK, NO_HEAD, type Sentence, type Word } from '../treebank/sentence.ts';
import { counted, quoted } from '../wording.ts';
import { lineBatches, type TextChunks } from './lines.ts';

const COLUMNS = 'ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC'.split(' ');
const POSITION = /^(0|[1-9]\d{0,8})$/;
const SIDE_LINE_ID = /^\d+[-.]\d+$/;

const emptySentence = (): Sentence => ({ comments: [], words: [], sideLines: [] });

function splitCells(line: string, lineNumber: number): string[] {
  const cells = line.split('\t');
  if (cells.length !== COLUMNS.length) {
    const usesSpaces = cells.length < COLUMNS.length && line.split(/\s+/).length >= COLUMNS.length;
    throw new LineError(
      lineNumber,
      usesSpaces && /^\d/.test(line)
        ? 'its columns are separated by spaces. CoNLL-U needs tabs.'
        : `it has ${counted(cells.length, 'column')}. CoNLL-U needs 10, separated by tabs.`,
    );
  }
  const empty = cells.indexOf('');
  if (empty >= 0) throw new LineError(lineNumber, `${COLUMNS[empty]} is empty. Write _ there.`);
  return cells;
}

function addLine(sentence: Sentence, line: string, lineNumber: number): void {
  const { comments, words, sideLines } = sentence;
  if (line.startsWith('#')) {
    if (words.length + sideLines.length > 0) {
      throw new LineError(
        lineNumber,
        'a comment stands inside a sentence. Move it up, or put a blank line before it.',
      );
    }
    comments.push(line);
    return;
  }
  const cells = splitCells(line, lineNumber);
  const [id, form, lemma, upos, xpos, feats, head, deprel, deps, misc] = cells;
  if (id !== String(words.length + 1)) {
    if (SIDE_LINE_ID.test(id)) {
      sideLines.push({ wordsBefore: words.length, cells });
      return;
    }
    const remedy = id === '1' ? 'Put a blank line between sentences' : 'Number the words 1, 2, 3…';
    throw new LineError(lineNumber, `ID is ${quoted(id)}, not ${words.length + 1}. ${remedy}`);
  }
  if (head !== BLANK && !POSITION.test(head)) {
    throw new LineError(lineNumber, `HEAD is ${quoted(head)}. Write a word's number, 0 or _.`);
  }
  if (words.length === MAX_SENTENCE_WORDS) {
    const limit = counted(MAX_SENTENCE_WORDS, 'word');
    throw new LineError(lineNumber, `a sentence may have at most ${limit}. Split it.`);
  }
  const position = head === BLANK ? NO_HEAD : Number(head);
  words.push({ form, lemma, upos, xpos, feats, head: position, deprel, deps, misc });
}

export async function* readConllu(text: TextChunks): AsyncGenerator<Sentence> {
  let sentence = emptySentence();
  let lineNumber = 0;
  for await (const lines of lineBatches(text)) {
    for (const line of lines) {
      lineNumber++;
      if (line.trim() !== '') {
        addLine(sentence, line, lineNumber);
      } else if (sentence.words.length > 0) {
        yield sentence;
        sentence = emptySentence();
      }
    }
  }
  if (sentence.words.length > 0) yield sentence;
  else if (sentence.comments.length + sentence.sideLines.length > 0) {
    throw new LineError(lineNumber, 'the file ends in a sentence without words. Remove it.');
  }
}

/** The inverse of `formatSentence`. */
export function parseSentence(block: string): Sentence {
  const sentence = emptySentence();
  block.split('\n').forEach((line, index) => line !== '' && addLine(sentence, line, index + 1));
  return sentence;
}

function formatWord(word: Word, index: number): string {
  const { form, lemma, upos, xpos, feats, head, deprel, deps, misc } = word;
  const arc = `${head === NO_HEAD ? BLANK : head}\t${deprel}`;
  return `${index + 1}\t${form}\t${lemma}\t${upos}\t${xpos}\t${feats}\t${arc}\t${deps}\t${misc}`;
}

/** One sentence, with the blank line that ends it. */
export function formatSentence({ comments, words, sideLines }: Sentence): string {
  const lines = words.map(formatWord);
  for (const { wordsBefore, cells } of sideLines.toReversed()) {
    lines.splice(wordsBefore, 0, cells.join('\t'));
  }
  return `${[...comments, ...lines].join('\n')}\n\n`;
}

export async function* writeConllu(sentences: AsyncIterable<Sentence> | Iterable<Sentence>) {
  for await (const sentence of sentences) yield formatSentence(sentence);
}
