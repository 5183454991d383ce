import { UserError } from '../errors.ts';
import { arcSpacing, LEVEL_HEIGHT, placeArcs, type PlacedArc } from '../layout/arcs.ts';
import type { Figure, Look } from '../layout/figure.ts';
import { PALETTES } from '../layout/palette.ts';
import { estimateWidth, type Tone } from '../layout/scene.ts';
import { spaceWords, wordLines } from '../layout/words.ts';
import { ROOT, sentenceText } from '../treebank/sentence.ts';
import { isRightToLeft } from '../treebank/surface.ts';
import { quoted } from '../wording.ts';
import { TEX_CLOSING, texOpening, texText } from './tex.ts';

/** A word is set in 10 pt where the screen has 16 pixels. */
const POINTS_PER_PIXEL = 10 / 16;
/** TeX has no length above 16,383 pt. */
const WIDEST_POINTS = 16_000;

const LINES: Partial<Record<Tone, string>> = {
  wrong: 'very thick',
  reversed: 'densely dotted, thick',
  missing: 'densely dashed',
};
const SIZES = { word: '', gloss: '\\footnotesize', tag: '\\scriptsize', token: '' };

const PREAMBLE = [
  '\\usepackage{tikz-dependency}',
  ...(Object.keys(LINES) as Tone[]).flatMap((tone) => [
    `\\definecolor{${tone}}{HTML}{${PALETTES.light[tone].slice(1).toUpperCase()}}`,
    `\\depstyle{${tone} arc}{edge style={draw=${tone}, ${LINES[tone]}}, label style={text=${tone}}}`,
  ]),
];
const OPTIONS =
  'edge slant=0pt, edge horizontal padding=0pt, label style={draw=none, inner sep=1pt}';

const points = (pixels: number) => `${(pixels * POINTS_PER_PIXEL).toFixed(1)}pt`;

/** `sides` names the layer above the words and, if there is one, the layer below. */
function environment({ sentence, layers }: Figure, sides: number[]): string {
  const { length } = sentence.words;
  // A confidence would crowd a printed figure, so only labels are set.
  const trees = layers.map(({ arcs }) =>
    placeArcs(
      arcs.map((arc) => ({ ...arc, confidence: null })),
      length,
    ),
  );
  const spacings = trees.map((arcs) => arcSpacing(arcs, estimateWidth));
  const { centres, textWidths } = spaceWords(sentence, spacings, estimateWidth);
  if (centres[length - 1] * POINTS_PER_PIXEL > WIDEST_POINTS) {
    throw new UserError(
      `${quoted(sentenceText(sentence))} is wider than TeX can set. Export it as SVG.`,
    );
  }
  const sign = isRightToLeft(sentence) ? -1 : 1;
  const order = sign < 0 ? [...centres.keys()].reverse() : [...centres.keys()];
  const columnOf = (word: number) => order.indexOf(word - 1) + 1;
  const gapBefore = (column: number) => {
    const [left, right] = [order[column - 1], order[column]];
    return Math.abs(centres[right] - centres[left]) - (textWidths[left] + textWidths[right]) / 2;
  };

  const lines = wordLines(sentence);
  const rows = lines.map(({ role, texts }, row) => {
    const cells = order.map((index, column) => {
      const separator =
        column === 0 ? '' : row === 0 ? ` \\&[${points(gapBefore(column))}] ` : ' \\& ';
      return `${separator}{${SIZES[role]}\\strut${texText(texts[index])}}`;
    });
    return `    ${cells.join('')} \\\\`;
  });
  const xOf = ({ word, offset }: PlacedArc['wordLeg']) => sign * (centres[word - 1] + offset);
  const edge = ({ arc, level, headLeg, wordLeg, opening }: PlacedArc, isBelow: boolean) => {
    const isRoot = arc.head === ROOT;
    const offCentre = (xOf(opening[0]) + xOf(opening[1]) - xOf(headLeg) - xOf(wordLeg)) / 2;
    const isMoved = arc.label !== '' && Math.abs(offCentre) > 1;
    const style = LINES[arc.tone] ? `${arc.tone} arc` : '';
    const options = [
      isBelow && 'edge below',
      style,
      (isMoved || (!arc.label && !isRoot)) && 'hide label',
      // The package sets a root four units away, and below the words it heeds no other height.
      isRoot
        ? `edge unit distance=${points(((level + 1) * LEVEL_HEIGHT) / 4)}`
        : `edge height=${points(level * LEVEL_HEIGHT)}`,
      !isRoot && `edge start x offset=${points(sign * headLeg.offset)}`,
      !isRoot && `edge end x offset=${points(sign * wordLeg.offset)}`,
    ].filter(Boolean);
    const ends = `${isRoot ? '' : `{${columnOf(arc.head)}}`}{${columnOf(arc.word)}}`;
    const label = texText(arc.label || (isRoot ? 'root' : ''));
    const drawn = `  \\${isRoot ? 'deproot' : 'depedge'}[${options.join(', ')}]${ends}{${label}}`;
    if (!isMoved) return drawn;
    // The package applies a label's style several times, so a shift cannot be part of it.
    const node = `\\node[/depgraph/.cd, ${style}, reserved/label style]`;
    return `${drawn}\n  \\storelabelnode\\middleofarc ${node} at ([xshift=${points(offCentre)}]\\middleofarc) {${label}};`;
  };
  const caption = (layer: number, isBelow: boolean) =>
    `  \\node[font=\\scriptsize, anchor=${isBelow ? 'north' : 'south'} east] at` +
    ` (\\matrixref.${isBelow ? 'south' : 'north'} west) {${texText(layers[layer].name)}};`;

  return [
    `\\begin{dependency}[${OPTIONS}]`,
    '  \\begin{deptext}',
    ...rows,
    '  \\end{deptext}',
    ...sides.flatMap((layer, side) => [
      ...trees[layer].toSorted((a, b) => a.arc.word - b.arc.word).map((arc) => edge(arc, side > 0)),
      ...(layers.length > 1 ? [caption(layer, side > 0)] : []),
    ]),
    '\\end{dependency}\n',
  ].join('\n');
}

/** A whole document, with one page for each row of words. The package draws arcs only. */
export async function* writeTikzDependency(
  figures: AsyncIterable<Figure> | Iterable<Figure>,
  look: Look,
) {
  yield texOpening('dependency', PREAMBLE);
  for await (const figure of figures) {
    const layers = [...figure.layers.keys()];
    if (look.arrangement === 'overlaid') yield environment(figure, layers);
    else for (const layer of layers) yield environment(figure, [layer]);
  }
  yield TEX_CLOSING;
}
