// CoNLL-U Plus declares its columns in a comment. Inside Coppice, a column that CoNLL-U lacks is an
// item of MISC, so that it is searched and exported like any other.
import { LineError } from '../errors.ts';
import { BLANK, miscValue, withMisc } from '../treebank/sentence.ts';

export const COLUMNS = 'ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC'.split(' ');
const MISC = COLUMNS.indexOf('MISC');
const DECLARATION = /^#\s*global\.columns\s*=(.*)/;

/** The columns that this comment declares, if it is such a comment. */
export function declaredColumns(line: string, lineNumber: number): string[] | undefined {
  const columns = DECLARATION.exec(line)?.[1].trim().split(/\s+/);
  if (!columns) return undefined;
  if (!columns.includes('FORM') || new Set(columns).size < columns.length) {
    throw new LineError(lineNumber, 'global.columns must name FORM, and each column once.');
  }
  return columns.join() === COLUMNS.join() ? COLUMNS : columns;
}

/** The ten cells of CoNLL-U, from cells in other columns. */
export function fromColumns(cells: string[], columns: string[], nextId: number): string[] {
  const standard = COLUMNS.map((name) => cells[columns.indexOf(name)] ?? BLANK);
  if (!columns.includes('ID')) standard[0] = String(nextId);
  columns.forEach((name, index) => {
    if (COLUMNS.includes(name) || cells[index] === BLANK) return;
    standard[MISC] = withMisc(standard[MISC], name, cells[index]);
  });
  return standard;
}

/** The inverse of `fromColumns`. Cells without a column, such as induced heads, get one declared. */
export function inColumns(comments: string[], lines: string[], declared: string[]) {
  const extras = declared.filter((name) => !COLUMNS.includes(name));
  const rows = lines.map((line) => {
    const cells = line.split('\t');
    const row = new Map(COLUMNS.map((name, index) => [name, cells[index]]));
    for (const name of extras) row.set(name, miscValue(cells[MISC], name) ?? BLANK);
    const misc = extras.reduce((rest, name) => withMisc(rest, name), cells[MISC]);
    return row.set('MISC', misc);
  });
  const missing = COLUMNS.slice(1).filter(
    (name) => !declared.includes(name) && rows.some((row) => row.get(name) !== BLANK),
  );
  const columns = [...declared, ...missing];
  const redeclared = [
    `# global.columns = ${columns.join(' ')}`,
    ...comments.filter((line) => !DECLARATION.test(line)),
  ];
  return {
    columns,
    comments: missing.length > 0 ? redeclared : comments,
    lines: rows.map((row) => columns.map((name) => row.get(name)).join('\t')),
  };
}
