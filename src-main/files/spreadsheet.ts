import { stringify } from 'csv-stringify/sync';

/** CSV whose header is the first row's keys. A word such as `=A1` stays text in a spreadsheet. */
export function* spreadsheetRows(rows: Iterable<Record<string, string | number | null>>) {
  let isFirst = true;
  for (const row of rows) {
    // The byte-order mark makes Excel read UTF-8.
    yield stringify([row], { header: isFirst, bom: isFirst, escape_formulas: true });
    isFirst = false;
  }
}
