import { DASHES, PALETTES, textColor, type Palette } from '../layout/palette.ts';
import {
  CORNER_RADIUS,
  estimateWidth,
  FONT_FAMILY,
  FONT_SIZES,
  LABEL_PADDING,
  type Point,
  type Scene,
  type SceneEdge,
  type SceneNode,
} from '../layout/scene.ts';

const ARROW = { length: 6.5, halfWidth: 3 };
/** From the middle of a line of text to its baseline, in ems. Many programs ignore CSS for this. */
const BASELINE = 0.35;

/** XML cannot hold control characters at all. */
const escaped = (text: string) =>
  text
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\p{Cc}\ufffe\uffff]/gu, '\ufffd');

const number = (value: number) => `${Math.round(value * 10) / 10}`;
const pair = ([x, y]: Point) => `${number(x)} ${number(y)}`;

/** The point at most `distance` along the way, and never past its middle. */
function towards([x, y]: Point, [toX, toY]: Point, distance: number): Point {
  const share = Math.min(0.5, distance / Math.hypot(toX - x, toY - y));
  return [x + (toX - x) * share, y + (toY - y) * share];
}

function text(
  node: Pick<SceneNode, 'text' | 'role' | 'tone' | 'x' | 'y'>,
  palette: Palette,
  isRightToLeft = false,
) {
  const size = FONT_SIZES[node.role];
  const direction =
    isRightToLeft && ['word', 'twig', 'token'].includes(node.role) ? ' direction="rtl"' : '';
  const place = `x="${number(node.x)}" y="${number(node.y + BASELINE * size)}"`;
  const fill = textColor(palette, node.role, node.tone);
  return `<text ${place} font-size="${size}" fill="${fill}"${direction}>${escaped(node.text)}</text>`;
}

function line({ points, tone, width, kind }: SceneEdge, palette: Palette): string {
  const [before, tip] = points.slice(-2);
  const end = kind === 'arrow' ? towards(tip, before, ARROW.length) : tip;
  const corners = points.slice(1, -1).map((corner, index) => {
    const [from, to] = [points[index], points[index + 2]].map((next) =>
      towards(corner, next, CORNER_RADIUS),
    );
    return `L${pair(from)}Q${pair(corner)} ${pair(to)}`;
  });
  const dashes = kind === 'guide' ? [1, 3] : DASHES[tone];
  const stroke = `stroke="${palette[tone]}" stroke-width="${number(width)}"${dashes ? ` stroke-dasharray="${dashes}"` : ''}`;
  const path = `<path d="M${pair(points[0])}${corners.join('')}L${pair(end)}" fill="none" ${stroke}/>`;
  if (kind !== 'arrow') return path;
  const base = `${pair([end[0] - ARROW.halfWidth, end[1]])}h${2 * ARROW.halfWidth}`;
  return `${path}<path d="M${pair(tip)}L${base}z" fill="${palette[tone]}"/>`;
}

function edgeLabel({ label, tone }: SceneEdge, palette: Palette): string[] {
  if (!label) return [];
  const width = estimateWidth(label.text, 'label') + LABEL_PADDING;
  const place = `x="${number(label.x - width / 2)}" y="${number(label.y - 6)}"`;
  const backing = `<rect ${place} width="${number(width)}" height="12" fill="${palette.background}"/>`;
  return [backing + text({ ...label, role: 'label', tone }, palette)];
}

/** One picture, with the scenes below one another. */
export function svgOf(scenes: Scene[], palette = PALETTES.light): string {
  const width = Math.ceil(Math.max(0, ...scenes.map((scene) => scene.width)));
  let height = 0;
  const groups = scenes.flatMap((scene) => {
    const corner: Point = [scene.isRightToLeft ? width - scene.width : 0, height];
    height += Math.ceil(scene.height);
    return [
      `<g transform="translate(${pair(corner)})">`,
      ...scene.edges.map((edge) => line(edge, palette)),
      ...scene.edges.flatMap((edge) => edgeLabel(edge, palette)),
      ...scene.nodes.map((node) => text(node, palette, scene.isRightToLeft)),
      '</g>',
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"` +
      ` font-family="${FONT_FAMILY.replaceAll('"', "'")}" text-anchor="middle">`,
    `<rect width="${width}" height="${height}" fill="${palette.background}"/>`,
    ...groups,
    '</svg>\n',
  ].join('\n');
}
