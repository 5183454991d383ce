// A phrase is a bar with its label in the middle and a leg down to each child. Every label stays
// within its own words' columns, so no two texts or lines can meet.
import {
  isPhrase,
  isPreterminal,
  spansOf,
  UNLABELLED_PHRASE,
  type BracketNode,
  type BracketTree,
} from '../treebank/bracket-tree.ts';
import { BLANK, miscValue, type Sentence } from '../treebank/sentence.ts';
import { isRightToLeft } from '../treebank/surface.ts';
import { markedLabel, MARKS, type BracketFigure, type Mark } from './bracket-figure.ts';
import { BAR, drawBars, showsDistances } from './distance-bars.ts';
import type { Look } from './figure.ts';
import { beside, framed, joined } from './panels.ts';
import {
  type Drawing,
  type Measure,
  type Point,
  type Role,
  type Scene,
  type SceneNode,
} from './scene.ts';

const LEVEL_HEIGHT = 27;
const HEIGHTS = { word: 24, gloss: 17, tag: 15, twig: 17 };
const [COLUMN_PADDING, LABEL_PADDING] = [11, 6];
/** A leg this close to a label's end would have no room for its corner. */
const CORNER_ROOM = 3;

/** A node that is drawn, over the columns from `first` to `last`. */
interface Placed {
  /** As `SceneNode.word` numbers them. Traces have none. */
  number?: number;
  role: 'twig' | 'tag';
  text: string;
  mark: Mark;
  first: number;
  last: number;
  level: number;
  children: Placed[];
}

interface Column {
  text: string;
  /** From 1. A trace has none. */
  word?: number;
}

/** Two trees share their columns, so then traces, and phrases of nothing else, are left out. */
function place(
  sentence: Sentence,
  tree: BracketTree,
  marks: Mark[],
  firstPhrase: number,
  showsTraces: boolean,
) {
  const columns: Column[] = [];
  const all: Placed[] = [];
  const isUnlabelled = spansOf(tree).every(({ label }) => label === UNLABELLED_PHRASE);
  let phrases = 0;
  function visit(node: BracketNode): Placed[] {
    const first = columns.length;
    if (isPhrase(node)) {
      const index = phrases++;
      const children = node.children.flatMap(visit);
      if (children.length === 0) return [];
      const placed: Placed = {
        ...{ number: firstPhrase + index, role: 'twig', mark: marks[index] },
        ...{ first, last: columns.length - 1, children },
        text: markedLabel(isUnlabelled ? '' : node.label, marks[index]),
        level: 1 + Math.max(...children.map(({ level }) => level)),
      };
      all.push(placed);
      return [placed];
    }
    const word = isPreterminal(node) ? node.word + 1 : undefined;
    if (!word && !showsTraces) return [];
    columns.push({ word, text: isPreterminal(node) ? sentence.words[node.word].form : node.trace });
    const placed: Placed = {
      ...{ number: word, role: 'tag', mark: 'plain', first, last: first, level: 0, children: [] },
      text: word && node.label !== BLANK ? node.label : '',
    };
    all.push(placed);
    return [placed];
  }
  visit(tree);
  return { columns, all };
}

/** The left edge of each column, and one more entry for the end. */
function columnEdges(widths: number[], nodes: Placed[], measure: Measure): number[] {
  for (const { first, last, text, role } of nodes.toSorted((a, b) => a.level - b.level)) {
    let lacking = measure(text, role) + LABEL_PADDING + COLUMN_PADDING / 2;
    for (let column = first; column <= last && lacking > 0; column++) lacking -= widths[column];
    for (let column = first; column <= last && lacking > 0; column++) {
      widths[column] += lacking / (last - first + 1);
    }
  }
  const edges = [0];
  for (const width of widths) edges.push(edges[edges.length - 1] + width);
  return edges;
}

function leg(parent: SceneNode, child: SceneNode, direction: number): Point[] {
  const end: Point = [child.x, child.y + (direction * child.height) / 2];
  const offset = child.x - parent.x;
  if (Math.abs(offset) <= parent.width / 2 + CORNER_ROOM) {
    return [[child.x, parent.y - (direction * parent.height) / 2], end];
  }
  return [[parent.x + (Math.sign(offset) * parent.width) / 2, parent.y], [child.x, parent.y], end];
}

/**
 * Lays out one sentence with its one or two trees. In the scene, `word` numbers the words from 1,
 * then the first tree's phrases in the order of `spansOf`, and then the second's.
 */
