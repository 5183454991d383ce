import { NONE, type Choices } from './choices.ts';
import { rowBatches, type Row } from './table.ts';

/** What a column can hold: its label, and the headers that name it, without case or spaces. */
export const FIELDS = {
  form: ['Word', 'form word token wordform words tokens morpheme'],
  sentence: ['Sentence', 'sentence sentid sentenceid sent sentenceno sentencenumber utterance ref'],
  id: ['Word number', 'id wordid tokenid index position wordno wordnumber'],
  lemma: ['Lemma', 'lemma'],
  upos: ['Tag', 'upos pos tag upostag postag cpostag partofspeech category wordclass'],
  xpos: ['Second tag', 'xpos xpostag'],
  feats: ['Features', 'feats features morphology'],
  head: ['Head', 'head headid governor parent'],
  deprel: ['Relation', 'deprel relation dep label dependency'],
  gloss: ['Gloss', 'gloss'],
  translation: ['Translation', 'translation freetranslation'],
  deps: ['Enhanced graph', 'deps'],
  misc: ['Other (MISC)', 'misc'],
  comments: ['Comments', 'comments'],
} as const;
export type Field = keyof typeof FIELDS;

export interface TableLayout {
  delimiter: string;
  /** The last line of the title and header; 0 if the words start at once. */
  headerLine: number;
  header: string[];
  columns: Partial<Record<Field, number>>;
}

const DELIMITERS = { comma: ',', semicolon: ';', tab: '\t', bar: '|' };
const TITLE_ROWS = 20;

function fieldNamed(header: string): Field | undefined {
  const name = header.toLowerCase().replace(/[\s_.#:-]/g, '');
  return (Object.keys(FIELDS) as Field[]).find((field) =>
    FIELDS[field][1].split(' ').includes(name),
  );
}

/** Whether one of the first lines is a header with a word column and another known one. */
export function namesWordColumn(opening: string[]): boolean {
  return opening.slice(0, TITLE_ROWS).some((line) => {
    const fields = line
      .replaceAll('"', '')
      .split(/[,;\t]/, 100)
      .map(fieldNamed);
    return fields.includes('form') && fields.some((field) => field && field !== 'form');
  });
}

async function openingRows(opening: string[], delimiter: string): Promise<Row[]> {
  for await (const rows of rowBatches([`${opening.slice(0, 200).join('\n')}\n`], delimiter)) {
    return rows.filter(({ cells }) => cells.some((cell) => cell.trim() !== ''));
  }
  return [];
}

/** The number of cells that most rows have, and how many rows have it. */
function usualWidth(rows: Row[]): { width: number; count: number } {
  const groups = [...Map.groupBy(rows, ({ cells }) => cells.length)];
  const [width, alike] = groups.sort((a, b) => b[1].length - a[1].length)[0] ?? [0, []];
  return { width, count: alike.length };
}

/** The row that names the most columns: by a usual header, or by the one that the user gave. */
function findHeader(rows: Row[], choices: Choices): { row?: Row; named: number } {
  const given = Object.keys(FIELDS)
    .map((field) => choices.given(`column.${field}`)?.toLowerCase())
    .filter((name) => name && !/^\d+$/.test(name));
  let best: { row?: Row; named: number } = { named: 0 };
  rows.slice(0, TITLE_ROWS).forEach((row, index) => {
    const named = row.cells.filter(
      (cell) => fieldNamed(cell) ?? given.includes(cell.trim().toLowerCase()),
    ).length;
    // Further down, one such cell is just a word, unless only a title stands above it.
    const isTitled = rows.slice(0, index).every(({ cells }) => cells.filter(Boolean).length === 1);
    if (named > best.named && (named > 1 || index === 0 || (isTitled && row.cells.length > 1))) {
      best = { row, named };
    }
  });
  return best;
}

/** Settles the delimiter, the header and the columns from a table's first lines. */
export async function chooseLayout(opening: string[], choices: Choices): Promise<TableLayout> {
  const candidates = await Promise.all(
    Object.entries(DELIMITERS).map(async ([name, delimiter]) => {
      const rows = await openingRows(opening, delimiter);
      const { width, count } = usualWidth(rows);
      return {
        name,
        delimiter,
        rows,
        width,
        fit: width > 1 ? count : 0,
        ...findHeader(rows, choices),
      };
    }),
  );
  const [best] = candidates.toSorted((a, b) => b.named - a.named || b.fit - a.fit);
  const chosen = choices.ask({
    key: 'separator',
    label: 'Separator',
    options: Object.keys(DELIMITERS).map((name) => [name, `${name}s`]),
    value: best.name,
  });
  const { delimiter, rows, width, row } = candidates.find(({ name }) => name === chosen) ?? best;

  const titles = rows.slice(0, TITLE_ROWS);
  const headerLine = choices.offer({
    key: 'header',
    label: 'Column names',
    options: [
      [NONE, 'there are none'],
      ...titles.map(({ line }): [string, string] => [String(line), `on line ${line}`]),
    ],
    value: row && String(row.line),
  });
  const header = titles.find(({ line }) => String(line) === headerLine)?.cells ?? [];
  const options = Array.from({ length: header.length || width }, (_, index): [string, string] => [
    String(index + 1),
    header[index]?.trim() || `column ${index + 1}`,
  ]);

  const columns: TableLayout['columns'] = {};
  for (const [field, [label]] of Object.entries(FIELDS) as [Field, readonly string[]][]) {
    // The first of a field's usual headers wins, so `form` beats `word` and `upos` beats `pos`.
    const rank = (cell: string) =>
      FIELDS[field][1].split(' ').indexOf(cell.trim().toLowerCase()) >>> 0;
    const [name] = header
      .filter((cell) => fieldNamed(cell) === field)
      .sort((a, b) => rank(a) - rank(b));
    const found = name === undefined ? undefined : String(header.indexOf(name) + 1);
    const answer = choices.offer(
      field === 'form'
        ? { key: 'column.form', label, options, value: found }
        : {
            key: `column.${field}`,
            label,
            options: [[NONE, '—'], ...options],
            value: found ?? NONE,
          },
    );
    if (answer !== undefined && answer !== NONE) columns[field] = Number(answer) - 1;
  }
  choices.require('column.form', 'No header shows which column holds the words.');
  choices.require(
    'header',
    'It is not clear whether the first row names the columns or is a word.',
  );
  return { delimiter, headerLine: Number(headerLine) || 0, header, columns };
}
