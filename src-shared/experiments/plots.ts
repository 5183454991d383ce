import {
  areaY,
  dot,
  line,
  link,
  ruleX,
  ruleY,
  text,
  tickX,
  type PlotOptions,
} from '@observablehq/plot';
import type { Cell, CellCurves, CurveName } from '../contract/experiments.ts';
import { METRICS } from '../metrics.ts';
import { formatValue, measureOf, type MeasureKey } from './measures.ts';
import { seedValues, summaryOf, rowUnit, type Row, type Table } from './rows.ts';
import type { Panel, Series, SeriesStyle } from './series.ts';
import { extentOf } from './statistics.ts';
import { mean } from '../sums.ts';

/** A plot with its words and its data, for the window and for the exported figure. */
export interface Chart {
  title: string;
  options: PlotOptions;
  rows: Record<string, string | number | null>[];
}

const HOLLOW = 'var(--plot-background, white)';
const FADED = 0.18;

const FRAME: PlotOptions = {
  height: 200,
  marginLeft: 44,
  marginRight: 12,
  marginTop: 10,
  marginBottom: 36,
};
const axisX = (label: string) =>
  ({ label, tickSize: 3, ticks: 4, labelArrow: false, labelAnchor: 'center' }) as const;
const AXIS_Y = { label: null, grid: true, nice: true, ticks: 4, tickSize: 0 };

/** Chosen rows stand out among the others of their panel. */
function opacityOf({ row }: Series, { series }: Panel, chosen: Row[]): number {
  return chosen.includes(row) || !series.some((other) => chosen.includes(other.row)) ? 1 : FADED;
}

const markOf = ({ color, symbol, dash }: SeriesStyle) => ({
  symbol,
  stroke: color,
  fill: dash === 'none' ? color : HOLLOW,
  strokeWidth: 1.4,
  r: 3.6,
});
const lineOf = ({ color, dash }: SeriesStyle) => ({
  stroke: color,
  strokeDasharray: dash,
  strokeWidth: 1.6,
});

export function swatch(style: SeriesStyle): PlotOptions {
  return {
    width: 34,
    height: 14,
    margin: 0,
    axis: null,
    x: { domain: [0, 2] },
    marks: [
      line([0, 2], { x: (end) => end, y: () => 0, ...lineOf(style) }),
      dot([1], { x: (middle) => middle, y: () => 0, ...markOf(style) }),
    ],
  };
}

/** The accuracy if some run has drawn it, else the first of the other measures. */
export function defaultCurve(curves: CurveName[], keys: string[]): CurveName | undefined {
  const drawn = [...keys, 'perplexity', 'logLikelihood'].map((key) =>
    curves.findLast(({ metric }) => metric === (key === 'gain' ? 'uas' : key)),
  );
  return drawn.find(Boolean) ?? curves.at(-1);
}

export const curveTitle = ({ metric }: CurveName) => METRICS[metric]?.label ?? metric;

/** At each epoch, over the seeds that have got so far on every corpus. */
function meanCurve({ row, label }: Series, curvesOf: (cell: Cell) => CellCurves[number]) {
  const points = row.cells.flatMap((cell) =>
    curvesOf(cell).flatMap((curve, seed) =>
      curve.map(([epoch, value]) => ({ seed, epoch, value })),
    ),
  );
  return [...Map.groupBy(points, ({ epoch }) => epoch)]
    .sort(([first], [second]) => first - second)
    .flatMap(([epoch, atEpoch]) => {
      const values = [...Map.groupBy(atEpoch, ({ seed }) => seed).values()]
        .filter(({ length }) => length === row.cells.length)
        .map((ofSeed) => mean(ofSeed.map(({ value }) => value)));
      if (values.length === 0) return [];
      const [low, high] = extentOf(values);
      return { cell: label, epoch, mean: mean(values), low, high };
    });
}

export function curveChart(
  panel: Panel,
  name: CurveName,
  curvesOf: (cell: Cell) => CellCurves[number],
  chosen: Row[] = [],
): Chart | undefined {
  const curves = panel.series.map((each) => meanCurve(each, curvesOf));
  const rows = curves.flat();
  if (rows.length === 0) return undefined;
  const position = { x: 'epoch', y: 'mean' };
  const marks = panel.series.flatMap((each, index) => {
    const opacity = opacityOf(each, panel, chosen);
    const band = { x: 'epoch', y1: 'low', y2: 'high', fill: each.color, opacity: opacity * 0.1 };
    return [
      areaY(curves[index], band),
      line(curves[index], { ...position, ...lineOf(each), opacity }),
      dot(curves[index].slice(-1), { ...position, ...markOf(each), opacity }),
    ];
  });
  const title = ({ cell, mean }: (typeof rows)[number]) => `${cell}\n${+mean.toPrecision(4)}`;
  return {
    title: `${curveTitle(name)} in training`,
    rows,
    options: {
      ...FRAME,
      x: axisX(`${name.phase}, passes`),
      y: AXIS_Y,
      marks: [...marks, dot(rows, { ...position, stroke: 'none', title, tip: true })],
    },
  };
}

