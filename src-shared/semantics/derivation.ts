import type { DerivationNode, ReductionStep, StoreEntry } from '../contract/readings.ts';
import { ruleText } from '../grammar/notation.ts';
import { termText } from './print.ts';
import { reduce } from './reduction.ts';
import { quantifiedIn, type Analysis, type Interpreter, type Stored } from './storage.ts';
import { tidied, type Term } from './term.ts';

/** A derivation that still has its terms, for writers that set them their own way. */
export interface Derivation {
  shown: DerivationNode;
  term: Term;
  store: Stored[];
  children: (Derivation | string)[];
}

const tidiedStore = (store: Stored[]): Stored[] =>
  store.map((it) => ({ ...it, quantifier: tidied(it.quantifier), nested: tidiedStore(it.nested) }));

const entriesOf = (store: Stored[]): StoreEntry[] =>
  store.map(({ variable, quantifier, nested }) => ({
    variable,
    quantifier: termText(quantifier),
    nested: entriesOf(nested),
  }));

/** ⟨z1; λP.…, ⟨z2; …⟩⟩ */
export function entryText({ variable, quantifier, nested }: StoreEntry): string {
  return `⟨${variable}; ${[quantifier, ...nested.map(entryText)].join(', ')}⟩`;
}

/** "NP", "NP, stored as z1" or "S, z1 retrieved". */
export function nodeTitle({ category, operation, detail }: DerivationNode): string {
  if (operation === 'rule') return category;
  return `${category}, ${operation === 'store' ? `stored as ${detail}` : `${detail} retrieved`}`;
}

function stepsTo(formula: string, unreduced: Term): ReductionStep[] {
  const { steps, result = formula } = reduce(unreduced);
  if (result === formula || steps.length === 0) return steps;
  return [...steps, { text: [result, '', ''], action: 'α: bound variables are renamed' }];
}

export function derivationOf(
  analysis: Analysis,
  interpreter: Interpreter,
  words: string[],
): Derivation {
  const { tree, operation, entry } = analysis;
  const below = analysis.below.map((it) => derivationOf(it, interpreter, words));
  const terms = below.map(({ term }) => term);
  const [term, store] = [tidied(analysis.term), tidiedStore(analysis.store)];
  const formula = termText(term);
  let next = 0;
  const children = entry
    ? below
    : tree.parts.map((part) => (typeof part === 'number' ? words[part] : below[next++]));
  let unreduced = term;
  if (!entry) unreduced = interpreter.combined(tree, terms);
  else if (operation === 'retrieve') unreduced = quantifiedIn(tidiedStore([entry])[0], terms[0]);
  const shown = {
    ...{ category: tree.rule.parent, operation, formula, store: entriesOf(store) },
    detail: entry?.variable ?? `${ruleText(tree.rule)} : ${termText(tree.rule.meaning)}`,
    words: words.slice(tree.start, tree.end).join(' '),
    steps: stepsTo(formula, unreduced),
    children: children.map((child) => (typeof child === 'string' ? child : child.shown)),
  };
  return { shown, term, store, children };
}

/** From the top down, with each node's depth. */
export function nodesOf(
  node: DerivationNode,
  depth = 0,
): { node: DerivationNode; depth: number }[] {
  const below = node.children.flatMap((it) =>
    typeof it === 'string' ? [] : nodesOf(it, depth + 1),
  );
  return [{ node, depth }, ...below];
}
