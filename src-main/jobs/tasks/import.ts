import { basename } from 'node:path';
import { Choices } from '../../../src-shared/formats/choices.ts';
import { splitNamedBy } from '../../../src-shared/formats/file-names.ts';
import type { InputFormat } from '../../../src-shared/formats/readers.ts';
import { layerTreeOf } from '../../../src-shared/treebank/dependency-tree.ts';
import { LayerShape } from '../../../src-shared/treebank/layer-shape.ts';
import type { Sentence } from '../../../src-shared/treebank/sentence.ts';
import { drawSplits, type Split, type SplitPlan } from '../../../src-shared/treebank/splits.ts';
import { StatisticsCollector } from '../../../src-shared/treebank/statistics.ts';
import { builtInMapping } from '../../../src-shared/treebank/tags.ts';
import { fingerprint } from '../../files/fingerprint.ts';
import { readFileSentences, type InputFile } from '../../files/read.ts';
import {
  createHiddenCorpus,
  getCorpus,
  publishCorpus,
  putStatistics,
  type CorpusSummary,
} from '../../store/corpora.ts';
import { addFile, addToFile, describeFile } from '../../store/files.ts';
import { assertJobIsOpen } from '../../store/jobs.ts';
import { createHiddenLayer, publishLayer, putTree } from '../../store/layers.ts';
import { addSentence, setSplit } from '../../store/sentences.ts';
import { inBatches } from '../batches.ts';
import type { TaskContext } from '../task.ts';

export interface ImportInput {
  files: InputFile[];
  name: string;
  /** Without it, several files are split by their names. */
  split?: SplitPlan;
}

/** Reads files into a hidden corpus. Call `publish` in a transaction. */
export async function importHidden(
  { workspace, jobId, progress }: TaskContext,
  { files, name, split: plan }: ImportInput,
) {
  const corpusId = createHiddenCorpus(workspace, jobId);
  const summary: CorpusSummary = { sentences: 0, words: 0, splits: {}, brokenTrees: 0 };
  const collector = new StatisticsCollector();
  let goldId: number | undefined;
  const shape = new LayerShape();
  const count = (split: Split) => (summary.splits[split] = (summary.splits[split] ?? 0) + 1);

  function store(sentence: Sentence, fileId: number, split: Split | null) {
    const position = summary.sentences++;
    const sentenceId = addSentence(workspace, { corpusId, fileId, position, split }, sentence);
    summary.words += sentence.words.length;
    if (split) count(split);
    const tree = layerTreeOf(sentence);
    if (!tree || !shape.admits(tree)) return;
    goldId ??= createHiddenLayer(workspace, jobId, { corpusId, kind: 'gold', runId: null });
    if (putTree(workspace, goldId, sentenceId, tree)) summary.brokenTrees++;
  }

  for (const [index, file] of files.entries()) {
    const fileName = basename(file.name);
    const fileId = addFile(workspace, corpusId, fileName);
    const split = files.length > 1 && !plan ? splitNamedBy(file.name) : null;
    const onProgress = (read: number) =>
      progress(`Reading ${fileName}`, (index + read) / files.length);
    const [choices, style] = [new Choices(file.answers), {}];
    const sentences = readFileSentences(file, { onProgress, choices, style });
    for await (const batch of inBatches(sentences, ({ words }) => words.length)) {
      for (const sentence of batch) collector.add(sentence);
      workspace.transaction(() => {
        for (const sentence of batch) store(sentence, fileId, split);
        addToFile(workspace, fileId, batch.length);
      });
    }
    const format = choices.questions.find(({ key }) => key === 'from')?.value as InputFormat;
    describeFile(workspace, fileId, { format, ...style });
  }

  for await (const batch of inBatches(
    plan ? drawSplits(summary.sentences, plan).entries() : [],
    () => 10,
  )) {
    progress('Drawing the splits', 1);
    workspace.transaction(() => {
      for (const [position, split] of batch) setSplit(workspace, corpusId, position, split);
    });
    for (const [, split] of batch) count(split);
  }

  const statistics = collector.result();
  const mapping = builtInMapping(statistics.tags.map(({ tag, count }) => [tag, count]));
  // Naming the file again means all of it, not these splits.
  const corpus = { name, fingerprint: plan ? null : await fingerprint(files), summary, mapping };
  const publish = () => {
    assertJobIsOpen(workspace, jobId);
    putStatistics(workspace, corpusId, statistics);
    publishCorpus(workspace, corpusId, corpus);
    if (goldId) publishLayer(workspace, goldId, { corpusId, name: 'gold', ...shape.result() });
  };
  return { corpusId, goldId, publish };
}

export async function importCorpus(context: TaskContext, input: ImportInput) {
  const { corpusId, publish } = await importHidden(context, input);
  context.workspace.transaction(publish);
  return getCorpus(context.workspace, corpusId);
}
