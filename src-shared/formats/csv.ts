import { stringify } from 'csv-stringify/sync';
import { LineError } from '../errors.ts';
import {
  comment,
  emptySentence,
  toCell,
  withMisc,
  type Sentence,
  type Sentences,
} from '../treebank/sentence.ts';
import { counted } from '../wording.ts';
import { Choices } from './choices.ts';
import { addCells, nodeLines } from './conllu.ts';
import { chooseLayout, type Field, type TableLayout } from './csv-layout.ts';
import { peek, type TextChunks } from './lines.ts';
import { rowBatches, type Row } from './table.ts';

const WORD_FIELDS = [
  'id',
  'form',
  'lemma',
  'upos',
  'xpos',
  'feats',
  'head',
  'deprel',
  'deps',
  'misc',
] as const;

const [HEAD, MISC] = [WORD_FIELDS.indexOf('head'), WORD_FIELDS.indexOf('misc')];

/** A spreadsheet may write 3 as 3.0, and an East Asian keyboard as ３. */
function plainNumber(cell: string): string {
  if (/^\d*$/.test(cell)) return cell;
  return /^(\d+)([.,]0+)?$/.exec(cell.normalize('NFKC'))?.[1] ?? cell;
}

// A spreadsheet would run a cell that starts like a formula, and turn the range 1-2 into a date. An
// apostrophe keeps it text. Cells that already start so get one more, so reading undoes it exactly.
const NEEDS_GUARD = /^'*([=+\-@＝＋－＠]|\d+-\d+$)/;
const guard = (cell: string) => (NEEDS_GUARD.test(cell) ? `'${cell}` : cell);
const unguard = (cell: string) =>
  cell[0] === "'" && NEEDS_GUARD.test(cell) ? cell.slice(1) : cell;

/** Puts a table's rows together. A new sentence starts where its column, or else its ids, say so. */
class SentenceCollector {
  readonly #layout: TableLayout;
  /** The named columns that are no field. They are kept in MISC. */
  readonly #extras: [name: string, index: number][];
  readonly #wordColumns: (number | undefined)[];
  #sentence = emptySentence();
  #key = '';

  constructor(layout: TableLayout) {
    this.#layout = layout;
    this.#wordColumns = WORD_FIELDS.map((field) => layout.columns[field]);
    const used = Object.values(layout.columns);
    this.#extras = layout.header
      .map((name, index): [string, number] => [name.trim().replace(/[\s=|]+/g, '_'), index])
      .filter(([name, index]) => name !== '' && !used.includes(index));
  }

  /** Returns the sentence that this row ends, if any. */
  add({ cells, line }: Row): Sentence | undefined {
    const { columns, header } = this.#layout;
    if (cells.every((cell) => cell.trim() === '')) {
      return columns.sentence === undefined && columns.id === undefined ? this.end() : undefined;
    }
    // Tables that were joined repeat their header.
    if (header.length > 1 && header.every((name, index) => name === cells[index]))
      return this.end();
    if (header.length > 0 && cells.slice(header.length).some((cell) => cell.trim() !== '')) {
      const counts = `${counted(cells.length, 'cell')}, but the header has ${header.length}`;
      throw new LineError(
        line,
        `it has ${counts}. Put quotation marks round a cell that holds the separator.`,
      );
    }
    const at = (column?: number) =>
      column === undefined ? '' : unguard(cells[column] ?? '').trim();
    const read = (field: Field) => at(columns[field]);
    const [form, id] = [read('form'), plainNumber(read('id'))];
    if (form === '') throw new LineError(line, 'it has no word. Fill it in, or remove the row.');
    if (/\n./.test(cells[columns.form ?? 0])) {
      throw new LineError(line, 'a word runs over several lines. Write a quotation mark as """".');
    }

    const key = plainNumber(read('sentence')) || this.#key;
    const startsAgain = /^(1|1-\d+|0\.1)$/.test(id);
    const ended = key !== this.#key || startsAgain ? this.end() : undefined;
    this.#key = key;
    const sentence = this.#sentence;
    if (sentence.words.length + sentence.sideLines.length === 0) this.#begin(read);
    if (
      read('translation') &&
      !sentence.comments.some((each) => each.startsWith('# translation'))
    ) {
      sentence.comments.push(comment('translation', read('translation')));
    }

    const word = this.#wordColumns.map((column) => toCell(at(column)));
    word[0] = id || String(sentence.words.length + 1);
    word[HEAD] = plainNumber(word[HEAD]);
    if (read('gloss')) word[MISC] = withMisc(word[MISC], 'Gloss', read('gloss'));
    for (const [name, index] of this.#extras) {
      const value = at(index);
      if (value) word[MISC] = withMisc(word[MISC], name, value);
    }
    addCells(sentence, word, line);
    return ended;
  }

  #begin(read: (field: Field) => string): void {
    const { comments } = this.#sentence;
    for (const line of read('comments').split('\n').filter(Boolean)) {
      comments.push(line.startsWith('#') ? line : `# ${line}`);
    }
    if (this.#key && this.#layout.columns.comments === undefined) {
      comments.push(comment(/\s/.test(this.#key) ? 'text' : 'sent_id', this.#key));
    }
  }

  end(): Sentence | undefined {
    const sentence = this.#sentence;
    if (sentence.words.length === 0) return undefined;
    this.#sentence = emptySentence();
    return sentence;
  }
}

/** Reads CSV or TSV with one word a row. */
export async function* readCsv(
  whole: TextChunks,
  choices = new Choices(),
): AsyncGenerator<Sentence> {
  const { opening, text } = await peek(whole);
  if (opening.every((line) => line.trim() === '')) return;
  const layout = await chooseLayout(opening, choices);
  const collector = new SentenceCollector(layout);
  for await (const rows of rowBatches(text, layout.delimiter)) {
    for (const row of rows) {
      const ended = row.line > layout.headerLine && collector.add(row);
      if (ended) yield ended;
    }
  }
  const last = collector.end();
  if (last) yield last;
}

/** One word a row. The byte-order mark tells a spreadsheet that the text is UTF-8. */
export async function* writeCsv(sentences: Sentences, delimiter = ',') {
  yield stringify([['sentence', ...WORD_FIELDS, 'comments']], { delimiter, bom: true });
  let number = 0;
  for await (const sentence of sentences) {
    number++;
    const rows = nodeLines(sentence).map((line, index) => [
      number,
      ...line.split('\t').map(guard),
      index === 0 ? sentence.comments.join('\n') : '',
    ]);
    yield stringify(rows, { delimiter });
  }
}

export const writeTsv = (sentences: Sentences) => writeCsv(sentences, '\t');
