import { UserError } from '../errors.ts';
import type { Sentence } from '../treebank/sentence.ts';
import { readBrackets, REMARK } from './brackets.ts';
import { Choices } from './choices.ts';
import { readConllu } from './conllu.ts';
import { namesWordColumn } from './csv-layout.ts';
import { readCsv } from './csv.ts';
import { readElan } from './elan.ts';
import { readFlextext } from './flextext.ts';
import { readJsonl } from './jsonl.ts';
import { peek, type TextChunks } from './lines.ts';
import { readPlainText } from './plain-text.ts';
import { evidentTagging, readTaggedText } from './tagged-text.ts';
import { MARKER, readToolbox } from './toolbox.ts';

interface Reader {
  title: string;
  extensions: string[];
  /** Decides between readers that share an extension, and for a file whose extension says nothing. */
  recognises(opening: string[]): boolean;
  /** In a prediction, a sentence without words stands for a parse that failed. */
  read(text: TextChunks, choices: Choices, isPrediction: boolean): AsyncIterable<Sentence>;
}

const startsLike = (pattern: RegExp) => (opening: string[]) =>
  pattern.test(opening.find((line) => line.trim() !== '') ?? '');
const holds = (pattern: RegExp) => (opening: string[]) =>
  opening.some((line) => pattern.test(line));

/** In the order in which they are tried. */
const READERS = {
  conllu: {
    title: 'CoNLL-U',
    extensions: ['.conllu', '.conllup', '.cupt'],
    recognises: (opening) =>
      !namesWordColumn(opening) &&
      holds(/^(1(\t[^\t]+){9}$|# (sent_id|global\.columns) =)/)(opening),
    read: (text) => readConllu(text),
  },
  conllx: {
    title: 'CoNLL-X',
    extensions: ['.conll', '.conllx'],
    recognises: startsLike(/^1(\t[^\t]+){5}\t\d+\t[^\t]+$/),
    read: (text) => readConllu(text, true),
  },
  brackets: {
    title: 'Brackets (Penn Treebank)',
    extensions: ['.mrg', '.ptb', '.penn', '.tree', '.trees', '.brackets'],
    recognises: (opening) =>
      startsLike(/^\s*\(\s*(\(|$)|^\s*\([A-Z][^\s()]*\s*(\(|$)/)(
        opening.filter((line) => !REMARK.test(line)),
      ),
    read: (text, _choices, isPrediction) => readBrackets(text, isPrediction),
  },
  flex: {
    title: 'FLEx',
    extensions: ['.flextext'],
    recognises: holds(/<interlinear-text/),
    read: readFlextext,
  },
  elan: {
    title: 'ELAN',
    extensions: ['.eaf'],
    recognises: holds(/<ANNOTATION_DOCUMENT/),
    read: readElan,
  },
  toolbox: {
    title: 'Toolbox',
    extensions: ['.tbt', '.sfm', '.sht'],
    recognises: startsLike(MARKER),
    read: readToolbox,
  },
  jsonl: {
    title: 'JSON Lines',
    extensions: ['.jsonl', '.ndjson'],
    recognises: startsLike(/^\{\s*"/),
    read: readJsonl,
  },
  csv: {
    title: 'Table (CSV, TSV)',
    extensions: ['.csv', '.tsv', '.tab'],
    recognises: namesWordColumn,
    read: readCsv,
  },
  tagged: {
    title: 'Tagged text',
    extensions: ['.pos', '.tagged', '.tsv', '.conll'],
    recognises: (opening) => evidentTagging(opening) !== undefined,
    read: readTaggedText,
  },
  text: {
    title: 'Plain text',
    extensions: [],
    // Columns, markup and brackets are a format gone wrong, never prose.
    recognises: (opening) =>
      !startsLike(/^\s*(<[?\w]|\(\s*\(|\([A-Z]+ \()|\S\t.*\S\t+\S/)(opening) &&
      !holds(/^1 +(\S+ +){5}\d+ +\S+ +\S+ +\S+$/)(opening),
    read: readPlainText,
  },
} satisfies Record<string, Reader>;

export type InputFormat = keyof typeof READERS;
export const INPUT_FORMATS = Object.keys(READERS) as InputFormat[];

function formatsNamedBy(fileName: string): InputFormat[] {
  const name = fileName.toLowerCase().replace(/\.gz$/, '');
  return INPUT_FORMATS.filter((format) =>
    READERS[format].extensions.some((end) => name.endsWith(end)),
  );
}

function evidentFormat(fileName: string, opening: string[]): InputFormat | undefined {
  const named = formatsNamedBy(fileName);
  const candidates = named.length > 0 ? named : INPUT_FORMATS;
  if (named.length === 1) return named[0];
  return candidates.find((format) => READERS[format].recognises(opening)) ?? named[0];
}

/** Reads a text in whichever format the user, its name or its first lines show. */
export async function* readSentences(
  whole: TextChunks,
  fileName: string,
  choices = new Choices(),
  isPrediction = false,
): AsyncGenerator<Sentence> {
  const { opening, text } = await peek(whole);
  if (opening.some((line) => line.includes('\0'))) {
    throw new UserError(
      'It is not text, or its encoding is UTF-16. If so, choose that encoding (--encoding utf-16le).',
    );
  }
  const options = INPUT_FORMATS.map((format): [string, string] => [format, READERS[format].title]);
  const format = choices.ask(
    { key: 'from', label: 'Format', options, value: evidentFormat(fileName, opening) },
    'Neither its name nor its first lines show its format.',
  );
  const reader: Reader = READERS[format as InputFormat];
  yield* reader.read(text, choices, isPrediction);
}
