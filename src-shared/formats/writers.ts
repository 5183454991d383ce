import { UserError } from '../errors.ts';
import type { Sentence } from '../treebank/sentence.ts';
import { quoted } from '../wording.ts';
import { writeConllu } from './conllu.ts';

export type Sentences = AsyncIterable<Sentence> | Iterable<Sentence>;

interface Writer {
  /** The first is the usual one. */
  extensions: string[];
  write(sentences: Sentences): AsyncIterable<string>;
}

export const WRITERS = {
  conllu: { extensions: ['.conllu', '.conll'], write: writeConllu },
} satisfies Record<string, Writer>;

export type OutputFormat = keyof typeof WRITERS;
export const OUTPUT_FORMATS = Object.keys(WRITERS) as OutputFormat[];

export function outputFormatOf(fileName: string): OutputFormat {
  const name = fileName.toLowerCase().replace(/\.gz$/, '');
  const format = OUTPUT_FORMATS.find((candidate) =>
    WRITERS[candidate].extensions.some((extension) => name.endsWith(extension)),
  );
  if (format) return format;
  const endings = OUTPUT_FORMATS.map((known) => WRITERS[known].extensions[0]).join(', ');
  throw new UserError(`${quoted(fileName)} names no format. End it in ${endings}, or use --to.`);
}
