import { treeOf } from '../../../src-shared/treebank/dependency-tree.ts';
import type { Sentence } from '../../../src-shared/treebank/sentence.ts';
import { SPLITS, type Split } from '../../../src-shared/treebank/splits.ts';
import { fingerprint } from '../../files/fingerprint.ts';
import { readFileSentences, type InputFile } from '../../files/read.ts';
import {
  addFile,
  createHiddenCorpus,
  getCorpus,
  publishCorpus,
  type CorpusSummary,
} from '../../store/corpora.ts';
import { createHiddenLayer, publishLayer, putTree } from '../../store/layers.ts';
import { addSentence } from '../../store/sentences.ts';
import type { TaskContext } from '../task.ts';

/** About 20 ms of writing, so that an edit never waits long for the lock. */
const WORDS_PER_TRANSACTION = 20_000;

function splitNamedBy(fileName: string): Split | null {
  const words =
    fileName
      .split(/[\\/]/)
      .at(-1)
      ?.toLowerCase()
      .split(/[^a-z]+/) ?? [];
  return SPLITS.find((split) => words.includes(split)) ?? null;
}

export async function importCorpus(
  { workspace, jobId, progress }: TaskContext,
  { files, name }: { files: InputFile[]; name: string },
) {
  const corpusId = createHiddenCorpus(workspace, jobId);
  const summary: CorpusSummary = { sentences: 0, words: 0, splits: {}, brokenTrees: 0 };
  let goldId: number | undefined;

  const store = (batch: Sentence[], fileId: number, split: Split | null) =>
    workspace.transaction(() => {
      for (const sentence of batch) {
        const position = summary.sentences++;
        const sentenceId = addSentence(workspace, { corpusId, fileId, position, split }, sentence);
        if (split) summary.splits[split] = (summary.splits[split] ?? 0) + 1;
        const tree = treeOf(sentence);
        if (!tree) continue;
        goldId ??= createHiddenLayer(workspace, jobId, { corpusId, kind: 'gold', runId: null });
        if (putTree(workspace, goldId, sentenceId, tree)) summary.brokenTrees++;
      }
    });

  for (const [index, file] of files.entries()) {
    const fileId = addFile(workspace, corpusId, file.name);
    const split = files.length > 1 ? splitNamedBy(file.name) : null;
    const report = (read: number) =>
      progress(`Reading ${file.name}`, (index + read) / files.length);
    const batch: Sentence[] = [];
    let storedWords = summary.words;
    for await (const sentence of readFileSentences(file, report)) {
      batch.push(sentence);
      summary.words += sentence.words.length;
      if (summary.words - storedWords >= WORDS_PER_TRANSACTION) {
        store(batch.splice(0), fileId, split);
        storedWords = summary.words;
      }
    }
    store(batch, fileId, split);
  }

  const corpus = { name, fingerprint: await fingerprint(files), summary };
  workspace.transaction(() => {
    publishCorpus(workspace, corpusId, corpus);
    if (goldId) publishLayer(workspace, goldId, { corpusId, name: 'gold' });
  });
  return getCorpus(workspace, corpusId);
}
