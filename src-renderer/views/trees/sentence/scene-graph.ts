// A scene as cytoscape's elements and style. Every position is ours; cytoscape only draws.
import type { ElementDefinition, StylesheetJson } from 'cytoscape';
import { DASHES, textColor, type Palette } from '../../../../src-shared/layout/palette.ts';
import {
  CORNER_RADIUS,
  FONT_FAMILY,
  FONT_SIZES,
  LABEL_PADDING,
  type Measure,
  type Point,
  type Scene,
  type SceneEdge,
  type SceneNode,
} from '../../../../src-shared/layout/scene.ts';

const ruler = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
const RULER_SIZE = 100;
ruler.font = `${RULER_SIZE}px ${FONT_FAMILY}`;

export const measureText: Measure = (text, role) =>
  (ruler.measureText(text).width * FONT_SIZES[role]) / RULER_SIZE;

/** A canvas writes left to right unless the text itself says otherwise. */
const rightToLeft = (text: string) => `\u2067${text}\u2069`;

function nodeOf(node: SceneNode, scene: Scene, palette: Palette): ElementDefinition {
  const { id, role, tone, word, layer, width, height, x, y } = node;
  const isForm = role === 'word' || role === 'twig' || role === 'token';
  const text = scene.isRightToLeft && isForm ? rightToLeft(node.text) : node.text;
  const color = textColor(palette, role, tone);
  return {
    data: { id, word, layer, text, width, height, color, size: FONT_SIZES[role] },
    position: { x, y },
    classes: role,
  };
}

/** cytoscape places a bend by how far it lies along the line between the ends, and how far off it. */
function bendsOf(points: Point[]) {
  const [[fromX, fromY], [toX, toY]] = [points[0], points[points.length - 1]];
  const [dx, dy] = [toX - fromX, toY - fromY];
  const length = Math.hypot(dx, dy);
  const bends = points.slice(1, -1).map(([x, y]) => [x - fromX, y - fromY]);
  return {
    along: bends.map(([x, y]) => (x * dx + y * dy) / length ** 2),
    off: bends.map(([x, y]) => (y * dx - x * dy) / length),
  };
}

function edgeOf(
  edge: SceneEdge,
  nodes: Map<string, SceneNode>,
  palette: Palette,
): ElementDefinition {
  const { from, to, points, tone, kind, label, word, layer, width } = edge;
  const endpoint = (id: string, [x, y]: Point) => {
    const node = nodes.get(id) as SceneNode;
    return `${(x - node.x).toFixed(2)}px ${(y - node.y).toFixed(2)}px`;
  };
  const dashes = kind === 'guide' ? [1, 3] : DASHES[tone];
  return {
    data: {
      ...{ source: from, target: to, word, layer, width, dashes, ...bendsOf(points) },
      start: endpoint(from, points[0]),
      end: endpoint(to, points[points.length - 1]),
      color: palette[tone],
      text: label?.text,
      textColor: textColor(palette, 'label', tone),
      shift: label && label.x - (points[1][0] + points[2][0]) / 2,
    },
    classes: [kind, points.length > 2 && 'bent', dashes && 'dashed', label && 'labelled']
      .filter(Boolean)
      .join(' '),
  };
}

export function elementsOf(scene: Scene, palette: Palette): ElementDefinition[] {
  const nodes = new Map(scene.nodes.map((node) => [node.id, node]));
  return [
    ...scene.nodes.map((node) => nodeOf(node, scene, palette)),
    ...scene.edges.map((edge) => edgeOf(edge, nodes, palette)),
  ];
}

export function styleOf(palette: Palette): StylesheetJson {
  const rules = {
    core: { 'active-bg-opacity': 0 },
    'node, edge': {
      'font-family': FONT_FAMILY.replaceAll('"', ''),
      'overlay-opacity': 0,
      width: 'data(width)',
    },
    node: {
      label: 'data(text)',
      color: 'data(color)',
      height: 'data(height)',
      shape: 'round-rectangle',
      'corner-radius': 5,
      'font-size': 'data(size)',
      'text-valign': 'center',
      'background-opacity': 0,
    },
    'node.caption': { 'font-style': 'italic' },
    edge: {
      'curve-style': 'straight',
      'line-color': 'data(color)',
      'source-endpoint': 'data(start)',
      'target-endpoint': 'data(end)',
    },
    'edge.bent': {
      'curve-style': 'round-segments',
      'edge-distances': 'endpoints',
      'segment-weights': 'data(along)',
      'segment-distances': 'data(off)',
      'segment-radii': CORNER_RADIUS,
      'radius-type': 'influence-radius',
    },
    'edge.arrow': {
      'target-arrow-shape': 'triangle',
      'target-arrow-color': 'data(color)',
      'arrow-scale': 0.7,
    },
    'edge.dashed': { 'line-style': 'dashed', 'line-dash-pattern': 'data(dashes)' },
    'edge.guide, edge.brace, edge.bar': { events: 'no' },
    'edge.labelled': {
      label: 'data(text)',
      color: 'data(textColor)',
      'font-size': FONT_SIZES.label,
      'text-margin-x': 'data(shift)',
      'text-events': 'yes',
      'text-background-color': palette.background,
      'text-background-opacity': 1,
      'text-background-padding': LABEL_PADDING,
      'text-background-shape': 'round-rectangle',
    },
    'node.found': { 'background-color': palette.highlight, 'background-opacity': 1 },
    'node.chosen': {
      'background-color': palette.selection,
      'background-opacity': 1,
      'border-width': 1.2,
      'border-color': palette.confirmed,
    },
    'edge.chosen': {
      'underlay-color': palette.selection,
      'underlay-opacity': 1,
      'underlay-padding': 4,
      'text-background-color': palette.selection,
    },
    'node.candidate': {
      'border-width': 1.6,
      'border-style': 'dashed',
      'border-color': palette.confirmed,
    },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style })) as StylesheetJson;
}
