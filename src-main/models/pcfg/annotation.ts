import {
  isPhrase,
  type BracketTree,
  type Phrase,
  type Preterminal,
} from '../../../src-shared/treebank/bracket-tree.ts';
import type { TaggedWord } from '../model.ts';

/** A grammar's symbol: a treebank label in some context, or a part of a split rule. */
export interface Category {
  kind: 'phrase' | 'tag' | 'part';
  label: string;
  /** The labels above it, nearest first. */
  ancestors: string[];
  /** Of a part: the labels of its last children. */
  siblings: string[];
  /** How many phrases over the same words lie above it, where that is marked. */
  depth: number;
}

export interface AnnotatedNode {
  symbol: number;
  children: AnnotatedNode[];
  /** Of a tag. */
  form?: string;
}

export interface Annotation {
  ancestors: number;
  /** How many children a part remembers. Without it, rules stay whole. */
  siblings?: number;
  /** Numbers the phrases of a unary chain, so that no symbol can lie above itself. */
  marksDepth?: boolean;
}

/** Symbol 0 is the top of every tree. */
export function annotate(
  trees: BracketTree[],
  sentences: TaggedWord[][],
  { ancestors: remembered, siblings, marksDepth }: Annotation,
): { categories: Category[]; roots: AnnotatedNode[] } {
  const categories: Category[] = [];
  const symbols = new Map<string, number>();
  function symbolOf(
    kind: Category['kind'],
    label: string,
    ancestors: string[],
    depth = 0,
    siblings: string[] = [],
  ): number {
    const key = `${kind}${depth}\n${label}\n${ancestors.join('\t')}\n${siblings.join('\t')}`;
    let symbol = symbols.get(key);
    if (symbol === undefined) {
      symbol = categories.push({ kind, label, ancestors, siblings, depth }) - 1;
      symbols.set(key, symbol);
    }
    return symbol;
  }

  function visit(phrase: Phrase, words: TaggedWord[], above: string[], depth: number) {
    const { label } = phrase;
    const symbol = symbolOf('phrase', label, above, depth);
    const inner = [label, ...above].slice(0, remembered);
    const innerDepth = marksDepth && phrase.children.length === 1 ? depth + 1 : 0;
    const children = phrase.children.map((child): AnnotatedNode => {
      if (isPhrase(child)) return visit(child, words, inner, innerDepth);
      const form = words[(child as Preterminal).word].form.normalize('NFC');
      return { symbol: symbolOf('tag', child.label, inner.slice(0, 1)), children: [], form };
    });
    if (siblings === undefined || children.length <= 2) return { symbol, children };
    let left = children[0];
    for (let end = 2; end < children.length; end++) {
      const last = phrase.children.slice(Math.max(0, end - siblings), end);
      const labels = last.map((child) => child.label);
      const part = symbolOf('part', label, above, 0, labels);
      left = { symbol: part, children: [left, children[end - 1]] };
    }
    return { symbol, children: [left, children[children.length - 1]] };
  }

  return { categories, roots: trees.map((tree, index) => visit(tree, sentences[index], [], 0)) };
}
