import { UserError } from '../errors.ts';
import { parseBrackets, type Bracketed } from '../formats/bracket-notation.ts';
import {
  isPhrase,
  isPreterminal,
  pruned,
  TOP,
  type BracketNode,
} from '../treebank/bracket-tree.ts';
import type { Term, WrittenRule } from './notation.ts';

/** A tree or a fragment of one. A label with no children is open for substitution. */
export interface WordTree {
  label: string;
  children: (WordTree | string)[];
  /** Of the rule at this node. */
  probability?: number;
}

/** A fragment acts as the rule from its root to its leaves. */
export interface Fragment extends WrittenRule {
  tree: WordTree;
}

const MOST_FRAGMENTS = 20_000;

const withoutComments = (text: string) => text.replace(/^[ \t]*#.*/gm, '');

export const isCorpus = (text: string): boolean => withoutComments(text).trim().startsWith('(');

/** The same tree with numbered words. An open label has the word `site`. */
export function asBracketed(root: WordTree, site = '↓'): Bracketed {
  const forms: string[] = [];
  const leaf = (label: string, form: string) => ({ label, word: forms.push(form) - 1 });
  const convert = (node: WordTree | string): BracketNode => {
    if (typeof node === 'string') return leaf('', node);
    const [only = site, ...others] = node.children;
    if (typeof only === 'string' && others.length === 0) return leaf(node.label, only);
    return { label: node.label, children: node.children.map(convert) };
  };
  const top = convert(root);
  const tree = isPhrase(top) ? top : { label: top.label, children: [{ label: '', word: 0 }] };
  return { tree, forms };
}

function readCorpus(text: string): WordTree[] {
  const trees = parseBrackets(withoutComments(text).normalize('NFC')).map(({ tree, forms }) => {
    const convert = (node: BracketNode): WordTree | string => {
      if (isPhrase(node)) return { label: node.label || TOP, children: node.children.map(convert) };
      const form = isPreterminal(node) ? forms[node.word] : '';
      return node.label === '' ? form : { label: node.label, children: [form] };
    };
    return convert(pruned(tree)) as WordTree;
  });
  if (trees.every(({ label }) => label === trees[0].label)) return trees;
  return trees.map((tree) => (tree.label === TOP ? tree : { label: TOP, children: [tree] }));
}

function leavesOf(node: WordTree | string): Term[] {
  if (typeof node === 'string') return [{ text: node, isWord: true }];
  if (node.children.length === 0) return [{ text: node.label, isWord: false }];
  return node.children.flatMap(leavesOf);
}

/** Every fragment of a small corpus of brackets, with its relative frequency as in DOP1. */
export function readFragments(text: string): { start: string; rules: Fragment[] } {
  const trees = readCorpus(text);
  const found: WordTree[] = [];
  function visit({ label, children }: WordTree): WordTree[] {
    let rows: WordTree['children'][] = [[]];
    for (const child of children) {
      const ways =
        typeof child === 'string' ? [child] : [{ ...child, children: [] }, ...visit(child)];
      if (found.length + rows.length * ways.length > MOST_FRAGMENTS) {
        throw new UserError(
          `These trees have over ${MOST_FRAGMENTS.toLocaleString('en-US')} fragments, too many to list. Use fewer or smaller ones, or train the dop1 model on them.`,
        );
      }
      rows = rows.flatMap((row) => ways.map((way) => [...row, way]));
    }
    const own = rows.map((row) => ({ label, children: row }));
    found.push(...own);
    return own;
  }
  trees.forEach(visit);
  const rules = [...Map.groupBy(found, ({ label }) => label)].flatMap(([parent, own]) =>
    [...Map.groupBy(own, (tree) => JSON.stringify(tree)).values()].map((alike) => ({
      parent,
      children: leavesOf(alike[0]),
      probability: alike.length / own.length,
      tree: alike[0],
    })),
  );
  return { start: trees[0].label, rules };
}

/** The sum over all the derivations of one tree. */
export function probabilityOfTree(root: WordTree, fragments: Fragment[]): number {
  const known = new Map<WordTree, number>();
  const fit = (part: WordTree | string, node: WordTree | string): number => {
    if (typeof part === 'string' || typeof node === 'string') return Number(part === node);
    if (part.label !== node.label) return 0;
    if (part.children.length === 0) return whole(node);
    if (part.children.length !== node.children.length) return 0;
    return part.children.reduce((sum, child, at) => sum && sum * fit(child, node.children[at]), 1);
  };
  function whole(node: WordTree): number {
    const sum =
      known.get(node) ??
      fragments.reduce((total, { tree, probability }) => total + probability * fit(tree, node), 0);
    known.set(node, sum);
    return sum;
  }
  return whole(root);
}