function scatterChart(
  panel: Panel,
  [across, up]: [MeasureKey, MeasureKey],
  chosen: Row[],
): Chart | undefined {
  const placed = panel.series.flatMap((each) => {
    const heights = seedValues(each.row, up);
    const seeds = seedValues(each.row, across).flatMap((x, seed) => {
      const y = heights[seed];
      return x === undefined || y === undefined ? [] : { seed: seed + 1, x, y };
    });
    const centre = { x: mean(seeds.map(({ x }) => x)), y: mean(seeds.map(({ y }) => y)) };
    return seeds.length > 0 ? { each, seeds, ...centre } : [];
  });
  if (placed.length === 0) return undefined;
  const { label, isLikelihood } = measureOf(across);
  const position = { x: 'x', y: 'y' };
  const marks = placed.flatMap(({ each, seeds, x, y }) => {
    const opacity = opacityOf(each, panel, chosen);
    const ray = { x1: x, y1: y, x2: 'x', y2: 'y', stroke: each.color, opacity: opacity * 0.35 };
    return [
      link(seeds, ray),
      dot(seeds, { ...position, r: 1.7, fill: each.color, opacity: opacity * 0.6 }),
      dot([{ x, y }], { ...position, ...markOf(each), r: 4.4, opacity }),
    ];
  });
  const title = ({ each, x, y }: (typeof placed)[number]) =>
    `${each.label}\n${measureOf(up).short} ${formatValue(up, y)}, ${measureOf(across).short} ${formatValue(across, x)}`;
  const against = { wordsPerSecond: 'speed', seconds: 'time' }[across as string];
  return {
    title: `${measureOf(up).short} against ${against ?? measureOf(across).short.toLowerCase()}`,
    rows: placed.flatMap(({ each, seeds }) =>
      seeds.map(({ seed, x, y }) => ({ cell: each.label, seed, [across]: x, [up]: y })),
    ),
    options: {
      ...FRAME,
      inset: 8,
      x: axisX(isLikelihood ? `${label}, over ${rowUnit(placed[0].each.row)}` : label),
      y: AXIS_Y,
      marks: [...marks, dot(placed, { ...position, stroke: 'none', title, tip: true })],
    },
  };
}

/** A measure against speed, and against perplexity or, for perplexity itself, entropy. */
export function scatterCharts(
  table: Table,
  panel: Panel,
  key: MeasureKey,
  chosen: Row[] = [],
): Chart[] {
  const finished = panel.series.filter(({ row }) => summaryOf(row, 'seconds'));
  const isTimedByWord = finished.every(({ row }) => summaryOf(row, 'wordsPerSecond'));
  const speed = isTimedByWord ? 'wordsPerSecond' : 'seconds';
  const up = key === 'wordsPerSecond' || key === 'seconds' ? table.measures[0] : key;
  const axes: MeasureKey[] = [speed, up === 'perplexity' ? 'entropy' : 'perplexity'];
  return axes
    .filter((across) => across !== up)
    .flatMap((across) => scatterChart(panel, [across, up], chosen) ?? []);
}

/** A line of a forest plot. */
export interface Finding {
  label: string;
  /** Its figures, written out. */
  text: string;
  mean: number;
  interval?: [number, number];
  points: number[];
}

export function forestPlot(
  findings: Finding[],
  axisLabel: string,
  rules: { label: string; value: number }[],
): PlotOptions {
  const CHARACTER_WIDTH = 6;
  const widest = (key: 'label' | 'text') =>
    16 + CHARACTER_WIDTH * Math.max(...findings.map((finding) => finding[key].length));
  const y = (_: unknown, index: number) => index;
  const points = findings.flatMap((finding, index) => finding.points.map((x) => ({ x, index })));
  const end = (side: number) => (finding: Finding) => finding.interval?.[side] ?? finding.mean;
  return {
    height: 56 + 19 * findings.length,
    marginTop: 20,
    marginBottom: 36,
    marginLeft: widest('label'),
    marginRight: widest('text'),
    x: { ...axisX(axisLabel), ticks: 6, grid: true, inset: 10 },
    y: {
      type: 'band',
      padding: 0.5,
      label: null,
      tickSize: 0,
      tickFormat: (index) => findings[index].label,
    },
    marks: [
      ruleX(rules, { x: 'value', strokeDasharray: '3 3', opacity: 0.6 }),
      text(rules, { x: 'value', text: 'label', frameAnchor: 'top', dy: -13, opacity: 0.7 }),
      tickX(points, { x: 'x', y: 'index', stroke: '#1f9577' }),
      ruleY(findings, { x1: end(0), x2: end(1), y, strokeWidth: 1.4 }),
      dot(findings, { x: 'mean', y, fill: 'currentColor' }),
      text(findings, { text: 'text', y, frameAnchor: 'right', textAnchor: 'start', dx: 12 }),
    ],
  };
}
