import type { CorpusFile } from '../../../src-shared/contract/corpora.ts';
import { writeBrackets } from '../../../src-shared/formats/brackets.ts';
import { writeConllu } from '../../../src-shared/formats/conllu.ts';
import type { Sentence } from '../../../src-shared/treebank/sentence.ts';
import { writeText } from '../../files/write.ts';
import { getCorpus } from '../../store/corpora.ts';
import { listFiles } from '../../store/files.ts';
import { layerSentences } from '../../store/layer-sentences.ts';
import type { TaskContext } from '../task.ts';

export interface FilesExport {
  corpusId: number;
  layerId?: number;
  /** Where each file goes, by its id. Files without an entry are not written. */
  paths: Record<number, string>;
}

async function* inStyle(
  text: AsyncIterable<string>,
  { hasByteOrderMark, hasCrlf }: CorpusFile['origin'],
) {
  if (hasByteOrderMark) yield '\uFEFF';
  for await (const piece of text) yield hasCrlf ? piece.replaceAll('\n', '\r\n') : piece;
}

/** Writes a layer as the files that its corpus came from, with their line ends. */
export async function exportFiles(
  { workspace, progress }: TaskContext,
  { corpusId, layerId, paths }: FilesExport,
) {
  const total = getCorpus(workspace, corpusId).sentences;
  const sentences = layerSentences(workspace, { corpusId }, layerId);
  let done = 0;
  function* take(count: number): Generator<Sentence> {
    for (let taken = 0; taken < count; taken++) {
      progress('Writing', done++ / total);
      yield sentences.next().value;
    }
  }
  const files = listFiles(workspace, corpusId);
  for (const { id, sentences: count, origin } of files.slice(
    0,
    files.findLastIndex(({ id }) => paths[id]) + 1,
  )) {
    const keepsStyle = /^(conll|brackets)/.test(origin.format);
    const write = origin.format === 'brackets' ? writeBrackets : writeConllu;
    if (paths[id])
      await writeText(
        paths[id],
        inStyle(write(take(count)), keepsStyle ? origin : { format: 'conllu' }),
      );
    else for (const skipped of take(count)) void skipped;
  }
}
