import { asBracketed, type WordTree } from '../../../src-shared/grammar/fragments.ts';
import { probabilityText } from '../../../src-shared/grammar/probability-text.ts';
import { plainBracketFigure } from '../../../src-shared/layout/bracket-figure.ts';
import { bracketScene } from '../../../src-shared/layout/bracket-scene.ts';
import type { Measure, Role, Scene, SceneNode } from '../../../src-shared/layout/scene.ts';
import { spansOf } from '../../../src-shared/treebank/bracket-tree.ts';
import { measureText } from '../trees/sentence/scene-graph.ts';

/** Between a label and its rule's probability. No label holds one. */
const GAP = '\u2009';

export const spanKey = (label: string, start: number, end: number) => `${label} ${start} ${end}`;

/** Every constituent of a parse, the words' own labels too. */
export function constituentsOf(structure: WordTree): Set<string> {
  const keys = new Set<string>();
  function visit(node: WordTree | string, start: number): number {
    if (typeof node === 'string') return start + 1;
    const end = node.children.reduce((at, child) => visit(child, at), start);
    keys.add(spanKey(node.label, start, end));
    return end;
  }
  visit(structure, 0);
  return keys;
}

function withProbabilities({ label, probability, children }: WordTree): WordTree {
  const number = probability && probabilityText(Math.log(probability), 3).replace(/^0\./, '.');
  return {
    label: number ? `${label}${GAP}${number}` : label,
    children: children.map((it) => (typeof it === 'string' ? it : withProbabilities(it))),
  };
}

const measure: Measure = (text, role) => {
  const [label, number] = text.split(GAP);
  return measureText(label, role) + (number ? measureText(` ${number}`, 'tag') : 0);
};

/** Wider columns leave room for a phrase's legs to bend around its longer label. */
const COLUMN_ROOM = 10;
const roomily: Measure = (text, role) => measure(text, role) + (role === 'tag' ? COLUMN_ROOM : 0);

/** The probability is set smaller than its label. */
function splitLabel(node: SceneNode): SceneNode[] {
  const [label, number] = node.text.split(GAP);
  if (!number) return [node];
  const shift = (text: string, role: Role) =>
    (measure(node.text, node.role) - measureText(text, role)) / 2;
  const y = node.y + (node.role === 'twig' ? 1 : 0);
  return [
    { ...node, text: label, x: node.x - shift(label, node.role) },
    { ...node, text: number, role: 'tag', x: node.x + shift(number, 'tag'), y },
  ];
}

/** Phrases that are not among the `usual` ones are drawn in the accent colour, with heavier lines. */
export function sceneOf(structure: WordTree, usual?: Set<string>): Scene {
  const { tree, forms } = asBracketed(withProbabilities(structure));
  const figure = plainBracketFigure(tree, forms);
  figure.trees[0].marks = spansOf(tree).map(({ label, start, end }) =>
    !usual || usual.has(spanKey(label.split(GAP)[0], start, end)) ? 'plain' : 'matching',
  );
  const scene = bracketScene(figure, { arrangement: 'stacked' }, roomily);
  return {
    ...scene,
    nodes: scene.nodes.flatMap(splitLabel),
    edges: scene.edges.map((edge) => (edge.tone === 'plain' ? edge : { ...edge, width: 2 })),
  };
}
