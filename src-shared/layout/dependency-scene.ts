import { isRightToLeft } from '../treebank/surface.ts';
import { arcSpacing, drawArcs, placeArcs } from './arcs.ts';
import type { Figure, Look } from './figure.ts';
import { drawHierarchy, hierarchySpacing } from './hierarchy.ts';
import { beside, framed, joined } from './panels.ts';
import type { Drawing, Measure, Scene } from './scene.ts';
import { drawWords, type Side, type WordRow } from './words.ts';

const CAPTION_GAP = 14;

/** Lays out one sentence with its one or two trees. */
export function dependencyScene({ sentence, layers }: Figure, look: Look, measure: Measure): Scene {
  const trees = layers.map(({ arcs }) => {
    if (look.style === 'tree') {
      const draw = (row: WordRow, side: Side) => drawHierarchy(sentence, arcs, row, side, measure);
      return { spacing: hierarchySpacing(arcs, measure), draw };
    }
    const placed = placeArcs(arcs, sentence.words.length);
    const draw = (row: WordRow, side: Side) => drawArcs(placed, row, side, measure);
    return { spacing: arcSpacing(placed, measure), draw };
  });
  // All rows are spaced alike, so a word stands in the same column in both trees.
  const spacings = trees.map(({ spacing }) => spacing);
  const rowFor = (layer: number) => drawWords(sentence, spacings, `row${layer}`, measure);

  function treeWithCaption(row: WordRow, side: Side): Drawing {
    const drawing = trees[side.layer].draw(row, side);
    if (layers.length === 1) return drawing;
    const text = layers[side.layer].name;
    const width = measure(text, 'caption');
    const box = { x: -CAPTION_GAP - width / 2, y: side.y + side.direction * 16, width, height: 16 };
    drawing.nodes.push({
      id: `caption${side.layer}`,
      role: 'caption',
      text,
      tone: 'quiet',
      ...box,
    });
    return drawing;
  }

  const panels = (look.arrangement === 'overlaid' ? [0] : [...layers.keys()]).map((layer) => {
    const row = rowFor(layer);
    const sides: Side[] = [{ layer, y: -1, direction: -1 }];
    if (look.arrangement === 'overlaid' && layers.length > 1) {
      sides.push({ layer: 1, y: row.height + 3, direction: 1 });
    }
    return joined([row, ...sides.map((side) => treeWithCaption(row, side))]);
  });
  if (panels.length > 1) panels[1] = beside(panels[0], panels[1], look.arrangement);
  return framed(joined(panels), isRightToLeft(sentence));
}
