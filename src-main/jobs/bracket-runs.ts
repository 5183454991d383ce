// Training and parsing with models of brackets.
import type { CorpusPart } from '../../src-shared/contract/call.ts';
import type { RunInfo } from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
import { wordsKey } from '../../src-shared/scoring/same-words.ts';
import {
  hasWrapper,
  normalised,
  type BracketTree,
} from '../../src-shared/treebank/bracket-tree.ts';
import { bracketLayerTree, type LayerTree } from '../../src-shared/treebank/dependency-tree.ts';
import { bracketsOf, leafTagsOf } from '../../src-shared/treebank/sentence-brackets.ts';
import type { Sentence } from '../../src-shared/treebank/sentence.ts';
import type { TagMapping } from '../../src-shared/treebank/tags.ts';
import { tokenize } from '../../src-shared/treebank/tokens.ts';
import { counted } from '../../src-shared/wording.ts';
import { prepareBackend } from '../models/load.ts';
import type { BracketParser, Snapshot, TaggedWord, TrainingContext } from '../models/model.ts';
import { describeModel } from '../models/registry.ts';
import { bracketWhole } from '../models/spans/bracket-whole.ts';
import { findCorpus, getCorpus } from '../store/corpora.ts';
import { sentencePages } from '../store/sentences.ts';
import type { Workspace } from '../store/workspace.ts';
import { corpusTokens } from './corpus-tokens.ts';
import { startingTrees } from './starting-trees.ts';
import type { TaskContext } from './task.ts';

/** A trained model of either supervision, as a job uses it. */
export interface SentenceBracketer extends Omit<BracketParser, 'parse'> {
  /** A tree for every sentence, punctuation included. */
  bracket(sentences: Sentence[], mapping: TagMapping): LayerTree[];
}

function taggedWords(sentence: Sentence): TaggedWord[] {
  const tags = leafTagsOf(sentence);
  return sentence.words.map(({ form }, index) => ({ form: form.normalize(), tag: tags[index] }));
}

/** EVALB counts a top node by its name, so a parse takes the name that its corpus uses. */
function withTopOf(sentence: Sentence, tree: BracketTree): BracketTree {
  const own = bracketsOf(sentence);
  return own && hasWrapper(own) ? { ...tree, label: own.label } : tree;
}

function bracketer(
  parser: Omit<BracketParser, 'parse'>,
  parse: (sentences: Sentence[], mapping: TagMapping) => BracketTree[],
): SentenceBracketer {
  return {
    save: () => parser.save(),
    takeFallbacks: () => parser.takeFallbacks?.() ?? {},
    bracket: (sentences, mapping) =>
      parse(sentences, mapping).map((tree, index) =>
        bracketLayerTree(tree, sentences[index].words.length),
      ),
  };
}

const supervised = (parser: BracketParser<TaggedWord>) =>
  bracketer(parser, (sentences) =>
    parser.parse(sentences.map(taggedWords)).map((tree, at) => withTopOf(sentences[at], tree)),
  );

const unsupervised = (parser: BracketParser) =>
  bracketer(parser, (sentences, mapping) =>
    bracketWhole(
      parser,
      sentences.map((sentence) => ({ ...tokenize(sentence, mapping), tags: leafTagsOf(sentence) })),
    ),
  );

function readTreebank({ workspace, progress }: TaskContext, part: CorpusPart) {
  const [sentences, trees]: [TaggedWord[][], BracketTree[]] = [[], []];
  let without = 0;
  for (const page of sentencePages(workspace, part)) {
    progress('Reading the treebank', 0);
    for (const { sentence } of page) {
      const tree = bracketsOf(sentence);
      if (tree) sentences[trees.push(normalised(tree)) - 1] = taggedWords(sentence);
      else without++;
    }
  }
  return { sentences, trees, without };
}

async function modelOf(name: string) {
  const description = describeModel(name);
  await prepareBackend(name);
  if (description.trees !== 'bracket') throw new Error(`${name} makes no brackets.`);
  return description;
}

export async function trainBracketer(
  task: TaskContext,
  run: RunInfo,
  context: TrainingContext,
): Promise<SentenceBracketer> {
  const description = await modelOf(run.model);
  // A run's options are always resolved against this description's schema.
  const options = run.options as never;
  if (description.supervision === 'none') {
    const model = await description.load();
    const start = startingTrees(task.workspace, run);
    return unsupervised(model.train(corpusTokens(task, run.train), options, context, start));
  }
  const { sentences, trees, without } = readTreebank(task, run.train);
  if (trees.length === 0) {
    const { name } = getCorpus(task.workspace, run.train.corpusId);
    throw new UserError(
      `${run.model} learns from bracket trees, and ${name} has none. Train it on a bracketed treebank (.mrg or .ptb).`,
    );
  }
  if (without > 0) context.note(`Left out ${counted(without, 'sentence')} without brackets.`);
  return supervised((await description.load()).train(sentences, options, context, { trees }));
}

export async function loadBracketer(
  run: Pick<RunInfo, 'model' | 'options'>,
  snapshot: Snapshot,
): Promise<SentenceBracketer> {
  const description = await modelOf(run.model);
  const options = run.options as never;
  return description.supervision === 'none'
    ? unsupervised((await description.load()).load(snapshot, options))
    : supervised((await description.load()).load(snapshot, options));
}

/** The words of the sentences whose trees a supervised run has seen, while its corpus is there. */
export function trainingSentences(workspace: Workspace, { model, train }: RunInfo): Set<string> {
  const seen = new Set<string>();
  if (describeModel(model).supervision === 'none' || !findCorpus(workspace, 'id', train.corpusId)) {
    return seen;
  }
  for (const page of sentencePages(workspace, train)) {
    for (const { sentence } of page) seen.add(wordsKey(sentence));
  }
  return seen;
}
