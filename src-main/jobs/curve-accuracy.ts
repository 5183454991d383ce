import type { CurvePoint, RunInfo } from '../../src-shared/contract/runs.ts';
import { treeOf } from '../../src-shared/treebank/dependency-tree.ts';
import { tokenize } from '../../src-shared/treebank/tokens.ts';
import type { Parser } from '../models/model.ts';
import { parsedUas, type GoldSentence } from '../models/parse-whole.ts';
import { getCorpus, getTagMapping } from '../store/corpora.ts';
import { sentencePages } from '../store/sentences.ts';
import type { Workspace } from '../store/workspace.ts';
import { Taught } from './taught.ts';

const SAMPLE_SENTENCES = 500;
const LONGEST_SENTENCE = 60;
/** A large corpus is sampled from its start only, so that the curve never holds up training. */
const MOST_SENTENCES_READ = 5000;

function goldSample(workspace: Workspace, run: RunInfo) {
  const { parse } = run;
  const taught = new Taught(workspace, run);
  const { splits } = getCorpus(workspace, parse.corpusId);
  // A curve invites tuning, which the test split must not serve.
  const split = parse.split ?? (splits.dev ? 'dev' : undefined);
  const mapping = getTagMapping(workspace, parse.corpusId);
  const sentences: GoldSentence[] = [];
  let read = 0;
  for (const page of sentencePages(workspace, { ...parse, split })) {
    for (const { sentence } of page) {
      const gold = sentence.words.length <= LONGEST_SENTENCE && treeOf(sentence)?.heads;
      if (gold && !taught.covers(sentence))
        sentences.push({ ...tokenize(sentence, mapping), gold });
    }
    if ((read += page.length) >= MOST_SENTENCES_READ) break;
  }
  const step = Math.ceil(sentences.length / SAMPLE_SENTENCES);
  return sentences.filter((_, index) => index % step === 0);
}

/** Adds the UAS to a point of a curve. This happens outside the model, which never sees gold. */
export function curveAccuracy(workspace: Workspace, run: RunInfo) {
  let sample: ReturnType<typeof goldSample> | undefined;
  return (point: CurvePoint, parser?: Pick<Parser, 'parse'>): CurvePoint => {
    if (!parser) return point;
    const uas = parsedUas(parser, (sample ??= goldSample(workspace, run)));
    return uas === undefined ? point : { ...point, values: { uas, ...point.values } };
  };
}
