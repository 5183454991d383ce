import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { CorpusInfo } from '../../src-shared/contract/corpora.ts';
import type { Backend } from '../api/backend.ts';
import { gatherFromLayer, gatherFromTrees, type Gathered } from '../api/retraining.ts';
import { openSentences, resolveCorpus, type Reading } from '../api/references.ts';

/** What `--corrections` names: a file, a layer of the run's corpora, or any corpus or layer. */
export async function gatherCorrections(
  backend: Backend,
  text: string,
  corpora: CorpusInfo[],
  reading: Reading,
): Promise<Gathered> {
  const { workspace } = backend;
  const sentences = () => openSentences(() => backend, text, reading).sentences;
  if (existsSync(text)) return gatherFromTrees(basename(text), sentences());
  const near = corpora
    .flatMap(({ layers }) => layers)
    .find(({ name, kind }) => name === text && (kind === 'corrections' || kind === 'run'));
  if (near) return gatherFromLayer(workspace, near.id);
  const { corpus, layer } = await resolveCorpus(backend, text);
  return layer?.kind === 'corrections' || layer?.kind === 'run'
    ? gatherFromLayer(workspace, layer.id)
    : gatherFromTrees(text, sentences(), corpus.id);
}
