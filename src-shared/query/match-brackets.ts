// Search by label and dominance, in the part of Tregex's syntax that docs/brackets.md describes.
import { UserError } from '../errors.ts';
import { bracketsIn } from '../treebank/bracket-columns.ts';
import { bareLabel, isPhrase, isPreterminal, type BracketNode } from '../treebank/bracket-tree.ts';
import type { Columns } from '../treebank/columns.ts';
import { BLANK } from '../treebank/sentence.ts';
import { quoted } from '../wording.ts';
import type { Matcher } from './matcher.ts';
import { Scanner } from './scanner.ts';

/** A phrase, a tag, or a word or trace under its tag. */
interface Item {
  label: string;
  start: number;
  end: number;
  parent?: Item;
  children: Item[];
}

type Test = (item: Item) => boolean;
type Relation = (item: Item, holds: Test) => boolean;

const below: Relation = ({ children }, holds) =>
  children.some((child) => holds(child) || below(child, holds));
const above: Relation = ({ parent }, holds) =>
  parent !== undefined && (holds(parent) || above(parent, holds));
const sisters = (item: Item) => item.parent?.children ?? [item];
const sisterAt =
  (offset: number): Relation =>
  (item, holds) => {
    const sister = sisters(item)[sisters(item).indexOf(item) + offset];
    return sister !== undefined && holds(sister);
  };

/** The longer symbols come first. */
const RELATIONS: Record<string, Relation> = {
  '<<': below,
  '>>': above,
  '<,': ({ children }, holds) => children.length > 0 && holds(children[0]),
  '<-': ({ children }, holds) => children.length > 0 && holds(children[children.length - 1]),
  '<:': ({ children }, holds) => children.length === 1 && holds(children[0]),
  '$+': sisterAt(1),
  '$-': sisterAt(-1),
  '<': ({ children }, holds) => children.some(holds),
  '>': ({ parent }, holds) => parent !== undefined && holds(parent),
  $: (item, holds) => sisters(item).some((other) => other !== item && holds(other)),
};

const NAME = /[^\s()<>!|"/$][^\s()<>!|"]*/y;
const DEEPEST_PATTERN = 50;

/** `NP` also finds `NP-SBJ-1`, and `NP-SBJ` finds `NP-SBJ-1`. A word must be whole. */
function labelTest(scanner: Scanner): Test {
  const isNegated = scanner.take('!');
  const choices: Test[] = [];
  do {
    if (scanner.peek(/["“„/]/y)) {
      const holds = scanner.value();
      choices.push(({ label }) => holds(label));
      continue;
    }
    const name = scanner.need(NAME, 'a label, a word or __').normalize();
    choices.push(
      ({ label, children }) =>
        name === '__' ||
        label === name ||
        (children.length > 0 && label.startsWith(name) && '-='.includes(label[name.length])),
    );
  } while (scanner.take('|'));
  return (item) => choices.some((holds) => holds(item)) !== isNegated;
}

function operand(scanner: Scanner, depth: number): Test {
  if (!scanner.take('(')) return labelTest(scanner);
  if (depth === DEEPEST_PATTERN) scanner.fail('the brackets are nested too deeply');
  const inner = pattern(scanner, depth + 1);
  scanner.needSymbol(')', 'a relation such as <, or )');
  return inner;
}

/** As in Tregex, every relation of a row speaks of the row's first node. */
function pattern(scanner: Scanner, depth = 0): Test {
  const tests = [operand(scanner, depth)];
  while (scanner.peek(/!?\s*[<>$]/y)) {
    const isNegated = scanner.take('!');
    const relation =
      RELATIONS[Object.keys(RELATIONS).find((symbol) => scanner.take(symbol)) ?? '<'];
    const other = operand(scanner, depth);
    tests.push((item) => relation(item, other) !== isNegated);
  }
  return (item) => tests.every((test) => test(item));
}

/** One with a relation in it, or a label in capitals, as opposed to plain words or a Grew request. */
export function isTreePattern(query: string): boolean {
  if (/^\s*(pattern|global|with|without)\s*\{|->|-\[/.test(query)) return false;
  return /[<>]|\s!?\$[+-]?\s+[^\d\s]|^\s*(\(.+\)|\/.+\/|\p{Lu}[\p{Lu}\d$|=-]*)\s*$/u.test(query);
}

export const BRACKET_KEYS = ['label', 'rule', 'parent', 'words'] as const;

export function parseTreePattern(query: string): Test {
  const scanner = new Scanner(query, false);
  const test = pattern(scanner);
  if (!scanner.isAtEnd) scanner.fail('expected a relation: <, <<, >, >> or $');
  return test;
}

export function bracketMatcher(query: string, columns: Columns): Matcher {
  const test = parseTreePattern(query);
  const trees = bracketsIn(columns);
  const [starts, forms] = [columns('start').ids, columns('form')];
  const normalForms = forms.strings.map((form) => form.normalize());
  const formAt = (sentence: number, word: number) =>
    normalForms[forms.ids[starts[sentence] + word]];

  function itemsOf(sentence: number): Item[] {
    const items: Item[] = [];
    let words = 0;
    function add(label: string, parent?: Item): Item {
      const item = { label, start: words, end: words, parent, children: [] };
      parent?.children.push(item);
      items.push(item);
      return item;
    }
    function visit(node: BracketNode, parent?: Item): void {
      const item = isPhrase(node) || node.label ? add(node.label, parent) : parent;
      if (isPhrase(node)) for (const child of node.children) visit(child, item);
      else if (isPreterminal(node)) add(formAt(sentence, words), item).end = ++words;
      else add(node.trace, item);
      if (item) item.end = words;
    }
    const tree = trees(sentence);
    if (tree) visit(tree);
    return items;
  }

  let current: { sentence: number; item: Item };
  const positionsOf = ({ start, end }: Item) =>
    Array.from({ length: end - start }, (_, index) => start + index + 1);
  const keys: Record<(typeof BRACKET_KEYS)[number], (item: Item) => string> = {
    label: ({ label }) => label,
    rule: ({ label, children }) =>
      `${bareLabel(label)} → ${children.map((child) => bareLabel(child.label)).join(' ')}`,
    parent: ({ parent }) => (parent && bareLabel(parent.label)) || BLANK,
    words: (item) =>
      positionsOf(item)
        .map((word) => formAt(current.sentence, word - 1))
        .join(' ') || BLANK,
  };
  return {
    nodes: [],
    each(sentence, visit) {
      for (const item of itemsOf(sentence)) {
        if (!test(item)) continue;
        current = { sentence, item };
        visit(positionsOf(item));
      }
    },
    keyReader(given) {
      const key = BRACKET_KEYS.find((known) => known === given.trim());
      if (key) return () => keys[key](current.item);
      const choices = BRACKET_KEYS.join(', ');
      throw new UserError(
        `Phrases cannot be grouped by ${quoted(given)}. Choose from: ${choices}.`,
      );
    },
  };
}
