import { plot, type PlotOptions } from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import type { ExperimentReport } from '../../../src-shared/contract/experiments.ts';
import {
  contrastsOf,
  describeContrast,
  effectOf,
  isOnScale,
} from '../../../src-shared/experiments/effects.ts';
import { measureOf, type MeasureKey } from '../../../src-shared/experiments/measures.ts';
import {
  curveChart,
  defaultCurve,
  forestPlot,
  scatterCharts,
  swatch,
  type Finding,
} from '../../../src-shared/experiments/plots.ts';
import {
  baselinesOf,
  describeLevels,
  seedValues,
  summaryOf,
  tableOf,
  troubleOf,
  type Table,
} from '../../../src-shared/experiments/rows.ts';
import { legendOf, panelsOf } from '../../../src-shared/experiments/series.ts';
import {
  describeEffect,
  describeProtocol,
  describeSummary,
} from '../../../src-shared/experiments/tables.ts';
import { UserError } from '../../../src-shared/errors.ts';
import type { Backend } from '../backend.ts';
import { cellCurves, reportExperiment } from './report.ts';

type Element = ReturnType<typeof plot>;

const SVG = 'http://www.w3.org/2000/svg';
const [WIDTH, MARGIN, COLUMNS, LINE] = [1020, 24, 3, 20];
const INK = '#1d2320';

/** A white page that is filled from the top down. */
class Sheet {
  /** How far down it is filled. */
  top = MARGIN;
  readonly #document = parseHTML('<html></html>').document;
  readonly #root = this.#document.createElementNS(SVG, 'svg');
  readonly #paper = this.#add(this.#document.createElementNS(SVG, 'rect'), { fill: 'white' });

