// Syntactic distances as bars between the words.
import type { BracketTree } from '../treebank/bracket-tree.ts';
import { impliedDistances } from '../treebank/distances.ts';
import type { FigureLayer } from './figure.ts';
import type { Drawing, Measure } from './scene.ts';

export interface DistanceBar {
  /** The word that follows it, from 1. */
  word: number;
  /** Of the sentence's tallest bar. */
  share: number;
  text: string;
}

export interface DistanceBars {
  /** Whether they are a model's own, and not those that the tree implies. */
  isOwn: boolean;
  bars: DistanceBar[];
}

/** In pixels. `gap` is what a bar adds to the space between two words. */
export const BAR = { tallest: 40, width: 6, gap: 12, textHeight: 15 };
/** A model's distances have no zero, so its smallest gets this much. */
const SMALLEST_SHARE = 0.1;

/** `tree` is the layer's, as brackets. */
export function distanceBarsOf(
  tree: BracketTree,
  mask: readonly boolean[],
  { tree: stored, isStale }: FigureLayer,
): DistanceBars {
  const own = isStale ? undefined : stored?.distances;
  const known = (own ?? impliedDistances(tree, mask)).flatMap((value, index) =>
    value === null ? [] : { word: index + 1, value },
  );
  const values = known.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const shareOf = (value: number) => {
    if (!own) return value / most;
    return value === most ? 1 : 1 - ((1 - SMALLEST_SHARE) * (most - value)) / (most - least);
  };
  const decimals = !own ? 0 : Math.max(most, -least) < 2 ? 2 : 1;
  const bars = known.map(({ word, value }) => ({
    word,
    share: shareOf(value),
    text: value
      .toFixed(decimals)
      .replace(/^-(?=[0.]*$)/, '')
      .replace('-', '−'),
  }));
  return { isOwn: own !== undefined, bars };
}

/** Unless the user has said which, a model's own distances are shown and implied ones are not. */
export const showsDistances = (own: DistanceBars | undefined, wanted?: boolean): boolean =>
  wanted ?? own?.isOwn ?? false;

/** Bars that stand on y = BAR.tallest, each over its value. `before` finds the gap before a word. */
export function drawBars(
  { bars, isOwn }: DistanceBars,
  before: (word: number) => { x: number; id: string },
  measure: Measure,
): Drawing {
  const drawing: Drawing = { nodes: [], edges: [] };
  for (const { word, share, text } of bars) {
    const { x, id } = before(word);
    const from = `${id}/distance`;
    drawing.nodes.push({
      ...{ id: from, role: 'tag', tone: 'quiet', text, x, y: BAR.tallest + BAR.textHeight / 2 + 1 },
      ...{ width: measure(text, 'tag'), height: BAR.textHeight - 2 },
    });
    drawing.edges.push({
      ...{ from, to: id, kind: 'bar', tone: isOwn ? 'confirmed' : 'quiet', width: BAR.width },
      points: [
        [x, BAR.tallest],
        [x, BAR.tallest * (1 - share)],
      ],
    });
  }
  return drawing;
}
