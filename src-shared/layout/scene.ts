// Geometry in pixels, with y downwards. The screen and SVG draw a scene as it is.

export type Point = [x: number, y: number];

/** How something compares, or `quiet` for what is not compared, such as punctuation. */
export type Tone = 'plain' | 'quiet' | 'wrong' | 'reversed' | 'missing' | 'confirmed';

export const FONT_FAMILY = 'system-ui, "Segoe UI", "Noto Sans", sans-serif';
export const FONT_SIZES = {
  word: 16,
  twig: 14,
  token: 13,
  gloss: 12,
  tag: 11,
  label: 12,
  caption: 12,
};
export type Role = keyof typeof FONT_SIZES;

/** The width of a text in its role's font. */
export type Measure = (text: string, role: Role) => number;

/** Which word something belongs to, and to which layer. Numbers past the last word are phrases. */
export interface Owner {
  word?: number;
  layer?: number;
}

/** A text, centred in its box. */
export interface SceneNode extends Owner {
  id: string;
  role: Role;
  text: string;
  tone: Tone;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A line with rounded corners from one node to another. */
export interface SceneEdge extends Owner {
  from: string;
  to: string;
  points: Point[];
  tone: Tone;
  width: number;
  /** A guide only leads the eye. */
  kind: 'arrow' | 'branch' | 'guide' | 'brace' | 'bar';
  /** It lies on the line's middle stretch. */
  label?: { text: string; x: number; y: number };
}

export interface Scene {
  width: number;
  height: number;
  isRightToLeft: boolean;
  nodes: SceneNode[];
  edges: SceneEdge[];
}

export const CORNER_RADIUS = 7;
export const LABEL_PADDING = 2;

export type Drawing = Pick<Scene, 'nodes' | 'edges'>;

export function transformed(drawing: Drawing, move: (point: Point) => Point): Drawing {
  const moved = <Item extends { x: number; y: number }>(item: Item): Item => {
    const [x, y] = move([item.x, item.y]);
    return { ...item, x, y };
  };
  return {
    nodes: drawing.nodes.map(moved),
    edges: drawing.edges.map((edge) => ({
      ...edge,
      points: edge.points.map(move),
      label: edge.label && moved(edge.label),
    })),
  };
}

export function boundsOf({ nodes, edges }: Drawing) {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  const include = (x: number, y: number, width: number, height: number) => {
    bounds.left = Math.min(bounds.left, x - width / 2);
    bounds.right = Math.max(bounds.right, x + width / 2);
    bounds.top = Math.min(bounds.top, y - height / 2);
    bounds.bottom = Math.max(bounds.bottom, y + height / 2);
  };
  for (const { x, y, width, height } of nodes) include(x, y, width, height);
  for (const [x, y] of edges.flatMap(({ points }) => points)) include(x, y, 0, FONT_SIZES.label);
  return bounds;
}

const WIDTHS_IN_EMS: [RegExp, number][] = [
  [/[\p{Mn}\p{Cf}]/u, 0],
  [/[\p{sc=Han}\p{sc=Hangul}\p{scx=Hiragana}\p{scx=Katakana}\u3000-\u303f\uff00-\uffef]/u, 1],
  [/[ilj.,:;'!|()]/, 0.34],
  [/[mwMW@%—…\p{Extended_Pictographic}]/u, 1],
  [/[\p{Ll}\p{Nd}\p{sc=Hebrew}\p{sc=Arabic} ]/u, 0.62],
  [/[\p{Lu}\p{P}]/u, 0.74],
];

/** For files, whose reader's fonts are unknown. It errs on the wide side. */
export const estimateWidth: Measure = (text, role) => {
  let ems = 0;
  for (const character of text) {
    ems += WIDTHS_IN_EMS.find(([pattern]) => pattern.test(character))?.[1] ?? 0.9;
  }
  return ems * FONT_SIZES[role];
};
