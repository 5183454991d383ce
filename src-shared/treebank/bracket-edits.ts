// An edit names a node by its number: the words from 1, then the phrases in the order of `spansOf`.
import { z } from 'zod';
import { UserError } from '../errors.ts';
import { quoted } from '../wording.ts';
import {
  crosses,
  hasWrapper,
  isPhrase,
  isPreterminal,
  preterminalsOf,
  spansOf,
  TOP,
  TRACE_TAG,
  treeOfSpans,
  type BracketNode,
  type BracketTree,
  type Phrase,
  type Span,
} from './bracket-tree.ts';
import { bracketLayerTree, type LayerTree } from './dependency-tree.ts';
import { leafTagsOf } from './sentence-brackets.ts';
import type { Sentence } from './sentence.ts';

const node = z.int().positive();
const label = z.string().max(200);

export const bracketEdit = z.discriminatedUnion('kind', [
  /** Of the words from index `start` up to `end`. Phrases that cross the new one are ungrouped. */
  z.object({ kind: z.literal('group'), start: z.int().min(0), end: z.int().min(1), label }),
  z.object({ kind: z.literal('ungroup'), node }),
  z.object({ kind: z.literal('relabel'), node, label }),
  z.object({ kind: z.literal('move'), node, parent: node }),
]);
export type BracketEdit = z.infer<typeof bracketEdit>;

export interface NumberedNode extends Span {
  number: number;
  node: BracketNode;
  parent?: NumberedNode;
}

/** Node `number` is at index `number - 1`. */
export function numberedNodes(tree: BracketTree): NumberedNode[] {
  const words = preterminalsOf(tree).length;
  const spans = spansOf(tree);
  const nodes: NumberedNode[] = [];
  let phrases = 0;
  function visit(node: BracketNode, parent?: NumberedNode): void {
    if (isPreterminal(node)) {
      const { label, word } = node;
      nodes[word] = { label, start: word, end: word + 1, number: word + 1, node, parent };
    } else if (isPhrase(node)) {
      const numbered = { ...spans[phrases], number: words + ++phrases, node, parent };
      nodes[numbered.number - 1] = numbered;
      for (const child of node.children) visit(child, numbered);
    }
  }
  visit(tree);
  return nodes;
}

const childrenOf = ({ node }: NumberedNode) => (node as Phrase).children;

function checkedLabel(text: string): string {
  const label = text.trim();
  if (label === '') throw new UserError('A label cannot be empty.');
  if (/[\s()]/.test(label)) throw new UserError(`${quoted(label)} holds a space or a bracket.`);
  if (label === TRACE_TAG) throw new UserError(`${TRACE_TAG} is kept for traces.`);
  return label;
}

function ungroup(target: NumberedNode): void {
  if (!isPhrase(target.node)) throw new UserError('A word is no group. Select a phrase.');
  if (!target.parent) throw new UserError('The top of the tree cannot be ungrouped.');
  const siblings = childrenOf(target.parent);
  siblings.splice(siblings.indexOf(target.node), 1, ...target.node.children);
}

function group(tree: BracketTree, span: Span): void {
  // Children first, so that each is spliced into a parent that is still there.
  for (const other of numberedNodes(tree).reverse()) if (crosses(other, span)) ungroup(other);
  const nodes = numberedNodes(tree);
  const childHolding = (word: number) => {
    let child = nodes[word];
    while (
      child.parent?.parent &&
      child.parent.start >= span.start &&
      child.parent.end <= span.end
    ) {
      child = child.parent;
    }
    return child;
  };
  const [first, last] = [childHolding(span.start), childHolding(span.end - 1)];
  const siblings = childrenOf(first.parent as NumberedNode);
  const [from, to] = [siblings.indexOf(first.node), siblings.indexOf(last.node) + 1];
  siblings.splice(from, to - from, { label: span.label, children: siblings.slice(from, to) });
}

function isBelow(lower: NumberedNode | undefined, top: NumberedNode): boolean {
  while (lower && lower !== top) lower = lower.parent;
  return lower === top;
}

/** Whether the node can become a child of `parent` without any word changing its place. */
export function canMove(moved: NumberedNode, parent: NumberedNode): boolean {
  if (!isPhrase(parent.node) || parent === moved.parent || isBelow(parent, moved)) return false;
  if (moved.start === moved.end) return false;
  const joinsAt = (edge: 'start' | 'end') => {
    // It leaves each phrase above it by that edge, and enters each above `parent` by the other.
    for (let left = moved.parent; left && !isBelow(parent, left); left = left.parent) {
      if (left[edge] !== moved[edge]) return false;
    }
    return isBelow(moved, parent) || parent[edge === 'start' ? 'end' : 'start'] === moved[edge];
  };
  return joinsAt('start') || joinsAt('end');
}

function move(moved: NumberedNode, parent: NumberedNode): void {
  if (!canMove(moved, parent)) {
    throw new UserError('That would change the order of the words. Choose a neighbouring phrase.');
  }
  const children = childrenOf(parent);
  const siblings = childrenOf(moved.parent as NumberedNode);
  siblings.splice(siblings.indexOf(moved.node), 1);
  const next = children.findIndex((child) => preterminalsOf(child)[0]?.word >= moved.end);
  children.splice(next < 0 ? children.length : next, 0, moved.node);
  for (let left = moved.parent; left?.parent && childrenOf(left).length === 0; left = left.parent) {
    ungroup(left);
  }
}

/** The tree that an edit starts from. Without one, every word hangs from the top. */
export function editedBrackets(sentence: Sentence, base?: LayerTree): BracketTree {
  const whole = { label: TOP, start: 0, end: sentence.words.length };
  return base?.brackets ?? treeOfSpans([whole], leafTagsOf(sentence));
}

/** The tree after an edit, and words for the undo button. No edit reorders or loses a word. */
export function applyBracketEdit(
  sentence: Sentence,
  base: LayerTree | undefined,
  edit: BracketEdit,
) {
  const { words } = sentence;
  let brackets = structuredClone(editedBrackets(sentence, base));
  const overrides = words.map((_, index) => ({ ...base?.overrides?.[index] }));
  const nodes = numberedNodes(brackets);
  const nodeAt = (number: number) => {
    if (number <= nodes.length) return nodes[number - 1];
    throw new UserError('This tree has no such node. It may have changed.');
  };
  const textOf = ({ start, end }: Omit<Span, 'label'>) =>
    quoted(
      words
        .slice(start, end)
        .map(({ form }) => form)
        .join(' '),
    );

  if (edit.kind === 'group') {
    if (edit.start >= edit.end || edit.end > words.length) {
      throw new UserError('This sentence has no such words.');
    }
    const label = checkedLabel(edit.label);
    const isAboveTop = edit.end - edit.start === words.length && !hasWrapper(brackets);
    if (isAboveTop) brackets = { label, children: [brackets] };
    else group(brackets, { ...edit, label });
  } else if (edit.kind === 'move') move(nodeAt(edit.node), nodeAt(edit.parent));
  else if (edit.kind === 'ungroup') ungroup(nodeAt(edit.node));
  else {
    const { node } = nodeAt(edit.node);
    node.label = checkedLabel(edit.label);
    if (isPreterminal(node)) overrides[node.word].xpos = node.label;
  }
  const tree: LayerTree = bracketLayerTree(brackets, words.length);
  if (overrides.some(({ xpos }) => xpos)) tree.overrides = overrides;
  const subject = textOf(edit.kind === 'group' ? edit : nodeAt(edit.node));
  return { tree, description: `${edit.kind} ${subject}` };
}
