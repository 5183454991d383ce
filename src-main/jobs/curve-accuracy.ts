import type { CurvePoint, RunInfo } from '../../src-shared/contract/runs.ts';
import { layerTreeOf, treeOf } from '../../src-shared/treebank/dependency-tree.ts';
import { asBrackets } from '../../src-shared/treebank/implied-brackets.ts';
import { leafTagsOf } from '../../src-shared/treebank/sentence-brackets.ts';
import type { Sentence } from '../../src-shared/treebank/sentence.ts';
import { tokenize, type TokenizedSentence } from '../../src-shared/treebank/tokens.ts';
import type { BracketParser, Parser, Parsing } from '../models/model.ts';
import { parsedUas, type GoldSentence } from '../models/parse-whole.ts';
import { describeModel } from '../models/registry.ts';
import { bracketScore, type BracketedSentence } from '../models/spans/bracket-whole.ts';
import { getCorpus, getTagMapping } from '../store/corpora.ts';
import { sentencePages } from '../store/sentences.ts';
import type { Workspace } from '../store/workspace.ts';
import { Taught } from './taught.ts';

const SAMPLE_SENTENCES = 500;
const LONGEST_SENTENCE = 60;
/** A large corpus is sampled from its start only, so that the curve never holds up training. */
const MOST_SENTENCES_READ = 5000;

/** `withGold` gives nothing for a sentence that has no gold tree. */
function goldSample<Gold>(
  workspace: Workspace,
  run: RunInfo,
  withGold: (sentence: Sentence) => Gold | undefined,
) {
  const { parse } = run;
  const taught = new Taught(workspace, run);
  const { splits } = getCorpus(workspace, parse.corpusId);
  // A curve invites tuning, which the test split must not serve.
  const split = parse.split ?? (splits.dev ? 'dev' : undefined);
  const mapping = getTagMapping(workspace, parse.corpusId);
  const sentences: (TokenizedSentence & Gold)[] = [];
  let read = 0;
  for (const page of sentencePages(workspace, { ...parse, split })) {
    for (const { sentence } of page) {
      const gold = sentence.words.length <= LONGEST_SENTENCE && withGold(sentence);
      if (gold && !taught.covers(sentence))
        sentences.push({ ...tokenize(sentence, mapping), ...gold });
    }
    if ((read += page.length) >= MOST_SENTENCES_READ) break;
  }
  const step = Math.ceil(sentences.length / SAMPLE_SENTENCES);
  return sentences.filter((_, index) => index % step === 0);
}

function goldHeads(sentence: Sentence) {
  const gold = treeOf(sentence)?.heads;
  return gold && { gold };
}

function goldBrackets(sentence: Sentence) {
  const tags = leafTagsOf(sentence);
  const gold = asBrackets(layerTreeOf(sentence), tags);
  return gold && { gold, tags };
}

/** Adds UAS or F1 to a point of a curve. This happens outside the model, which never sees gold. */
export function curveAccuracy(workspace: Workspace, run: RunInfo) {
  let arcs: GoldSentence[] | undefined;
  let brackets: BracketedSentence[] | undefined;
  function measure(parser: Parsing): [string, number | undefined] {
    if (describeModel(run.model).trees === 'dependency') {
      arcs ??= goldSample(workspace, run, goldHeads);
      return ['uas', parsedUas(parser as Parser, arcs)];
    }
    brackets ??= goldSample(workspace, run, goldBrackets);
    return ['f1', bracketScore(parser as BracketParser, brackets)?.f1];
  }
  return (point: CurvePoint, parser?: Parsing): CurvePoint => {
    if (!parser) return point;
    const [metric, value] = measure(parser);
    return value === undefined ? point : { ...point, values: { [metric]: value, ...point.values } };
  };
}
