// Dependency arcs over a row of words: how high each runs, and where it meets its words.
import { ROOT } from '../treebank/sentence.ts';
import { captionOf, lineWidthOf, type FigureArc } from './figure.ts';
import { LABEL_PADDING, type Drawing, type Measure, type Point } from './scene.ts';
import type { Side, Spacing, WordRow } from './words.ts';

export const LEVEL_HEIGHT = 22;
const PORT_GAP = 7;
/** Between a label and the nearest upright line. */
const LABEL_MARGIN = 6;

/** An upright stretch of an arc, which stands `offset` from the middle of its word. */
interface Leg {
  word: number;
  offset: number;
  level: number;
}

export interface PlacedArc {
  arc: FigureArc;
  /** From 1, nearest the words. */
  level: number;
  /** The root's arc has the same leg for both. */
  headLeg: Leg;
  wordLeg: Leg;
  /** Its label goes between these, where no other arc's leg passes. */
  opening: [Leg, Leg];
}

const spanOf = ({ head, word }: FigureArc) =>
  head === ROOT ? [word, word] : [Math.min(head, word), Math.max(head, word)];

/** Each arc runs just above the shorter arcs that it overlaps, and the root's above its own. */
export function placeArcs(arcs: FigureArc[], length: number): PlacedArc[] {
  const reach = ({ head, word }: FigureArc) => (head === ROOT ? length : Math.abs(head - word));
  /** The highest level so far between word k and word k + 1. */
  const skyline = new Array<number>(length + 1).fill(0);
  const ports = Array.from({ length: length + 1 }, (): { leg: Leg; rank: number }[] => []);
  const placed = arcs
    .toSorted((first, second) => reach(first) - reach(second))
    .map((arc) => {
      const [left, right] = spanOf(arc);
      const level =
        1 +
        Math.max(
          ...(left === right ? skyline.slice(left - 1, left + 1) : skyline.slice(left, right)),
        );
      skyline.fill(level, left, right);
      const legAt = (word: number, towards: number) => {
        const leg = { word, offset: 0, level };
        // The lowest arc takes the outermost port on its side, so arcs that share a word never cross.
        ports[word].push({ leg, rank: Math.sign(towards - word) / level });
        return leg;
      };
      const wordLeg = legAt(arc.word, arc.head || arc.word);
      return {
        arc,
        level,
        wordLeg,
        headLeg: arc.head === ROOT ? wordLeg : legAt(arc.head, arc.word),
      };
    });
  const legs = ports.flatMap((own) => {
    own.sort((first, second) => first.rank - second.rank);
    // The root's arc comes down on the middle of its word.
    const root = own.findIndex(({ rank }) => rank === 0);
    const middle = root >= 0 ? root : (own.length - 1) / 2;
    return own.map(({ leg }, index) => Object.assign(leg, { offset: (index - middle) * PORT_GAP }));
  });
  return placed.map((each) => {
    const [from, to] = [legs.indexOf(each.headLeg), legs.indexOf(each.wordLeg)].sort(
      (a, b) => a - b,
    );
    const passing = legs.slice(from, to + 1).filter(({ level }) => level >= each.level);
    const openings = passing.slice(1).map((leg, index): [Leg, Leg] => [passing[index], leg]);
    const [widest] = openings.sort(([a, b], [c, d]) => d.word - c.word - (b.word - a.word));
    return { ...each, opening: widest ?? [each.wordLeg, each.wordLeg] };
  });
}

/** The room that the ports and the labels need. */
export function arcSpacing(arcs: PlacedArc[], measure: Measure): Spacing {
  const spacing: Spacing = { widths: [], distances: [] };
  for (const { arc, headLeg, wordLeg, opening } of arcs) {
    const [left, right] = opening;
    const width = measure(captionOf(arc), 'label') + 2 * LABEL_PADDING;
    for (const { word, offset } of [headLeg, wordLeg]) {
      spacing.widths.push([word, 2 * Math.abs(offset) + (arc.head === ROOT ? width : PORT_GAP)]);
    }
    const distance = width + 2 * LABEL_MARGIN + left.offset - right.offset;
    if (left.word < right.word) spacing.distances.push([left.word, right.word, distance]);
  }
  return spacing;
}

export function drawArcs(arcs: PlacedArc[], row: WordRow, side: Side, measure: Measure): Drawing {
  const { layer, y, direction } = side;
  const drawing: Drawing = { nodes: [], edges: [] };
  const xOf = ({ word, offset }: Leg) => row.centres[word - 1] + offset;
  for (const { arc, level, headLeg, wordLeg, opening } of arcs) {
    const { head, word, tone } = arc;
    const text = captionOf(arc);
    const top = y + direction * (level * LEVEL_HEIGHT + 3);
    const to = row.idOf(word);
    const edge = { word, layer, tone, to, kind: 'arrow' as const, width: lineWidthOf(arc) };
    const descent: Point[] = [
      [xOf(wordLeg), top],
      [xOf(wordLeg), y],
    ];
    if (head === ROOT) {
      const id = `${to}/root${layer}`;
      const box = {
        x: xOf(wordLeg),
        y: top + direction * 9,
        width: measure(text, 'label'),
        height: 16,
      };
      drawing.nodes.push({ id, role: 'label', text, tone, word, layer, ...box });
      drawing.edges.push({ ...edge, from: id, points: descent });
    } else {
      const label = { text, x: (xOf(opening[0]) + xOf(opening[1])) / 2, y: top };
      const points: Point[] = [[xOf(headLeg), y], [xOf(headLeg), top], ...descent];
      drawing.edges.push({
        ...edge,
        from: row.idOf(head),
        points,
        label: text ? label : undefined,
      });
    }
  }
  return drawing;
}
