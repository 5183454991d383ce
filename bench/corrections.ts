// Accuracy against the number of corrected sentences, in the offered order and in a random one.
// It prints a table and draws docs/images/corrections.svg: npm run bench -- bench/corrections.ts
import { dot, line, plot, selectLast, text } from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SERIES_COLORS } from '../src-shared/layout/palette.ts';
import { mean } from '../src-shared/sums.ts';
import { markdownTable, perTreebank } from './support/per-treebank.ts';
import {
  afterCorrecting,
  correctionOrders,
  readSplit,
  SUITES,
  trainOn,
  uasOf,
} from './support/treebanks.ts';

const COUNTS = [0, 5, 10, 20, 50, 100, 200];
const ORDERS = ['offered', 'random'] as const;
const SEED = 1;

const results = await perTreebank(
  SUITES.benchmark.map((language) => `benchmark/${language}`),
  async (treebank) => {
    const [train, test] = [await readSplit(treebank, 'train'), await readSplit(treebank, 'test')];
    const parser = await trainOn(train, 'rnng-vae', {}, SEED);
    const orders = correctionOrders(parser, train, SEED);
    return ORDERS.map((order) =>
      COUNTS.map((count) =>
        uasOf(afterCorrecting(parser, orders[order].slice(0, count), SEED), test),
      ),
    );
  },
);
const curves = ORDERS.map((_, order) =>
  COUNTS.map((_, k) => mean(results.map((result) => result[order][k]))),
);
console.log(
  markdownTable(
    ['Corrected sentences', ...COUNTS.map(String)],
    ORDERS.map((order, k) => [order, ...curves[k].map((uas) => uas.toFixed(1))]),
  ),
);

const points = ORDERS.flatMap((order, k) =>
  COUNTS.map((count, at) => ({ order, count, uas: curves[k][at] })),
);
const position = { x: 'count', y: 'uas' };
const figure = plot({
  document: parseHTML('<html></html>').document,
  width: 560,
  height: 320,
  marginRight: 90,
  marginBottom: 40,
  style: { background: 'white', color: '#1d2320', fontSize: '12px' },
  x: { type: 'sqrt', ticks: COUNTS, label: 'Corrected sentences', labelArrow: false },
  y: { grid: true, nice: true, label: 'Mean UAS', labelArrow: false },
  color: { range: SERIES_COLORS },
  marks: [
    line(points, { ...position, stroke: 'order' }),
    dot(points, { ...position, fill: 'order', symbol: 'order' }),
    text(
      points,
      selectLast({
        ...position,
        z: 'order',
        text: ({ order }) => `${order} order`,
        textAnchor: 'start',
        dx: 8,
      }),
    ),
  ],
});
figure.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
writeFileSync(join(import.meta.dirname, '../docs/images/corrections.svg'), `${figure.outerHTML}\n`);
