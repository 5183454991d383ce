import { SERIES_COLORS } from '../layout/palette.ts';
import { START } from './hypotheses.ts';
import { commonUnit, describeLevels, levelLabel, rowUnit, type Row, type Table } from './rows.ts';

const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross'] as const;
/** Each colour has a shape of its own. */
const MARKS = SYMBOLS.map((symbol, index) => [SERIES_COLORS[index], symbol] as const);
const DASHES = ['none', '5 3', '1.5 3', '8 3 1.5 3'];

export interface SeriesStyle {
  color: string;
  symbol: (typeof MARKS)[number][1];
  /** A dashed line has hollow marks. */
  dash: string;
}

export interface Series extends SeriesStyle {
  row: Row;
  label: string;
}

/** Rows that share their axes. */
export interface Panel {
  title?: string;
  series: Series[];
}

/** Starts lie so far apart that on common axes they would hide everything else. */
export const startFactor = ({ factors }: Table) =>
  factors.length > 1 ? factors.find(({ key }) => key === START) : undefined;

/** One for each row. Where it can, the dash shows the first factor and the colour the others. */
function seriesOf(table: Table): Series[] {
  const factors = table.factors.filter((factor) => factor !== startFactor(table));
  const dashed =
    factors.length > 1 && factors[0].levels.length <= DASHES.length ? factors[0] : undefined;
  const colored = factors.filter((factor) => factor !== dashed);
  const colorKey = ({ levels }: Row) => JSON.stringify(colored.map(({ key }) => levels[key]));
  const colorKeys = [...new Set(table.rows.map(colorKey))];
  return table.rows.map((row) => {
    const mark = colorKeys.indexOf(colorKey(row));
    const [color, symbol] = MARKS[mark % MARKS.length];
    const dash = dashed
      ? dashed.levels.findIndex(({ value }) => value === row.levels[dashed.key])
      : Math.floor(mark / MARKS.length) % DASHES.length;
    const label = describeLevels(factors, row.levels);
    return { row, label, color, symbol, dash: DASHES[Math.max(dash, 0)] };
  });
}

/** Starts share their styles, so each is named once. */
export function legendOf(table: Table): Series[] {
  return [...new Map(seriesOf(table).map((series) => [series.label, series])).values()];
}

/** One for each start, and for each unit of perplexity. */
export function panelsOf(table: Table): Panel[] {
  const start = startFactor(table);
  const isMixed = !commonUnit(table);
  const titleOf = ({ row }: Series) =>
    [
      start && levelLabel(start, row.levels),
      isMixed && rowUnit(row) && `Perplexity over ${rowUnit(row)}`,
    ]
      .filter(Boolean)
      .join(' · ');
  return [...Map.groupBy(seriesOf(table), titleOf)].map(([title, series]) => ({
    title: title || undefined,
    series,
  }));
}
