import { UserError } from '../errors.ts';
import { MARKS, type BracketFigure, type Mark } from '../layout/bracket-figure.ts';
import { bracketScene } from '../layout/bracket-scene.ts';
import { showsDistances, type DistanceBar } from '../layout/distance-bars.ts';
import type { Look } from '../layout/figure.ts';
import { PALETTES } from '../layout/palette.ts';
import { estimateWidth } from '../layout/scene.ts';
import { isPhrase, isPreterminal, type BracketNode } from '../treebank/bracket-tree.ts';
import { BLANK, sentenceText } from '../treebank/sentence.ts';
import { isRightToLeft } from '../treebank/surface.ts';
import { quoted } from '../wording.ts';
import { TEX_CLOSING, texOpening, texText } from './tex.ts';

/** In the screen's pixels. The package's arithmetic overflows well before TeX's 16,383 pt. */
const LARGEST_SCENE = 8000;

const STYLES: Partial<Record<Mark, { sign: string; line: string }>> = {
  matching: { sign: '', line: 'solid' },
  missing: { sign: '', line: 'densely dashed' },
  crossing: { sign: '$\\times$\\,', line: 'very thick' },
  extra: { sign: '$+$\\,', line: 'densely dotted, thick' },
  relabelled: { sign: '$\\sim$\\,', line: 'densely dotted, thick' },
};

const PREAMBLE = [
  '\\usepackage[linguistics]{forest}',
  ...Object.entries(STYLES).flatMap(([mark, { line }]) => [
    `\\definecolor{${mark}}{HTML}{${PALETTES.light[MARKS[mark as Mark].tone].slice(1).toUpperCase()}}`,
    `\\forestset{${mark}/.style={text=${mark}, for children={edge={draw=${mark}, ${line}}}}}`,
  ]),
];

/** In points. */
const TALLEST_BAR = 24;

/** Midway between two leaves and below their line, so that it meets no branch. */
function barOf({ word, share, text }: DistanceBar, isMirrored: boolean): string {
  const [left, right] = isMirrored ? [word, word - 1] : [word - 1, word];
  const foot = `($(w${left}.base east)!.5!(w${right}.base west) - (0, ${TALLEST_BAR + 4}pt)$)`;
  const value = `node[below, black, font=\\tiny, inner sep=1pt] {$${text.replace('−', '-')}$}`;
  return `\\draw[line width=3pt, gray] ${foot} ${value} -- ++(0, ${(share * TALLEST_BAR).toFixed(1)}pt);\n`;
}

function environment({ sentence, trees }: BracketFigure, layer: number, look: Look): string {
  const { name, tree, marks, distances } = trees[layer];
  const bars = (showsDistances(trees[0].distances, look.distances) && distances?.bars) || [];
  let phrases = 0;
  function lines(node: BracketNode, indent: string): string {
    if (!isPhrase(node)) {
      const text = isPreterminal(node) ? sentence.words[node.word].form : node.trace;
      const leafName =
        bars.length > 0 && isPreterminal(node)
          ? `, name=w${node.word + 1}, minimum width=12pt`
          : '';
      const leaf = `[{${texText(text)}}, tier=words${leafName}]`;
      const hasTag = isPreterminal(node) && node.label !== '' && node.label !== BLANK;
      return indent + (hasTag ? `[{${texText(node.label)}} ${leaf}]` : leaf);
    }
    const mark = marks[phrases++];
    const style = STYLES[mark];
    const caption =
      node === tree && trees.length > 1
        ? `, tikz={\\node[above, font=\\scriptsize] at (.north) {${texText(name)}};}`
        : '';
    const head = `{${style?.sign ?? ''}${texText(node.label)}}${style ? `, ${mark}` : ''}${caption}`;
    const children = node.children.map((child) => lines(child, `${indent}  `));
    return `${indent}[${head}\n${children.join('\n')}]`;
  }
  const words = sentence.words.map((_, word) => ({ label: '', word }));
  const options = [
    's sep=5pt',
    'inner sep=1pt',
    ...(isRightToLeft(sentence) ? ['reversed=true'] : []),
    ...(tree ? [] : ['no edge']),
  ];
  const body = lines(tree ?? { label: '', children: words }, '  ');
  const drawn = bars.map((bar) => barOf(bar, isRightToLeft(sentence))).join('');
  return `\\begin{forest} for tree={${options.join(', ')}}\n${body}\n${drawn}\\end{forest}\n`;
}

/** A whole document, with one page for each tree. */
export async function* writeForest(figures: AsyncIterable<BracketFigure>, look: Look) {
  yield texOpening('forest', PREAMBLE);
  for await (const figure of figures) {
    const { width, height } = bracketScene(figure, { arrangement: 'stacked' }, estimateWidth);
    if (Math.max(width, height) > LARGEST_SCENE) {
      throw new UserError(
        `${quoted(sentenceText(figure.sentence))} is larger than TeX can set. Export it as SVG.`,
      );
    }
    for (const layer of figure.trees.keys()) yield environment(figure, layer, look);
  }
  yield TEX_CLOSING;
}
