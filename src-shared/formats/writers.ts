import { UserError } from '../errors.ts';
import { bracketFigureOf, type BracketFigure } from '../layout/bracket-figure.ts';
import { bracketScene } from '../layout/bracket-scene.ts';
import { dependencyScene } from '../layout/dependency-scene.ts';
import { figureOf, USUAL_LOOK, type Figure, type Look } from '../layout/figure.ts';
import { estimateWidth, type Scene } from '../layout/scene.ts';
import { bracketLayerTree, layerTreeOf } from '../treebank/dependency-tree.ts';
import { punctuationMask } from '../treebank/punctuation.ts';
import { bracketsOf } from '../treebank/sentence-brackets.ts';
import type { Sentences } from '../treebank/sentence.ts';
import { counted, quoted } from '../wording.ts';
import { writeBrackets } from './brackets.ts';
import { writeConllu } from './conllu.ts';
import { writeCsv, writeTsv } from './csv.ts';
import { writeForest } from './forest.ts';
import { writeJsonl } from './jsonl.ts';
import { svgOf } from './svg.ts';
import { writeTikzDependency } from './tikz-dependency.ts';

type AnyFigure = Figure | BracketFigure;
type Figures = AsyncIterable<AnyFigure> | Iterable<AnyFigure>;

interface Writer {
  /** The first is the usual one. */
  extensions: string[];
  write(sentences: Sentences): AsyncIterable<string>;
  /** A picture can also show confidences, and a comparison. */
  draw?(figures: Figures, look: Look): AsyncIterable<string>;
  /** It draws even dependencies as the brackets that they imply. */
  needsBrackets?: boolean;
  keepsComments?: boolean;
}

/** A picture's size stands at its start, so all its trees are held in memory. */
const MOST_SVG_SENTENCES = 5000;

async function* drawSvg(figures: Figures, look: Look) {
  const scenes: Scene[] = [];
  for await (const figure of figures) {
    const scene =
      'trees' in figure
        ? bracketScene(figure, look, estimateWidth)
        : dependencyScene(figure, look, estimateWidth);
    if (scenes.push(scene) > MOST_SVG_SENTENCES) {
      throw new UserError(
        `One picture holds at most ${counted(MOST_SVG_SENTENCES, 'sentence')}. Choose fewer.`,
      );
    }
  }
  yield svgOf(scenes);
}

/** The figures of one file are all of one kind, which decides the package. */
async function* drawTex(figures: Figures, look: Look) {
  const rest = (async function* () {
    yield* figures;
  })();
  const { value: first } = await rest.next();
  async function* all<Kind>() {
    if (first) yield first as Kind;
    yield* rest as AsyncIterable<Kind>;
  }
  yield* first && 'trees' in first
    ? writeForest(all(), look)
    : writeTikzDependency(all<Figure>(), look);
}

function picture(extension: string, draw: Required<Writer>['draw'], needsBrackets = false): Writer {
  async function* ownTrees(sentences: Sentences) {
    let showsBrackets: boolean | undefined;
    for await (const sentence of sentences) {
      const own = needsBrackets && bracketsOf(sentence);
      const tree = own ? bracketLayerTree(own, sentence.words.length) : layerTreeOf(sentence);
      const mask = punctuationMask(sentence, {});
      showsBrackets ??= needsBrackets || tree?.brackets !== undefined;
      yield showsBrackets
        ? bracketFigureOf(sentence, mask, 'induction', { name: '', tree })
        : figureOf(sentence, mask, { name: '', tree });
    }
  }
  return {
    extensions: [extension],
    draw,
    needsBrackets,
    write: (sentences) => draw(ownTrees(sentences), USUAL_LOOK),
  };
}

const writers = {
  conllu: {
    extensions: ['.conllu', '.conll', '.conllup', '.cupt', '.conllx'],
    write: writeConllu,
    keepsComments: true,
  },
  brackets: {
    extensions: ['.mrg', '.ptb', '.penn', '.tree', '.trees', '.brackets'],
    write: writeBrackets,
  },
  csv: { extensions: ['.csv'], write: writeCsv, keepsComments: true },
  tsv: { extensions: ['.tsv'], write: writeTsv, keepsComments: true },
  jsonl: { extensions: ['.jsonl'], write: writeJsonl, keepsComments: true },
  svg: picture('.svg', drawSvg),
  tex: picture('.tex', drawTex),
  forest: picture('.tex', drawTex, true),
};

export type OutputFormat = keyof typeof writers;
export const WRITERS: Record<OutputFormat, Writer> = writers;
export const OUTPUT_FORMATS = Object.keys(WRITERS) as OutputFormat[];

export function outputFormatOf(fileName: string): OutputFormat {
  const name = fileName.toLowerCase().replace(/\.gz$/, '');
  const format = OUTPUT_FORMATS.find((candidate) =>
    WRITERS[candidate].extensions.some((extension) => name.endsWith(extension)),
  );
  if (format) return format;
  const endings = [...new Set(OUTPUT_FORMATS.map((known) => WRITERS[known].extensions[0]))].join(
    ', ',
  );
  throw new UserError(`${quoted(fileName)} names no format. End it in ${endings}, or use --to.`);
}
