// A dependency tree by depth. Each word keeps its own column, so no two texts can meet.
import { ROOT, type Sentence } from '../treebank/sentence.ts';
import { captionOf, lineWidthOf, type FigureArc } from './figure.ts';
import type { Drawing, Measure } from './scene.ts';
import type { Side, Spacing, WordRow } from './words.ts';

const ROW_HEIGHT = 52;
const [TWIG_HEIGHT, LABEL_HEIGHT] = [20, 14];

export function hierarchySpacing(arcs: FigureArc[], measure: Measure): Spacing {
  return { widths: arcs.map((arc) => [arc.word, measure(captionOf(arc), 'label')]), distances: [] };
}

/** A word without a head stands at the top, and so does one word of a cycle. */
function depthsOf(arcs: FigureArc[], length: number): number[] {
  const heads = new Map(arcs.map(({ word, head }) => [word, head]));
  const depths: number[] = [];
  const depthOf = (word: number): number => {
    if (depths[word - 1] !== undefined) return depths[word - 1];
    depths[word - 1] = -1;
    const head = heads.get(word) ?? ROOT;
    return (depths[word - 1] = head === ROOT ? 0 : depthOf(head) + 1);
  };
  return Array.from({ length }, (_, index) => depthOf(index + 1));
}

export function drawHierarchy(
  { words }: Sentence,
  arcs: FigureArc[],
  row: WordRow,
  { layer, y, direction }: Side,
  measure: Measure,
): Drawing {
  const drawing: Drawing = { nodes: [], edges: [] };
  if (arcs.length === 0) return drawing;
  const depths = depthsOf(arcs, words.length);
  const deepest = Math.max(...depths);
  const xOf = (word: number) => row.centres[word - 1];
  const yOf = (word: number) => y + direction * ((deepest - depths[word - 1]) * ROW_HEIGHT + 30);
  /** The edge of a twig that faces the row of words. */
  const footOf = (word: number): [number, number] => [
    xOf(word),
    yOf(word) - (direction * TWIG_HEIGHT) / 2,
  ];
  const idOf = (word: number) => `${row.idOf(word)}/twig${layer}`;

  words.forEach(({ form }, index) => {
    const word = index + 1;
    const box = {
      x: xOf(word),
      y: yOf(word),
      width: measure(form, 'twig') + 8,
      height: TWIG_HEIGHT,
    };
    drawing.nodes.push({
      id: idOf(word),
      role: 'twig',
      text: form,
      tone: 'plain',
      word,
      layer,
      ...box,
    });
    const points = [footOf(word), [xOf(word), y] as [number, number]];
    drawing.edges.push({
      from: idOf(word),
      to: row.idOf(word),
      kind: 'guide',
      tone: 'quiet',
      width: 1,
      points,
    });
  });
  for (const arc of arcs) {
    const { head, word, tone } = arc;
    const text = captionOf(arc);
    const beyond = (distance: number) => yOf(word) + direction * (TWIG_HEIGHT / 2 + distance);
    if (text) {
      const box = {
        x: xOf(word),
        y: beyond(LABEL_HEIGHT / 2),
        width: measure(text, 'label'),
        height: LABEL_HEIGHT,
      };
      drawing.nodes.push({
        id: `${idOf(word)}/label`,
        role: 'label',
        text,
        tone,
        word,
        layer,
        ...box,
      });
    }
    if (head === ROOT) continue;
    drawing.edges.push({
      ...{ from: idOf(head), to: idOf(word), word, layer, tone },
      kind: 'branch',
      width: lineWidthOf(arc),
      points: [footOf(head), [xOf(word), beyond(LABEL_HEIGHT + 1)]],
    });
    // Without a label, the branch goes on to the twig itself.
    if (!text) drawing.edges.at(-1)?.points.push([xOf(word), beyond(0)]);
  }
  return drawing;
}
