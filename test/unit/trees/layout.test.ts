import * as fc from 'fast-check';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readFileSentences } from '../../../src-main/files/read.ts';
import { dependencyScene } from '../../../src-shared/layout/dependency-scene.ts';
import { ARRANGEMENTS, figureOf, STYLES, USUAL_LOOK } from '../../../src-shared/layout/figure.ts';
import { estimateWidth, FONT_SIZES } from '../../../src-shared/layout/scene.ts';
import { treeOf } from '../../../src-shared/treebank/dependency-tree.ts';
import { punctuationMask } from '../../../src-shared/treebank/punctuation.ts';
import { newWord } from '../../../src-shared/treebank/sentence.ts';
import { hasSharedData, SHARED_DATA } from '../../support/coppice.ts';
import { anyParsed } from '../../support/trees.ts';

const figureFor = (sentence, run, gold) =>
  figureOf(
    sentence,
    punctuationMask(sentence, {}),
    { name: 'run', tree: run },
    gold && { name: 'gold', tree: gold },
  );

/** Texts that leave the scene, meet another text, or are crossed by the upright part of an arc. */
function collisions({ nodes, edges, width, height }) {
  const texts = [
    ...nodes,
    ...edges.flatMap(({ label }) => (label ? [{ ...label, role: 'label' }] : [])),
  ].map(({ text, role, x, y }) => ({
    text,
    x,
    y,
    across: estimateWidth(text, role) / 2,
    up: FONT_SIZES[role] / 2,
  }));
  const legs = edges
    .filter(({ kind }) => kind === 'arrow')
    .flatMap(({ points }) => [points.slice(0, 2), points.slice(-2)])
    .map(([[x, from], [, to]]) => ({
      x,
      y: (from + to) / 2,
      across: 0,
      up: Math.abs(to - from) / 2,
    }));
  const meet = (a, b) =>
    a !== b && Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.up + b.up;
  const isOutside = ({ x, y, across, up }) =>
    x < across || x + across > width || y < up || y + up > height;
  return texts.filter(
    (box) =>
      isOutside(box) ||
      texts.some((other) => meet(box, other)) ||
      legs.some((leg) => meet(box, leg)),
  );
}

const anyLook = fc.record({
  style: fc.constantFrom(...Object.keys(STYLES)),
  arrangement: fc.constantFrom(...Object.keys(ARRANGEMENTS)),
});

test('no text meets another text or an arc, however the arcs cross', async () => {
  const law = ({ sentence, run, gold }, look) =>
    expect(
      collisions(dependencyScene(figureFor(sentence, run, gold), look, estimateWidth)),
    ).toEqual([]);
  await fc.assert(
    fc.property(anyParsed(25), anyLook, (...input) => void law(...input)),
    { numRuns: 200 },
  );
});

test.skipIf(!hasSharedData).each(['he_iahltwiki', 'zh_gsd', 'grc_perseus'])(
  'nothing overlaps in %s',
  async (name) => {
    const path = join(SHARED_DATA, `ud-samples/${name}-ud-test.conllu.gz`);
    for await (const sentence of readFileSentences({ path, name: path })) {
      expect(
        collisions(
          dependencyScene(figureFor(sentence, treeOf(sentence)), USUAL_LOOK, estimateWidth),
        ),
      ).toEqual([]);
    }
  },
);

const sentenceOf = (...forms) => ({
  comments: [],
  sideLines: [],
  words: forms.map((form) => newWord({ form })),
});

test('Hebrew runs from right to left', () => {
  const scene = dependencyScene(
    figureFor(sentenceOf('ה', 'ספר', 'CD'), { heads: [2, 0, 2] }),
    USUAL_LOOK,
    estimateWidth,
  );
  const [first, second] = scene.nodes;
  expect(first.x).toBeGreaterThan(second.x);
});

test('a comparison marks wrong, reversed and missing arcs', () => {
  const { layers } = figureFor(
    sentenceOf('a', 'b', 'c', 'd'),
    { heads: [3, 1, 0, 3] },
    { heads: [2, 3, 0, 3] },
  );
  expect(layers.map(({ arcs }) => arcs.map(({ tone }) => tone))).toEqual([
    ['wrong', 'reversed', 'plain', 'plain'],
    ['reversed', 'missing', 'plain', 'plain'],
  ]);
});

test.each(Object.keys(STYLES))('a broken tree can be drawn as %s', (style) => {
  const figure = figureFor(
    sentenceOf('a', 'b', 'c', 'd', 'e', 'f'),
    { heads: [2, 1, 0, 0, 9, 6] },
    { heads: [0, 1, 2, 3, 4, 5] },
  );
  const scene = dependencyScene(figure, { ...USUAL_LOOK, style }, estimateWidth);
  expect(scene.edges.flatMap(({ points }) => points.flat()).every(Number.isFinite)).toBe(true);
  expect(scene.edges.filter(({ layer, word }) => layer === 0 && word <= 2)).toHaveLength(2);
});
