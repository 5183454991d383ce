import type { corpusCalls, CorpusDetails, CorpusFile } from '../../src-shared/contract/corpora.ts';
import { UserError } from '../../src-shared/errors.ts';
import { stemOf } from '../../src-shared/formats/file-names.ts';
import { checkedUniversalTag, type TagMapping } from '../../src-shared/treebank/tags.ts';
import { counted, quoted } from '../../src-shared/wording.ts';
import type { Job } from '../jobs/queue.ts';
import type { FilesExport } from '../jobs/tasks/export-file.ts';
import { countCorrections } from '../store/correction-counts.ts';
import {
  getCorpus,
  getStatistics,
  getTagMapping,
  hideCorpus,
  listCorpora,
  setTagMapping,
} from '../store/corpora.ts';
import { listFiles } from '../store/files.ts';
import { correctedLayerId } from '../store/layer-sentences.ts';
import { getLayer, hideLayer } from '../store/layers.ts';
import type { Backend } from './backend.ts';
import { startConsensus } from './consensus.ts';
import { saveWithJob } from './files.ts';
import type { Handlers } from './handler.ts';
import { started } from './jobs.ts';

export async function describeCorpus(
  { workspace, jobs }: Backend,
  corpusId: number,
): Promise<CorpusDetails> {
  const { name } = getCorpus(workspace, corpusId);
  const statistics =
    getStatistics(workspace, corpusId) ??
    (await jobs.start({
      task: 'describe',
      title: `Counting ${name}`,
      isChore: true,
      input: () => ({ corpusId }),
    }).result);
  return {
    ...statistics,
    mapping: getTagMapping(workspace, corpusId),
    files: listFiles(workspace, corpusId),
    corrections: countCorrections(workspace, 'corpus', corpusId),
  };
}

/** Maps some of a corpus's tags to universal ones. An empty value takes a tag's mapping away. */
export async function mapTags(
  backend: Backend,
  corpusId: number,
  change: TagMapping,
  { mayBeAbsent = false } = {},
): Promise<void> {
  const { tags, mapping } = await describeCorpus(backend, corpusId);
  const entries = new Map(Object.entries(mapping));
  for (const [tag, target] of Object.entries(change)) {
    if (!mayBeAbsent && !tags.some((known) => known.tag === tag)) {
      const known = tags
        .slice(0, 30)
        .map((each) => each.tag)
        .join(' ');
      throw new UserError(`The corpus has no tag ${quoted(tag)}. Its tags are: ${known}`);
    }
    if (target === '') entries.delete(tag);
    else entries.set(tag, checkedUniversalTag(target));
  }
  setTagMapping(backend.workspace, corpusId, Object.fromEntries(entries));
  backend.emit({ type: 'changed' });
}

/** Only CoNLL and bracket files can hold trees, so any other comes back as CoNLL-U. */
export function exportedName({ name, origin }: CorpusFile): string {
  return /^(conll|brackets)/.test(origin.format) ? name : `${stemOf(name)}.conllu`;
}

export function startFilesExport(
  { workspace, jobs }: Backend,
  given: FilesExport,
  uncorrected = false,
): Job<void> {
  const layerId = uncorrected
    ? given.layerId
    : correctedLayerId(workspace, given.corpusId, given.layerId);
  return jobs.start({
    task: 'exportFiles',
    title: 'Exporting',
    input: () => ({ ...given, layerId }),
  });
}

function guardCorrections(name: string, corrections: number, force: boolean): void {
  if (corrections === 0 || force) return;
  const loss = counted(corrections, 'sentence');
  throw new UserError(
    `Removing ${name} would lose your work on ${loss}. Export it first, or add --force.`,
  );
}

export const corpusHandlers: Handlers<typeof corpusCalls> = {
  'corpora.list': ({ workspace }) => listCorpora(workspace),
  'corpora.describe': (backend, { corpusId }) => describeCorpus(backend, corpusId),
  async 'corpora.mapTags'(backend, { corpusId, change }) {
    await mapTags(backend, corpusId, change);
    return null;
  },
  'corpora.exportFile'(backend, { corpusId, fileId, layerId }) {
    const file = listFiles(backend.workspace, corpusId).find(({ id }) => id === fileId);
    if (!file) throw new UserError('That corpus has been removed from the workspace.');
    return saveWithJob(backend, exportedName(file), (path) =>
      startFilesExport(backend, { corpusId, layerId, paths: { [fileId]: path } }),
    );
  },
  'corpora.remove'(backend, { corpusId, force }) {
    const { workspace } = backend;
    workspace.transaction(() => {
      guardCorrections(
        getCorpus(workspace, corpusId).name,
        countCorrections(workspace, 'corpus', corpusId),
        force,
      );
      hideCorpus(workspace, corpusId);
    });
    backend.emit({ type: 'changed' });
    return null;
  },
  'layers.consensus': (backend, request) => started(backend, startConsensus(backend, request)),
  'layers.remove'(backend, { layerId, force }) {
    const { workspace } = backend;
    workspace.transaction(() => {
      const { kind, name } = getLayer(workspace, layerId);
      if (kind === 'gold')
        throw new UserError('Gold trees are part of their corpus, and go only with it.');
      guardCorrections(name, countCorrections(workspace, 'layer', layerId), force);
      hideLayer(workspace, layerId);
    });
    backend.emit({ type: 'changed' });
    return null;
  },
};