export function bracketScene(
  { sentence, trees }: BracketFigure,
  { arrangement, distances }: Pick<Look, 'arrangement' | 'distances'>,
  measure: Measure,
): Scene {
  const isAlone = trees.length === 1;
  const firstPhrase = (layer: number) => sentence.words.length + 1 + layer * trees[0].marks.length;
  const placed = trees.map(
    ({ tree, marks }, layer) => tree && place(sentence, tree, marks, firstPhrase(layer), isAlone),
  );
  const columns: Column[] =
    (isAlone && placed[0]?.columns) ||
    sentence.words.map(({ form }, index) => ({ text: form, word: index + 1 }));
  const glossOf = ({ word }: Column) =>
    (word && miscValue(sentence.words[word - 1].misc, 'Gloss')) || '';
  const roleOf = ({ word }: Column): Role => (word ? 'word' : 'token');
  const hasBars = showsDistances(trees[0].distances, distances);
  const barGap = hasBars ? BAR.gap : 0;
  const values = hasBars ? trees.flatMap((tree) => tree.distances?.bars ?? []) : [];
  const widestValue = Math.max(0, ...values.map(({ text }) => measure(text, 'tag')));
  const widths = columns.map((column) => {
    const text = Math.max(measure(column.text, roleOf(column)), measure(glossOf(column), 'gloss'));
    return COLUMN_PADDING + Math.max(text + barGap, widestValue);
  });
  const everyNode = placed.flatMap((tree) => tree?.all ?? []);
  const edges = columnEdges(widths, everyNode, measure);
  const wordY = (hasBars ? BAR.tallest : HEIGHTS.word) / 2;
  const rowHeight =
    (hasBars ? BAR.tallest + BAR.textHeight : HEIGHTS.word) +
    (columns.some(glossOf) ? HEIGHTS.gloss : 0);

  function drawRow(row: number): Drawing {
    const nodes = columns.flatMap((column, index): SceneNode[] => {
      const { word, text } = column;
      const shared = {
        word,
        x: (edges[index] + edges[index + 1]) / 2,
        width: widths[index] - barGap - 2,
        tone: word ? ('plain' as const) : ('quiet' as const),
      };
      const id = `row${row}/${index}`;
      const gloss = {
        text: glossOf(column),
        y: rowHeight - HEIGHTS.gloss / 2,
        height: HEIGHTS.gloss,
      };
      return [
        { ...shared, id, role: roleOf(column), text, y: wordY, height: HEIGHTS.word },
        ...(gloss.text ? [{ ...shared, ...gloss, id: `${id}/gloss`, role: 'gloss' as const }] : []),
      ];
    });
    return { nodes, edges: [] };
  }

  /** From `y`, upwards (-1) or downwards (1). */
  function drawTree(layer: number, y: number, direction: -1 | 1): Drawing {
    const drawing: Drawing = { nodes: [], edges: [] };
    const drawn = new Map<Placed, SceneNode>();
    for (const node of placed[layer]?.all ?? []) {
      const { role, text, level, first, last, number } = node;
      const children = node.children.map((child) => drawn.get(child) as SceneNode);
      const width = measure(text, role) + LABEL_PADDING;
      const [left, right] = [edges[first] + width / 2, edges[last + 1] - width / 2];
      const middle = level > 0 ? (children[0].x + children[children.length - 1].x) / 2 : undefined;
      // Without a tag, the leg goes on to the word.
      const height = text ? HEIGHTS[role] : 1;
      const { tone } = MARKS[node.mark];
      const box: SceneNode = {
        ...{
          id: `tree${layer}/${drawn.size}`,
          role,
          text,
          tone,
          word: number,
          layer,
          width,
          height,
        },
        x: Math.max(left, Math.min(middle ?? (left + right) / 2, right)),
        y: y + direction * (level * LEVEL_HEIGHT + (text ? HEIGHTS.tag / 2 : 0)),
      };
      drawn.set(node, box);
      drawing.nodes.push(box);
      for (const child of children) {
        drawing.edges.push({
          ...{ from: box.id, to: child.id, kind: 'branch', tone, word: number, layer },
          width: ['plain', 'quiet', 'confirmed'].includes(tone) ? 1.1 : 1.6,
          points: leg(box, child, direction),
        });
      }
    }
    if (isAlone) return drawing;
    const text = trees[layer].name;
    const width = measure(text, 'caption');
    const box = { x: -10 - width / 2, y: y + direction * 16, width, height: 16 };
    drawing.nodes.push({ id: `caption${layer}`, role: 'caption', text, tone: 'quiet', ...box });
    return drawing;
  }

  function drawDistances(layer: number): Drawing[] {
    const own = trees[layer].distances;
    if (!hasBars || !own) return [];
    const columnOf = new Map(columns.map(({ word }, index) => [word, index]));
    const before = (word: number) => {
      const column = columnOf.get(word) as number;
      return { x: edges[column], id: `row${layer}/${column}` };
    };
    return [drawBars(own, before, measure)];
  }

  const panelOf = (layer: number) =>
    joined([drawRow(layer), ...drawDistances(layer), drawTree(layer, 0, -1)]);
  const panels = [panelOf(0)];
  if (!isAlone && arrangement === 'overlaid') panels.push(drawTree(1, rowHeight, 1));
  else if (!isAlone) panels.push(beside(panels[0], panelOf(1), arrangement));
  return framed(joined(panels), isRightToLeft(sentence));
}
