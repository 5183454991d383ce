// Puts drawings together into a scene.
import type { Look } from './figure.ts';
import { boundsOf, transformed, type Drawing, type Scene } from './scene.ts';

const MARGIN = 16;
const PANEL_GAP = 36;

export const joined = (drawings: Drawing[]): Drawing => ({
  nodes: drawings.flatMap(({ nodes }) => nodes),
  edges: drawings.flatMap(({ edges }) => edges),
});

/** The second panel, moved to the side of the first or below it. */
export function beside(panel: Drawing, moved: Drawing, arrangement: Look['arrangement']): Drawing {
  const [first, second] = [panel, moved].map(boundsOf);
  const [dx, dy] =
    arrangement === 'beside'
      ? [first.right - second.left + PANEL_GAP, 0]
      : [0, first.bottom - second.top + PANEL_GAP];
  return transformed(moved, ([x, y]) => [x + dx, y + dy]);
}

export function framed(drawing: Drawing, isRightToLeft: boolean): Scene {
  const { left, top, right, bottom } = boundsOf(drawing);
  return {
    ...transformed(drawing, ([x, y]) => [
      MARGIN + (isRightToLeft ? right - x : x - left),
      MARGIN + y - top,
    ]),
    width: right - left + 2 * MARGIN,
    height: bottom - top + 2 * MARGIN,
    isRightToLeft,
  };
}
