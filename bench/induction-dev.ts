// Unlabelled F1 of one model of brackets on dev files, for choosing its defaults:
// npm run bench -- bench/induction-dev.ts MODEL [--set KEY=VALUE]... [--train dev] [--seed N]
// With --treebank ud/fr, gold is the brackets that its dependencies imply.
import { parseArgs } from 'node:util';
import { resolveOptions } from '../src-shared/options.ts';
import { layerTreeOf } from '../src-shared/treebank/dependency-tree.ts';
import { asBrackets } from '../src-shared/treebank/implied-brackets.ts';
import { leafTagsOf } from '../src-shared/treebank/sentence-brackets.ts';
import { builtInMapping, ownTag } from '../src-shared/treebank/tags.ts';
import { tokenize } from '../src-shared/treebank/tokens.ts';
import { readFileSentences } from '../src-main/files/read.ts';
import { prepareBackend } from '../src-main/models/load.ts';
import type { BracketModel, BracketParser } from '../src-main/models/model.ts';
import { describeModel } from '../src-main/models/registry.ts';
import { bracketScore, type BracketedSentence } from '../src-main/models/spans/bracket-whole.ts';
import { evenSample } from '../src-main/models/training-set.ts';
import { quietly, treebankPath } from './support/treebanks.ts';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    treebank: { type: 'string', default: 'brackets/gum' },
    train: { type: 'string', default: 'train' },
    set: { type: 'string', multiple: true, default: [] },
    seed: { type: 'string', default: '1' },
    curve: { type: 'boolean', default: false },
  },
});

async function read(split: string): Promise<BracketedSentence[]> {
  const path = treebankPath(flags.treebank, split);
  const sentences = [];
  for await (const sentence of readFileSentences({ path, name: path })) sentences.push(sentence);
  const uses = Map.groupBy(
    sentences.flatMap(({ words }) => words),
    ownTag,
  );
  const mapping = builtInMapping([...uses].map(([tag, words]) => [tag, words.length]));
  return sentences.flatMap((sentence) => {
    const [read, tags] = [tokenize(sentence, mapping), leafTagsOf(sentence)];
    const gold = asBrackets(layerTreeOf(sentence), tags);
    return gold && read.tokens.length > 0 ? { ...read, tags, gold } : [];
  });
}

function report(parser: BracketParser, sentences: BracketedSentence[]): string {
  const score = bracketScore(parser, sentences);
  return `${score?.f1.toFixed(1)} (right branching ${score?.baselines['right-branching'].toFixed(1)})`;
}

const description = describeModel(positionals[0]);
const given = Object.fromEntries(flags.set.map((setting) => setting.split('=')));
const dev = await read('dev');
const corpus = (flags.train === 'dev' ? dev : await read(flags.train)).map(({ tokens }) => tokens);
await prepareBackend(description.name);
const model = (await description.load()) as BracketModel;
const started = process.cpuUsage();
const parser = model.train(corpus, resolveOptions(description.options, given), {
  ...quietly(Number(flags.seed)),
  plot({ phase, epoch, values }, current) {
    if (!flags.curve || !current) return;
    const f1 = report(current as BracketParser, evenSample(dev, 0.15));
    console.log(phase, epoch, f1, JSON.stringify(values));
  },
});
const seconds = (process.cpuUsage(started).user / 1e6).toFixed(1);
const short = dev.filter(({ tokens }) => tokens.length <= 10);
console.log(`At most 10 words ${report(parser, short)}, all ${report(parser, dev)}, ${seconds} s`);
