import { join } from 'node:path';
import { resolveOptions, type OptionValues } from '../../src-shared/options.ts';
import { Random } from '../../src-shared/random.ts';
import { informativeness } from '../../src-shared/scoring/informativeness.ts';
import { learnCorrections } from '../../src-main/models/corrections/corrected-parser.ts';
import { toSupervision, type Supervision } from '../../src-main/models/corrections/supervision.ts';
import { loadModel } from '../../src-main/models/load.ts';
import type { Parser } from '../../src-main/models/model.ts';
import { parsedUas, type GoldSentence } from '../../src-main/models/parse-whole.ts';
import { describeModel } from '../../src-main/models/registry.ts';
import { readTokenized } from './corpus.ts';

const DATA = join(import.meta.dirname, '../../../shared/data');
/** The usual protocol of dependency induction. */
export const LONGEST_SCORED = 40;

export const SUITES = {
  benchmark: ['en', 'es', 'eu', 'fr', 'it', 'ja', 'pl', 'pt'],
  ud: ['en', 'fr', 'it', 'ko', 'pt', 'sl', 'sv'],
};

export function treebankPath(treebank: string, split: string): string {
  return join(DATA, treebank, `${split}.${treebank.startsWith('brackets') ? 'ptb' : 'conllu'}.gz`);
}

export async function readSplit(treebank: string, split: string): Promise<GoldSentence[]> {
  return (await readTokenized(treebankPath(treebank, split))).filter(
    ({ tokens }) => tokens.length > 0,
  );
}

export const quietly = (seed: number) => ({
  random: new Random(seed),
  progress() {},
  plot() {},
  note() {},
  checkpoint() {},
});

/** Trains on the tokens alone. */
export async function trainOn(
  sentences: GoldSentence[],
  name: string,
  given: OptionValues,
  seed: number,
) {
  const { model } = await loadModel(name);
  const options = resolveOptions(describeModel(name).options, given);
  return model.train(
    sentences.map(({ tokens }) => tokens),
    options,
    quietly(seed),
  );
}

export function uasOf(parser: Parser, sentences: GoldSentence[]): number {
  const scored = sentences.filter(({ tokens }) => tokens.length <= LONGEST_SCORED);
  return parsedUas(parser, scored) ?? NaN;
}

/** Gold trees in the place of a user's corrections. */
export function asCorrections(sentences: GoldSentence[]): Supervision[] {
  return sentences.flatMap(
    (sentence) => (sentence.gold && toSupervision(sentence, { heads: sentence.gold })) ?? [],
  );
}

const POOL_SENTENCES = 3000;

/** The training sentences in a random order, and in the order in which Coppice would offer them. */
export function correctionOrders(parser: Parser, train: GoldSentence[], seed: number) {
  const random = new Random(seed).shuffled(train).slice(0, POOL_SENTENCES);
  const trees = parser.parse(random.map(({ tokens }) => tokens));
  const worth = new Map(
    random.map((sentence, k) => [sentence, informativeness(trees[k].confidences ?? [])]),
  );
  const offered = random.toSorted(
    (first, second) => Number(worth.get(second)) - Number(worth.get(first)),
  );
  return { random, offered };
}

export function afterCorrecting(parser: Parser, sentences: GoldSentence[], seed: number): Parser {
  return learnCorrections(parser, asCorrections(sentences), quietly(seed));
}
