import { LineError } from '../errors.ts';
import { MAX_SENTENCE_CHARACTERS } from '../limits.ts';
import { BLANK, comment, emptySentence, newWord, type Sentence } from '../treebank/sentence.ts';
import { counted } from '../wording.ts';
import type { Choices } from './choices.ts';
import { addWord } from './conllu.ts';
import { numberedLines, peek, type TextChunks } from './lines.ts';

// One fixed locale, so that a file gives the same corpus on every machine.
const SENTENCES = new Intl.Segmenter('en', { granularity: 'sentence' });
const WORDS = new Intl.Segmenter('en', { granularity: 'word' });

/** The segmenter takes time quadratic in its input, so a paragraph goes through in such pieces. */
const PIECE_CHARACTERS = 1000;
const ABBREVIATION = /(^|[\s(.])(Mrs?|Ms|Dr|Prof|St|Sra?|Mme|Jr|vs|cf|e\.g|i\.e|[A-HJ-Z])\.\s*$/;
const SENTENCE_END = /[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\p{Pi}"'\s]*$/u;
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\uFF01-\uFF1F]/u;

function splitSentences(text: string): string[] {
  const sentences: string[] = [];
  for (const { segment } of SENTENCES.segment(text)) {
    if (ABBREVIATION.test(sentences.at(-1)?.slice(-12) ?? ''))
      sentences[sentences.length - 1] += segment;
    else sentences.push(segment);
  }
  return sentences;
}

function splitToken(token: string): string[] {
  if (/^[a-zA-Z]+$/.test(token)) return [token];
  const forms: string[] = [];
  for (const { segment, isWordLike } of WORDS.segment(token)) {
    if (!isWordLike && forms.at(-1)?.endsWith(segment)) forms[forms.length - 1] += segment;
    else forms.push(segment);
  }
  return forms;
}

function checkLength(text: string, lineNumber: number): void {
  if (text.length <= MAX_SENTENCE_CHARACTERS) return;
  const limit = counted(MAX_SENTENCE_CHARACTERS, 'character');
  throw new LineError(lineNumber, `a sentence may have at most ${limit}. Split it.`);
}

function toSentence(text: string, isSplit: boolean, id: number, lineNumber: number): Sentence {
  checkLength(text, lineNumber);
  const tokens = text.trim().split(/\s+/);
  const sentence = emptySentence();
  sentence.comments.push(comment('sent_id', String(id)), comment('text', tokens.join(' ')));
  for (const token of tokens) {
    (isSplit ? [token] : splitToken(token)).forEach((form, index, forms) => {
      const misc = index < forms.length - 1 ? 'SpaceAfter=No' : BLANK;
      addWord(sentence, newWord({ form, misc }), lineNumber);
    });
  }
  return sentence;
}

const shareOf = (lines: string[], test: (line: string) => boolean) =>
  lines.filter(test).length / lines.length;

/** What the lines show beyond doubt: each is a sentence, or they are paragraphs or wrapped. */
function evidentLayout(lines: string[]): 'lines' | 'running' | undefined {
  const several = shareOf(
    lines,
    (line) => splitSentences(line.slice(0, PIECE_CHARACTERS)).length > 1,
  );
  const ended = shareOf(lines, (line) => SENTENCE_END.test(line.slice(-12)));
  const continued = shareOf(lines.slice(1), (line) => /^\s*\p{Ll}/u.test(line));
  if (several >= 0.5 || (several > 0.1 && ended < 0.5)) return 'running';
  if (several > 0.15) return undefined;
  if (ended >= 0.7 || (ended === 0 && several === 0) || !(continued > 0.2)) return 'lines';
  return undefined;
}

/** Punctuation that mostly stands apart shows that the text has been split already. */
function isEvidentlySplit(lines: string[]): boolean {
  const text = lines.join('\n');
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return count(/ [.,。，](?!\S)/g) > 2 * count(/\S[.,](?!\S)|\S[。，]/g);
}

/** The sentences of running text, each with the line that it ends on or just before. */
async function* runningSentences(text: TextChunks): AsyncGenerator<[string, number]> {
  let open = '';
  let last = 0;
  let nextSplit = PIECE_CHARACTERS;
  function* split(lineNumber: number, keep: number): Generator<[string, number]> {
    const sentences = splitSentences(open);
    open = sentences.splice(Math.max(0, sentences.length - keep)).join('');
    nextSplit = open.length + PIECE_CHARACTERS;
    checkLength(open, lineNumber);
    for (const sentence of sentences) yield [sentence, lineNumber];
  }
  for await (const [raw, lineNumber] of numberedLines(text)) {
    const line = raw.trim();
    if (line === '') yield* split(last, 0);
    else if (open !== '' && !(UNSPACED.test(open.slice(-1)) && UNSPACED.test(line[0]))) open += ' ';
    for (let start = 0; start < line.length; start += PIECE_CHARACTERS) {
      open += line.slice(start, start + PIECE_CHARACTERS);
      // A break just before the end of a piece may depend on what follows.
      if (open.length >= nextSplit) yield* split(lineNumber, 2);
    }
    last = lineNumber;
  }
  yield* split(last, 0);
}

export async function* readPlainText(
  whole: TextChunks,
  choices: Choices,
): AsyncGenerator<Sentence> {
  const { opening, text } = await peek(whole);
  const lines = opening.filter((line) => line.trim() !== '').slice(0, 300);
  choices.offer({
    key: 'sentences',
    label: 'Sentences',
    options: [
      ['lines', 'one a line'],
      ['running', 'running text'],
    ],
    value: lines.length > 0 ? evidentLayout(lines) : 'lines',
  });
  const words = choices.ask({
    key: 'words',
    label: 'Words',
    options: [
      ['find', 'find them, and part punctuation'],
      ['spaces', 'already split by spaces'],
    ],
    value: isEvidentlySplit(lines) ? 'spaces' : 'find',
  });
  const layout = choices.require('sentences', 'It may hold one sentence a line, or running text.');
  let id = 0;
  for await (const [each, line] of layout === 'lines'
    ? numberedLines(text)
    : runningSentences(text)) {
    if (each.trim() !== '') yield toSentence(each, words === 'spaces', ++id, line);
  }
}
