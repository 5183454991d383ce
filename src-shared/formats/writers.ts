import { UserError } from '../errors.ts';
import { dependencyScene } from '../layout/dependency-scene.ts';
import { figureOf, USUAL_LOOK, type Figure, type Look } from '../layout/figure.ts';
import { estimateWidth, type Scene } from '../layout/scene.ts';
import { treeOf } from '../treebank/dependency-tree.ts';
import { punctuationMask } from '../treebank/punctuation.ts';
import type { Sentences } from '../treebank/sentence.ts';
import { counted, quoted } from '../wording.ts';
import { writeConllu } from './conllu.ts';
import { writeCsv, writeTsv } from './csv.ts';
import { writeJsonl } from './jsonl.ts';
import { svgOf } from './svg.ts';
import { writeTikzDependency } from './tikz-dependency.ts';

type Figures = AsyncIterable<Figure> | Iterable<Figure>;

interface Writer {
  /** The first is the usual one. */
  extensions: string[];
  write(sentences: Sentences): AsyncIterable<string>;
  /** A picture can also show confidences, and a comparison. */
  draw?(figures: Figures, look: Look): AsyncIterable<string>;
}

/** A picture's size stands at its start, so all its trees are held in memory. */
const MOST_SVG_SENTENCES = 5000;

async function* drawSvg(figures: Figures, look: Look) {
  const scenes: Scene[] = [];
  for await (const figure of figures) {
    if (scenes.push(dependencyScene(figure, look, estimateWidth)) > MOST_SVG_SENTENCES) {
      throw new UserError(
        `One picture holds at most ${counted(MOST_SVG_SENTENCES, 'sentence')}. Choose fewer.`,
      );
    }
  }
  yield svgOf(scenes);
}

function picture(extension: string, draw: Required<Writer>['draw']): Writer {
  async function* ownTrees(sentences: Sentences) {
    for await (const sentence of sentences) {
      yield figureOf(sentence, punctuationMask(sentence, {}), { name: '', tree: treeOf(sentence) });
    }
  }
  return {
    extensions: [extension],
    draw,
    write: (sentences) => draw(ownTrees(sentences), USUAL_LOOK),
  };
}

const writers = {
  conllu: { extensions: ['.conllu', '.conll', '.conllup', '.cupt', '.conllx'], write: writeConllu },
  csv: { extensions: ['.csv'], write: writeCsv },
  tsv: { extensions: ['.tsv'], write: writeTsv },
  jsonl: { extensions: ['.jsonl'], write: writeJsonl },
  svg: picture('.svg', drawSvg),
  tex: picture('.tex', writeTikzDependency),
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
  const endings = OUTPUT_FORMATS.map((known) => WRITERS[known].extensions[0]).join(', ');
  throw new UserError(`${quoted(fileName)} names no format. End it in ${endings}, or use --to.`);
}
