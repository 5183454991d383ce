// A derivation as boxes of text. The bracket layout places them across; their heights are their own.
import type { DerivationNode } from '../contract/readings.ts';
import { plainBracketFigure } from '../layout/bracket-figure.ts';
import { bracketScene } from '../layout/bracket-scene.ts';
import type { Measure, Point } from '../layout/scene.ts';
import type { BracketNode, Phrase } from '../treebank/bracket-tree.ts';
import { entryText, nodesOf, nodeTitle } from './derivation.ts';

export const LINE_HEIGHT = 17;
const [PADDING_X, PADDING_Y, LEVEL_GAP, WORD_HEIGHT] = [7, 3, 14, 24];
/** A phrase's lines may be as wide as its words are many. */
const [LEAST_ROOM, ROOM_A_WORD, MOST_ROOM] = [190, 125, 640];

export interface Box {
  title: string;
  formula: string[];
  store: string[];
  /** Of the middle of its top edge. */
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface DerivationLayout {
  width: number;
  height: number;
  /** In the order of `nodesOf`. */
  boxes: Box[];
  words: { text: string; x: number; y: number }[];
  branches: Point[][];
}

export function layOutDerivation(top: DerivationNode, measure: Measure): DerivationLayout {
  const widthOf = (text: string) => measure(text, 'token');
  function wrapped(text: string, room: number): string[] {
    const lines: string[] = [];
    // A line breaks after a connective, a comma or a binder's dot.
    for (const piece of text.split(/(?<=[∧∨⇒⇔;] |⟩, |\.(?=[(λ∀∃¬]))/)) {
      const longer = lines.length > 0 && lines[lines.length - 1] + piece;
      if (longer && widthOf(longer) <= room) lines[lines.length - 1] = longer;
      else lines.push(piece);
    }
    return lines;
  }

  const nodes = nodesOf(top).map(({ node }) => node);
  const boxes = nodes.map((node): Box => {
    const spanned = node.words.split(' ').length;
    const room = Math.min(MOST_ROOM, Math.max(LEAST_ROOM, ROOM_A_WORD * spanned));
    const [title, formula] = [nodeTitle(node), wrapped(node.formula, room)];
    const store = node.store.flatMap((entry) => wrapped(entryText(entry), room));
    const lines = [title, ...formula, ...store];
    return {
      ...{ title, formula, store, x: 0, y: 0 },
      width: Math.max(...lines.map(widthOf)) + 2 * PADDING_X,
      height: lines.length * LINE_HEIGHT + 2 * PADDING_Y,
    };
  });
  const boxOf = (node: DerivationNode) => boxes[nodes.indexOf(node)];

  // Each phrase is labelled with its number, and measured as its box.
  const forms: string[] = [];
  const bracketed = (node: DerivationNode | string): BracketNode =>
    typeof node === 'string'
      ? { label: '', word: forms.push(node) - 1 }
      : { label: `${nodes.indexOf(node)}`, children: node.children.map(bracketed) };
  const scene = bracketScene(
    plainBracketFigure(bracketed(top) as Phrase, forms),
    { arrangement: 'stacked' },
    (text, role) => (role === 'twig' ? boxes[Number(text)].width : measure(text, role)),
  );
  for (const { role, text, x } of scene.nodes) if (role === 'twig') boxes[Number(text)].x = x;
  const places = scene.nodes.filter(({ role }) => role === 'word');

  // A box rests just above the highest of its children, and the words lie on one line.
  const rise = (node: DerivationNode | string): number =>
    typeof node === 'string'
      ? 0
      : (boxOf(node).y = Math.max(...node.children.map(rise)) + LEVEL_GAP + boxOf(node).height);
  const baseline = rise(top);
  for (const box of boxes) box.y = baseline - box.y;
  const words = places.map(({ text, x }) => ({ text, x, y: baseline }));

  const branches: Point[][] = [];
  let next = 0;
  function connect(node: DerivationNode): void {
    const { x, y, height } = boxOf(node);
    const fork = y + height + LEVEL_GAP / 2;
    for (const child of node.children) {
      const end = typeof child === 'string' ? words[next++] : boxOf(child);
      branches.push([
        [x, y + height],
        [x, fork],
        [end.x, fork],
        [end.x, end.y],
      ]);
      if (typeof child !== 'string') connect(child);
    }
  }
  connect(top);
  return { width: scene.width, height: baseline + WORD_HEIGHT, boxes, words, branches };
}
