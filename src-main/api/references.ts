import { existsSync, statSync } from 'node:fs';
import type { CorpusPart } from '../../src-shared/contract/call.ts';
import type { CorpusInfo, LayerInfo } from '../../src-shared/contract/corpora.ts';
import type { RunInfo } from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { Answers } from '../../src-shared/formats/choices.ts';
import type { Sentence, Sentences } from '../../src-shared/treebank/sentence.ts';
import { SPLITS } from '../../src-shared/treebank/splits.ts';
import {
  builtInMapping,
  checkedUniversalTag,
  ownTag,
  type TagMapping,
} from '../../src-shared/treebank/tags.ts';
import { quoted } from '../../src-shared/wording.ts';
import { fingerprint } from '../files/fingerprint.ts';
import { filesAt, readFileSentences, type InputFile } from '../files/read.ts';
import { findCorpus, getCorpus, getTagMapping } from '../store/corpora.ts';
import { layerSentences } from '../store/layer-sentences.ts';
import { findRun } from '../store/runs.ts';
import type { Backend } from './backend.ts';
import { mapTags } from './corpora.ts';
import { startImport } from './imports.ts';

// What the user types for a corpus: a file's path, `NAME[@SPLIT][:LAYER]`, or a run's name.

export interface Reference {
  corpus: CorpusInfo;
  part: CorpusPart;
  layer?: LayerInfo;
}

/** How to read the files that a command names, and how to map their tags. */
export interface Reading {
  answers?: Answers;
  tags?: TagMapping;
  /** Leaves out the trees of a layer whose words have changed. */
  forScoring?: boolean;
  /** The file is a parser's output, which may hold failed parses. */
  isPrediction?: boolean;
}

/** A file wins over a name in the workspace, and a name over a folder. */
function filesNamedBy(openBackend: () => Backend, text: string, { answers }: Reading) {
  if (!existsSync(text)) return undefined;
  if (statSync(text).isDirectory() && lookUpCorpus(openBackend(), text)) return undefined;
  return filesAt(text, answers);
}

/** Those of experiments are only counted. */
export function layerNames({ layers }: CorpusInfo): string {
  const names = layers.filter(({ isOfExperiment }) => !isOfExperiment).map(({ name }) => name);
  const hidden = layers.length - names.length;
  return [...names, ...(hidden > 0 ? [`${hidden} of experiments`] : [])].join(', ') || 'none';
}

export function layerNamed(corpus: CorpusInfo, name: string): LayerInfo {
  const layer = corpus.layers.find((candidate) => candidate.name === name);
  if (layer) return layer;
  const names = layerNames(corpus);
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

/** A file or folder is imported, unless the workspace already holds the same bytes. */
export async function resolveCorpus(
  backend: Backend,
  text: string,
  reading: Reading = {},
): Promise<Reference> {
  const importOnce = async (files: InputFile[]): Promise<Reference> => {
    const known = await fingerprint(files);
    const corpus =
      (known && findCorpus(backend.workspace, 'fingerprint', known)) ||
      (await startImport(backend, files).result);
    return { corpus, part: { corpusId: corpus.id } };
  };
  const files = filesNamedBy(() => backend, text, reading);
  const reference = files ? await importOnce(files) : resolveName(backend, text);
  if (reading.tags)
    await mapTags(backend, reference.corpus.id, reading.tags, { mayBeAbsent: true });
  return reference;
}

export interface SentenceSource {
  sentences: Sentences;
  /** Of a file, it is complete once the first sentence has been read. */
  mapping: TagMapping;
}

/** Whether a file's tags are Penn's shows within so many sentences. */
const OPENING_SENTENCES = 500;

function readInPlace(files: InputFile[], { tags = {}, isPrediction }: Reading): SentenceSource {
  async function* sentences() {
    const opening: Sentence[] = [];
    const settle = () => {
      const counts = opening.flatMap(({ words }) =>
        words.map((word): [string, number] => [ownTag(word), 1]),
      );
      const given = Object.entries(tags).map(([tag, target]) => [tag, checkedUniversalTag(target)]);
      source.mapping = { ...builtInMapping(counts), ...Object.fromEntries(given) };
      return opening;
    };
    for (const file of files) {
      // An empty file is valid CoNLL-U. In any other format it is a mistake.
      const mayBeEmpty = /\.conllu$/i.test(file.name);
      for await (const sentence of readFileSentences(file, { mayBeEmpty, isPrediction })) {
        if (opening.length === OPENING_SENTENCES) yield sentence;
        else if (opening.push(sentence) === OPENING_SENTENCES) yield* settle();
      }
    }
    if (opening.length < OPENING_SENTENCES) yield* settle();
  }
  const source: SentenceSource = { sentences: sentences(), mapping: {} };
  return source;
}

/** Reads a file where it lies, so the workspace is opened only for a name. */
export function openSentences(
  openBackend: () => Backend,
  text: string,
  reading: Reading = {},
): SentenceSource {
  const files = filesNamedBy(openBackend, text, reading);
  if (files) return readInPlace(files, reading);
  const backend = openBackend();
  const { part, layer } = resolveName(backend, text);
  return {
    sentences: layerSentences(backend.workspace, part, layer?.id, {
      forScoring: reading.forScoring,
    }),
    mapping: getTagMapping(backend.workspace, part.corpusId),
  };
}
