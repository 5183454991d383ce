import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseBrackets } from '../../src-shared/formats/bracket-notation.ts';
import { resolveOptions, type OptionValues } from '../../src-shared/options.ts';
import {
  normalised,
  preterminalsOf,
  type BracketTree,
} from '../../src-shared/treebank/bracket-tree.ts';
import { dopModels } from '../../src-main/models/dop/description.ts';
import type { SupervisedModel, TaggedWord } from '../../src-main/models/model.ts';
import { pcfg } from '../../src-main/models/pcfg/description.ts';
import { quietly } from './treebanks.ts';

const GUM = join(import.meta.dirname, '../../../shared/data/brackets/gum');

export interface GoldBrackets {
  words: TaggedWord[];
  tree: BracketTree;
}

const treesIn = (text: string): GoldBrackets[] =>
  parseBrackets(text).map(({ tree, forms }) => ({
    words: preterminalsOf(tree).map(({ label, word }) => ({ form: forms[word], tag: label })),
    tree: normalised(tree),
  }));

export const readGum = (split: string): GoldBrackets[] =>
  treesIn(gunzipSync(readFileSync(join(GUM, `${split}.ptb.gz`))).toString());

/** NLTK's sample of the Penn Treebank, with the last tenth of its sentences held out. */
export function readWsj(nltkData: string): Record<'train' | 'test', GoldBrackets[]> {
  const folder = join(nltkData, 'corpora/treebank/combined');
  const names = readdirSync(folder).filter((name) => name.endsWith('.mrg'));
  const all = names.sort().flatMap((name) => treesIn(readFileSync(join(folder, name), 'utf8')));
  const cut = Math.floor(0.9 * all.length);
  return { train: all.slice(0, cut), test: all.slice(cut) };
}

export async function trainSupervised(train: GoldBrackets[], name: string, given: OptionValues) {
  const description = [pcfg, ...dopModels].find((model) => model.name === name);
  if (!description) throw new Error(`${name} is no supervised model.`);
  return ((await description.load()) as SupervisedModel).train(
    train.map(({ words }) => words),
    resolveOptions(description.options, given),
    quietly(1),
    { trees: train.map(({ tree }) => tree) },
  );
}
