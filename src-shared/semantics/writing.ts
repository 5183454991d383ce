// Readings and their derivations as plain text and as LaTeX.
import type { DerivationNode, Readings, Reduction } from '../contract/readings.ts';
import { TEX_CLOSING, texOpening, texText } from '../formats/tex.ts';
import { counted } from '../wording.ts';
import { entryText, nodesOf, nodeTitle, type Derivation } from './derivation.ts';
import { termTex } from './print.ts';
import type { Interpretation } from './readings.ts';
import type { Stored } from './storage.ts';
import { named } from './term.ts';

export function reductionText({ steps, result }: Reduction): string {
  const lines = steps.flatMap(({ text, action }) => [text.join(''), `    ${action}`]);
  return [...lines, ...(result === undefined ? [] : [result])].join('\n');
}

export function readingsTitle({ readings, parses }: Pick<Readings, 'readings' | 'parses'>): string {
  return `${counted(readings.length, 'reading')}${parses > 1 ? ` of ${counted(parses, 'parse')}` : ''}`;
}

function derivationText(top: DerivationNode): string[] {
  return nodesOf(top).flatMap(({ node, depth }) =>
    [
      `${nodeTitle(node)} “${node.words}”: ${node.formula}`,
      ...node.store.map((entry) => `| store ${entryText(entry)}`),
    ].map((line) => '  '.repeat(depth) + line),
  );
}

/** `derived` lists the readings whose derivations follow. */
export function readingsText(found: Interpretation, derived: number[]): string {
  return [
    `${found.words.join(' ').replace(/ ([,.;])/g, '$1')}: ${readingsTitle(found)}`,
    ...found.readings.flatMap(({ formula, scope }, at) => [
      `${at + 1}. ${formula}`,
      ...(scope ? [`   ${scope}`] : []),
    ]),
    ...derived.flatMap((at) => [
      `\nDerivation of reading ${at + 1}`,
      ...derivationText(found.derivation(at).shown),
    ]),
  ].join('\n');
}

const LINES_A_PAGE = 20;
/** A tree of more words might be wider than TeX can reckon, so it is set as an outline. */
const MOST_TREE_WORDS = 20;
const MOST_TREE_DEPTH = 24;
const DEEPEST_INDENT = 20;

const PREAMBLE = [
  '\\usepackage{forest}',
  '\\usepackage{varwidth}',
  '\\newenvironment{sheet}{\\begin{minipage}{17cm}\\raggedright\\parskip=5pt}{\\end{minipage}}',
  '\\standaloneenv{sheet}',
  '\\newcommand{\\logicalform}[1]{\\begin{varwidth}{6.5cm}\\centering\\small #1\\end{varwidth}}',
];

function entryTex({ variable, quantifier, nested }: Stored): string {
  const inside = [termTex(quantifier), ...nested.map(entryTex)].join(',\\allowbreak ');
  return `\\langle ${termTex(named(variable))};\\ ${inside}\\rangle`;
}

const nodeLines = ({ shown, term, store }: Derivation) => [
  `\\textbf${texText(nodeTitle(shown))}`,
  `$${termTex(term)}$`,
  ...store.map((entry) => `$${entryTex(entry)}$`),
];

function forestOf(node: Derivation | string, indent: string): string {
  if (typeof node === 'string') return `${indent}[{\\textit${texText(node)}}]`;
  const children = node.children.map((child) => forestOf(child, `${indent}  `));
  return `${indent}[{\\logicalform{${nodeLines(node).join('\\endgraf ')}}}\n${children.join('\n')}]`;
}

function outlineOf(node: Derivation | string, depth: number): string[] {
  if (typeof node === 'string') return [];
  const [title, ...rest] = nodeLines(node);
  const head = `\\leftskip=${Math.min(depth, DEEPEST_INDENT)}em ${title} \\textit${texText(node.shown.words)}`;
  return [
    [head, ...rest].join('\\\\\n'),
    ...node.children.flatMap((it) => outlineOf(it, depth + 1)),
  ];
}

function sheets(paragraphs: string[]): string[] {
  const pages = Map.groupBy(paragraphs, (_, at) => Math.floor(at / LINES_A_PAGE));
  return [...pages.values()].map((page) => `\\begin{sheet}\n${page.join('\n\n')}\n\\end{sheet}\n`);
}

/** A whole document: the readings, then a page for each derivation. */
export function readingsTex(found: Interpretation, derived: number[]): string {
  const derivations = derived.flatMap((at) => {
    const top = found.derivation(at);
    const title = `Reading ${at + 1}`;
    const isDeep = nodesOf(top.shown).some(({ depth }) => depth > MOST_TREE_DEPTH);
    if (isDeep || found.words.length > MOST_TREE_WORDS)
      return sheets([title, ...outlineOf(top, 0)]);
    const options =
      'for tree={s sep=8pt, inner sep=2pt, parent anchor=south, child anchor=north, anchor=north}';
    return `\\begin{forest} ${options}\n[{${title}}, for children={no edge}\n${forestOf(top, '  ')}]\n\\end{forest}\n`;
  });
  return [
    texOpening('forest', PREAMBLE),
    ...sheets([
      `\\itshape ${found.words.map(texText).join(' ')}\\upshape`,
      ...found.terms.map((term, at) => `\\hangindent=2em ${at + 1}. $${termTex(term)}$`),
    ]),
    ...derivations,
    TEX_CLOSING,
  ].join('');
}
