// The row of words that every kind of tree stands on.
import { BLANK, miscValue, type Sentence } from '../treebank/sentence.ts';
import { multiwordTokens } from '../treebank/surface.ts';
import { ownTag } from '../treebank/tags.ts';
import type { Drawing, Measure, Role } from './scene.ts';

const WORD_GAP = 6;
const WORD_PADDING = 5;
const HEIGHTS = { word: 26, gloss: 17, tag: 16, token: 26 };

/** What a tree asks of the row. Words are counted from 1. */
export interface Spacing {
  widths: [word: number, width: number][];
  /** Between the middles of two words. */
  distances: [left: number, right: number, distance: number][];
}

/** Where a tree is drawn: from `y`, upwards (-1) or downwards (1). */
export interface Side {
  layer: number;
  y: number;
  direction: -1 | 1;
}

export interface WordRow extends Drawing {
  centres: number[];
  /** It reaches from y = 0 down to here. */
  height: number;
  idOf(word: number): string;
}

/** The lines of text of each word: its form, then its gloss and its tag if any word has one. */
export function wordLines({
  words,
}: Sentence): { role: Role & keyof typeof HEIGHTS; texts: string[] }[] {
  const lines = [
    { role: 'word' as const, texts: words.map(({ form }) => form) },
    { role: 'gloss' as const, texts: words.map(({ misc }) => miscValue(misc, 'Gloss') ?? '') },
    { role: 'tag' as const, texts: words.map(ownTag).map((tag) => (tag === BLANK ? '' : tag)) },
  ];
  return lines.filter(({ texts }) => texts.some(Boolean));
}

/** The middle of each word, as far left as its texts and the trees allow, and its texts' width. */
export function spaceWords(sentence: Sentence, spacings: Spacing[], measure: Measure) {
  const lines = wordLines(sentence);
  const textWidths = sentence.words.map((_, index) =>
    Math.max(...lines.map(({ role, texts }) => measure(texts[index], role))),
  );
  const widths = textWidths.map((width) => width + 2 * WORD_PADDING);
  const widen = (word: number, width: number) =>
    (widths[word - 1] = Math.max(widths[word - 1], width));
  for (const [word, width] of spacings.flatMap((spacing) => spacing.widths)) widen(word, width);
  for (const { first, last, form } of multiwordTokens(sentence)) {
    for (let word = first; word <= last; word++)
      widen(word, measure(form, 'token') / (last - first + 1));
  }
  const distances = Map.groupBy(
    spacings.flatMap((spacing) => spacing.distances),
    ([, right]) => right,
  );
  const centres: number[] = [];
  widths.forEach((width, index) => {
    const packed = index === 0 ? 0 : centres[index - 1] + widths[index - 1] / 2 + WORD_GAP;
    const asked = (distances.get(index + 1) ?? []).map(
      ([left, , distance]) => centres[left - 1] + distance,
    );
    centres.push(Math.max(packed + width / 2, ...asked));
  });
  return { centres, widths, textWidths };
}

/** `name` tells this row's ids from those of another row in the scene. */
export function drawWords(
  sentence: Sentence,
  spacings: Spacing[],
  name: string,
  measure: Measure,
): WordRow {
  const { centres, widths } = spaceWords(sentence, spacings, measure);
  const idOf = (word: number) => `${name}/${word}`;
  const row: WordRow = { centres, idOf, height: 0, nodes: [], edges: [] };
  for (const { role, texts } of wordLines(sentence)) {
    const height = HEIGHTS[role];
    texts.forEach((text, index) => {
      const id = role === 'word' ? idOf(index + 1) : `${idOf(index + 1)}/${role}`;
      const box = { x: centres[index], y: row.height + height / 2, width: widths[index], height };
      if (text) row.nodes.push({ id, role, text, tone: 'plain', word: index + 1, ...box });
    });
    row.height += height;
  }

  const tokens = multiwordTokens(sentence);
  tokens.forEach(({ first, last, form }, index) => {
    const left = centres[first - 1] - widths[first - 1] / 2 + 3;
    const right = centres[last - 1] + widths[last - 1] / 2 - 3;
    const [top, bottom] = [row.height, row.height + 6];
    const box = {
      x: (left + right) / 2,
      y: bottom + 11,
      width: measure(form, 'token'),
      height: 18,
    };
    row.nodes.push({
      id: `${name}/token${index}`,
      role: 'token',
      text: form,
      tone: 'quiet',
      ...box,
    });
    row.edges.push({
      ...{ from: idOf(first), to: idOf(last), kind: 'brace', tone: 'quiet', width: 1 },
      points: [
        [left, top],
        [left, bottom],
        [right, bottom],
        [right, top],
      ],
    });
  });
  if (tokens.length > 0) row.height += HEIGHTS.token;
  return row;
}
