import { LineError } from '../errors.ts';
import { MAX_LINE_CHARACTERS } from '../limits.ts';
import { lineBatches, type TextChunks } from './lines.ts';

export interface Row {
  cells: string[];
  /** The line on which the row ends. */
  line: number;
}

/** A quote that opens no well-formed quoted cell on its line, such as the word `"` left bare. */
const BARE_QUOTE = /(?<=^|\t)"(?!(?:[^"\t]|"")*"(?:\t|$))[^\t]*(?=\t)|(?<=^|\t)"$/g;

/** Programs that write tabs often quote nothing, while spreadsheets quote as in CSV. */
const quoteBareQuotes = (line: string) =>
  line.replace(BARE_QUOTE, (cell) => `"${cell.replaceAll('"', '""')}"`);

/** The rows of a table, in batches. An empty line is a row with one empty cell. */
export async function* rowBatches(text: TextChunks, delimiter: string): AsyncGenerator<Row[]> {
  // It needs Node's Buffer as it loads, and the window imports the formats too.
  const { parse } = await import('csv-parse/sync');
  const parseQuoted = (lines: string[]): string[][] =>
    parse(`${lines.join('\n')}\n`, {
      delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      // The one error left is a quoted cell that is still open at the end. Its rest may come later.
      skip_records_with_error: true,
    });
  let linesBefore = 0;
  let pending: string[] = [];
  const unclosed = (line: number) =>
    new LineError(line, 'a quotation mark opens a cell that never ends. Write the mark as """".');
  for await (const lines of lineBatches(text)) {
    pending = pending.concat(delimiter === '\t' ? lines.map(quoteBareQuotes) : lines);
    if (pending.length === 0) continue;
    const rows: Row[] = [];
    let done = 0;
    const add = (cells: string[], lines = 1) =>
      rows.push({ cells, line: linesBefore + (done += lines) });
    // Only lines with quotes need the parser, which takes several times as long as splitting.
    for (let end = 0; end < pending.length;) {
      const isCellOpen = done < end;
      if (!isCellOpen && !pending[end].includes('"')) {
        add(pending[end++].split(delimiter));
        continue;
      }
      // Doubling keeps the time linear where a quoted cell has many lines.
      end = Math.min(pending.length, end + Math.max(1, end - done));
      while (pending[end]?.includes('"')) end++;
      for (const cells of parseQuoted(pending.slice(done, end)))
        add(cells, cells.join('').split('\n').length);
    }
    yield rows;
    pending = pending.slice(done);
    linesBefore += done;
    if (pending.join().length > MAX_LINE_CHARACTERS) throw unclosed(linesBefore + 1);
  }
  if (pending.length > 0) throw unclosed(linesBefore + 1);
}