  #add(element: Element, attributes: Record<string, string | number>) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
    return this.#root.appendChild(element);
  }

  write(words: string, { left = 0, size = 11, weight = 400 } = {}): void {
    const place = {
      x: MARGIN + left,
      y: this.top + size,
      'font-size': size,
      'font-weight': weight,
    };
    this.#add(this.#document.createElementNS(SVG, 'text'), place).textContent = words;
  }

  heading(words: string, size = 14): void {
    this.top += LINE / 2;
    this.write(words, { size, weight: 600 });
    this.top += size + LINE / 2;
  }

  /** Returns the plot's height. */
  draw(options: PlotOptions, left = 0, down = 0): number {
    const figure = plot({ ...options, document: this.#document });
    // Its style sheet would size it for a web page, and its tips need a pointer.
    for (const part of figure.querySelectorAll('style, [aria-label=tip]')) part.remove();
    for (const hollow of figure.querySelectorAll('[fill^=var]'))
      hollow.setAttribute('fill', 'white');
    const place = { x: MARGIN + left, y: this.top + down };
    this.#add(figure, { ...place, overflow: 'visible', 'font-size': 11, 'font-family': 'inherit' });
    return Number(figure.getAttribute('height'));
  }

  toString(): string {
    const size = { width: WIDTH + 2 * MARGIN, height: this.top + MARGIN };
    const look = { color: INK, fill: INK, 'font-family': 'Helvetica, Arial, sans-serif' };
    for (const [name, value] of Object.entries(size)) this.#paper.setAttribute(name, `${value}`);
    const viewBox = `0 0 ${size.width} ${size.height}`;
    for (const [name, value] of Object.entries({ xmlns: SVG, ...size, viewBox, ...look })) {
      this.#root.setAttribute(name, `${value}`);
    }
    // XML cannot hold control characters at all.
    return `${this.#root.outerHTML.replace(/[^\P{Cc}\n]/gu, ' ')}\n`;
  }
}

function drawResults(sheet: Sheet, table: Table, key: MeasureKey): void {
  const findings = table.rows.map((row): Finding => {
    const summary = summaryOf(row, key);
    // A cell without a result keeps its line, so that a failure is seen.
    const { mean = NaN, spread = 0 } = summary ?? {};
    return {
      label: describeLevels(table.factors, row.levels),
      text: [describeSummary(table, row, key, true), ...Object.values(troubleOf(row))]
        .filter(Boolean)
        .join(', '),
      mean,
      interval: [mean - spread, mean + spread],
      points: seedValues(row, key).filter((value) => value !== undefined),
    };
  });
  const rules = baselinesOf(table, key);
  sheet.heading('Cells: the mean, its standard deviation and each seed');
  const height = sheet.draw({ ...forestPlot(findings, measureOf(key).label, rules), width: WIDTH });
  sheet.top += height;
}

function drawEffects(sheet: Sheet, table: Table, key: MeasureKey): void {
  const findings = contrastsOf(table.factors).flatMap((contrast, _, all): Finding | [] => {
    const effect = effectOf(table.cells, contrast, key);
    if (!effect || !isOnScale(contrast, all)) return [];
    const label = describeContrast(contrast) + (contrast.start ? ` (${contrast.start.label})` : '');
    const points = effect.byCorpus.length > 1 ? effect.byCorpus : [];
    return { ...effect, label, text: describeEffect(key, effect), points };
  });
  if (findings.length === 0) return;
  const { label, isRelative } = measureOf(key);
  const axis = `Change in ${label}${isRelative ? ' (%)' : ''}`;
  const ticks = table.rows[0].cells.length > 1 ? ', and each corpus' : '';
  sheet.heading(`Effects, with 95% intervals over seeds${ticks}`);
  const height = sheet.draw({
    ...forestPlot(findings, axis, [{ label: '', value: 0 }]),
    width: WIDTH,
  });
  sheet.top += height;
}

function drawPanels(sheet: Sheet, backend: Backend, report: ExperimentReport, table: Table) {
  const width = WIDTH / COLUMNS;
  sheet.heading('Curves and trade-offs');
  const legend = legendOf(table);
  const columns = legend.some(({ label }) => label.length > 48) ? 2 : COLUMNS;
  legend.forEach((series, index) => {
    const left = ((index % columns) * WIDTH) / columns;
    sheet.draw(swatch(series), left);
    sheet.write(series.label, { left: left + 42 });
    if ((index + 1) % columns === 0 || index === legend.length - 1) sheet.top += LINE;
  });
  const name = defaultCurve(report.curves, table.measures);
  const curves = name ? cellCurves(backend.workspace, report.id, name) : [];
  for (const panel of panelsOf(table)) {
    const charts = [
      name && curveChart(panel, name, (cell) => curves[report.cells.indexOf(cell)]),
      ...scatterCharts(table, panel, table.measures[0]),
    ].filter((chart) => chart !== undefined);
    sheet.heading(charts.length > 0 ? (panel.title ?? '') : '', panel.title ? 13 : 0);
    const heights = charts.map(({ title, options }, column) => {
      sheet.write(title, { left: column * width, weight: 600 });
      return LINE + sheet.draw({ ...options, width: width - LINE }, column * width, LINE);
    });
    sheet.top += Math.max(0, ...heights);
  }
}

/** The dashboard as one SVG, on its first measure and over all its corpora. */
export function drawFigure(backend: Backend, experimentId: number): string {
  const report = reportExperiment(backend, experimentId);
  const table = tableOf(report);
  const [key] = table.measures;
  if (!key) throw new UserError(`There is nothing to draw until a run of ${report.name} is done.`);
  const sheet = new Sheet();
  sheet.heading(`${report.name} · ${table.title}`, 19);
  for (const line of describeProtocol(report).match(/\S.{0,170}(?=\s|$)|\S+/g) ?? []) {
    sheet.write(line);
    sheet.top += LINE;
  }
  drawResults(sheet, table, key);
  drawEffects(sheet, table, key);
  drawPanels(sheet, backend, report, table);
  return sheet.toString();
}
