import { StatisticsCollector } from '../../../src-shared/treebank/statistics.ts';
import { getCorpus, getRevision, putStatistics } from '../../store/corpora.ts';
import { sentencePages } from '../../store/sentences.ts';
import type { TaskContext } from '../task.ts';

/** Counts a corpus again after its text has changed. */
export function describe({ workspace, progress }: TaskContext, { corpusId }: { corpusId: number }) {
  const { sentences } = getCorpus(workspace, corpusId);
  const revision = getRevision(workspace, corpusId);
  const collector = new StatisticsCollector();
  for (const page of sentencePages(workspace, { corpusId })) {
    progress('Counting', page[0].position / sentences);
    for (const { sentence } of page) collector.add(sentence);
  }
  const statistics = collector.result();
  workspace.transaction(() => {
    if (getRevision(workspace, corpusId) === revision)
      putStatistics(workspace, corpusId, statistics);
  });
  return statistics;
}
