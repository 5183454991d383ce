import { LineError } from '../errors.ts';
import { MAX_SENTENCE_LINES, MAX_SENTENCE_WORDS } from '../limits.ts';
import {
  BLANK,
  emptySentence,
  NO_HEAD,
  type Sentence,
  type Sentences,
  type Word,
} from '../treebank/sentence.ts';
import { counted, quoted } from '../wording.ts';
import { COLUMNS, declaredColumns, fromColumns, inColumns } from './conllu-plus.ts';
import { lineBatches, type TextChunks } from './lines.ts';

const POSITION = /^(0|[1-9]\d{0,8})$/;
const SIDE_LINE_ID = /^\d+[-.]\d+$/;
/** CoNLL-X is often written without its last two columns. */
const SHORT_CONLL_X = COLUMNS.slice(0, 8);

function splitCells(line: string, lineNumber: number, columns: string[]): string[] {
  const cells = line.split('\t');
  if (cells.length !== columns.length) {
    const usesSpaces = cells.length < columns.length && line.split(/\s+/).length >= columns.length;
    throw new LineError(
      lineNumber,
      usesSpaces && /^\d/.test(line)
        ? 'its columns are separated by spaces. CoNLL-U needs tabs.'
        : `it has ${counted(cells.length, 'column')}. It needs ${columns.length}, separated by tabs.`,
    );
  }
  const empty = cells.indexOf('');
  if (empty >= 0) throw new LineError(lineNumber, `${columns[empty]} is empty. Write _ there.`);
  return cells;
}

/** Every reader adds words through this, so that all refuse an overlong sentence alike. */
export function addWord({ words }: Sentence, word: Word, lineNumber: number): void {
  if (words.length === MAX_SENTENCE_WORDS) {
    const limit = counted(MAX_SENTENCE_WORDS, 'word');
    throw new LineError(lineNumber, `a sentence may have at most ${limit}. Split it.`);
  }
  words.push(word);
}

function checkRoom({ comments, sideLines }: Sentence, lineNumber: number): void {
  if (comments.length + sideLines.length < MAX_SENTENCE_LINES) return;
  const limit = counted(MAX_SENTENCE_LINES, 'comment');
  throw new LineError(lineNumber, `a sentence may have at most ${limit}, ranges and empty nodes.`);
}

function addLine(sentence: Sentence, line: string, lineNumber: number, columns = COLUMNS): void {
  if (!line.startsWith('#') || (columns[0] !== 'ID' && line.includes('\t'))) {
    const cells = splitCells(line, lineNumber, columns);
    const nextId = sentence.words.length + 1;
    addCells(
      sentence,
      columns === COLUMNS ? cells : fromColumns(cells, columns, nextId),
      lineNumber,
    );
    return;
  }
  if (sentence.words.length + sentence.sideLines.length > 0) {
    throw new LineError(
      lineNumber,
      'a comment stands inside a sentence. Move it up, or put a blank line before it.',
    );
  }
  checkRoom(sentence, lineNumber);
  sentence.comments.push(line);
}

/** Adds a word, a multiword range or an empty node, given its ten cells. */
export function addCells(sentence: Sentence, cells: string[], lineNumber: number): void {
  const { words, sideLines } = sentence;
  const [id, form, lemma, upos, xpos, feats, head, deprel, deps, misc] = cells;
  if (id !== String(words.length + 1)) {
    if (SIDE_LINE_ID.test(id)) {
      checkRoom(sentence, lineNumber);
      sideLines.push({ wordsBefore: words.length, cells });
      return;
    }
    const remedy = id === '1' ? 'Put a blank line between sentences.' : 'Number the words 1, 2, 3…';
    throw new LineError(lineNumber, `ID is ${quoted(id)}, not ${words.length + 1}. ${remedy}`);
  }
  if (head !== BLANK && !POSITION.test(head)) {
    throw new LineError(lineNumber, `HEAD is ${quoted(head)}. Write a word's number, 0 or _.`);
  }
  const position = head === BLANK ? NO_HEAD : Number(head);
  addWord(
    sentence,
    { form, lemma, upos, xpos, feats, head: position, deprel, deps, misc },
    lineNumber,
  );
}

/** Reads CoNLL-U and CoNLL-U Plus, and CoNLL-X, whose ten columns stand in the same places. */
export async function* readConllu(text: TextChunks, isConllX = false): AsyncGenerator<Sentence> {
  let columns: string[] | undefined;
  let sentence = emptySentence();
  let lineNumber = 0;
  for await (const lines of lineBatches(text)) {
    for (const line of lines) {
      lineNumber++;
      if (line.trim() !== '') {
        if (line.startsWith('#')) columns = declaredColumns(line, lineNumber) ?? columns;
        else columns ??= isConllX && line.split('\t').length === 8 ? SHORT_CONLL_X : COLUMNS;
        addLine(sentence, line, lineNumber, columns);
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

/** The lines of words, ranges and empty nodes, in order. */
export function nodeLines({ words, sideLines }: Sentence): string[] {
  const lines = words.map(formatWord);
  for (const { wordsBefore, cells } of sideLines.toReversed()) {
    lines.splice(wordsBefore, 0, cells.join('\t'));
  }
  return lines;
}

const block = (comments: string[], lines: string[]) => `${comments.concat(lines).join('\n')}\n\n`;

/** One sentence in ten columns, with the blank line that ends it. */
export function formatSentence(sentence: Sentence): string {
  return block(sentence.comments, nodeLines(sentence));
}

/** Sentences that came from CoNLL-U Plus go back into the columns that their file declared. */
export async function* writeConllu(sentences: Sentences) {
  let columns = COLUMNS;
  for await (const sentence of sentences) {
    for (const line of sentence.comments) columns = declaredColumns(line, 1) ?? columns;
    if (columns === COLUMNS) {
      yield formatSentence(sentence);
      continue;
    }
    const written = inColumns(sentence.comments, nodeLines(sentence), columns);
    columns = written.columns;
    yield block(written.comments, written.lines);
  }
}
