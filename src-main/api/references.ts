import { statSync } from 'node:fs';
import type { CorpusPart } from '../../src-shared/contract/call.ts';
import type { CorpusInfo, LayerInfo } from '../../src-shared/contract/corpora.ts';
import type { RunInfo } from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { Sentence } from '../../src-shared/treebank/sentence.ts';
import { SPLITS } from '../../src-shared/treebank/splits.ts';
import type { TagMapping } from '../../src-shared/treebank/tags.ts';
import { quoted } from '../../src-shared/wording.ts';
import { fingerprint } from '../files/fingerprint.ts';
import { readFileSentences } from '../files/read.ts';
import { findCorpus, getCorpus, getTagMapping } from '../store/corpora.ts';
import { layerSentences } from '../store/layer-sentences.ts';
import { findRun } from '../store/runs.ts';
import type { Backend } from './backend.ts';
import { startImport } from './corpora.ts';

// What the user types for a corpus: a file's path, `NAME[@SPLIT][:LAYER]`, or a run's name.

export interface Reference {
  corpus: CorpusInfo;
  part: CorpusPart;
  layer?: LayerInfo;
}

export function isFile(text: string): boolean {
  try {
    return !statSync(text).isDirectory();
  } catch {
    return false;
  }
}

export function layerNamed(corpus: CorpusInfo, name: string): LayerInfo {
  const layer = corpus.layers.find((candidate) => candidate.name === name);
  if (layer) return layer;
  const names = corpus.layers.map((candidate) => candidate.name).join(', ') || 'none';
  throw new UserError(`${corpus.name} has no layer ${quoted(name)}. Its layers: ${names}.`);
}

export function lookUpRun({ workspace }: Backend, text: string): RunInfo | undefined {
  return findRun(workspace, /^\d+$/.test(text) ? 'id' : 'name', text);
}

export function resolveRun(backend: Backend, text: string): RunInfo {
  const run = lookUpRun(backend, text);
  if (!run) throw new UserError(`There is no run ${quoted(text)}. "coppice list" shows them.`);
  return run;
}

export function lookUpCorpus({ workspace }: Backend, text: string): Reference | undefined {
  const whole = findCorpus(workspace, 'name', text);
  if (whole) return { corpus: whole, part: { corpusId: whole.id } };
  const [, name, splitName, layerName] = /^(.*?)(?:@(\w+))?(?::([^:]+))?$/s.exec(text) ?? [];
  const corpus = findCorpus(workspace, 'name', name);
  if (!corpus) return undefined;
  const split = SPLITS.find((known) => known === splitName && corpus.splits[known]);
  if (splitName && !split) throw new UserError(`${name} has no split ${quoted(splitName)}.`);
  const layer = layerName ? layerNamed(corpus, layerName) : undefined;
  return { corpus, part: { corpusId: corpus.id, split }, layer };
}

function resolveName(backend: Backend, text: string): Reference {
  const reference = lookUpCorpus(backend, text);
  if (reference) return reference;
  const run = findRun(backend.workspace, 'name', text);
  const layer = run?.layers.find(({ corpusId }) => corpusId === run.parse.corpusId);
  if (run && layer) {
    return { corpus: getCorpus(backend.workspace, layer.corpusId), part: run.parse, layer };
  }
  throw new UserError(
    `${text}: there is no such file, and no such corpus in the workspace ("coppice list").`,
  );
}

/** A file is imported, unless the workspace already holds the same bytes. */
export async function resolveCorpus(backend: Backend, text: string): Promise<Reference> {
  if (!isFile(text)) return resolveName(backend, text);
  const files = [{ path: text, name: text }];
  const corpus =
    findCorpus(backend.workspace, 'fingerprint', await fingerprint(files)) ??
    (await startImport(backend, files).result);
  return { corpus, part: { corpusId: corpus.id } };
}

export interface SentenceSource {
  sentences: AsyncIterable<Sentence> | Iterable<Sentence>;
  mapping: TagMapping;
}

/** Reads a file where it lies, so the workspace is opened only for a name. */
export function openSentences(openBackend: () => Backend, text: string): SentenceSource {
  if (isFile(text))
    return { sentences: readFileSentences({ path: text, name: text }), mapping: {} };
  const backend = openBackend();
  const { part, layer } = resolveName(backend, text);
  return {
    sentences: layerSentences(backend.workspace, part, layer?.id),
    mapping: getTagMapping(backend.workspace, part.corpusId),
  };
}
