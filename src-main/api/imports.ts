import { basename, dirname, resolve } from 'node:path';
import type { CorpusPart } from '../../src-shared/contract/call.ts';
import type { CorpusInfo, LayerInfo } from '../../src-shared/contract/corpora.ts';
import type { importCalls, Preview, Revised } from '../../src-shared/contract/imports.ts';
import { UserError } from '../../src-shared/errors.ts';
import { Choices, OpenQuestion, type Answers } from '../../src-shared/formats/choices.ts';
import { corpusNameFor, stemOf } from '../../src-shared/formats/file-names.ts';
import { quoted } from '../../src-shared/wording.ts';
import { openingLines, readFileSentences, type InputFile } from '../files/read.ts';
import type { Job } from '../jobs/queue.ts';
import type { ImportInput } from '../jobs/tasks/import.ts';
import { findCorpus, getCorpus } from '../store/corpora.ts';
import type { Backend } from './backend.ts';
import type { Handlers } from './handler.ts';
import { started } from './jobs.ts';

const PREVIEW_SENTENCES = 8;
const PREVIEW_LINES = 40;

/** The name that the user gave, if it is free, else one from the files. */
function newCorpusName(
  { workspace }: Backend,
  files: InputFile[],
  given?: string,
  dropped?: string,
): string {
  const name = given?.trim();
  if (name && findCorpus(workspace, 'name', name)) {
    throw new UserError(`There is already a corpus ${quoted(name)}. Choose another name.`);
  }
  const folder =
    files[0].path === files[0].name ? basename(dirname(resolve(files[0].path))) : dropped;
  return (
    name ||
    corpusNameFor(
      files.map((file) => file.name),
      folder,
    )
  );
}

export function startImport(
  backend: Backend,
  files: InputFile[],
  given: Partial<ImportInput> & { folder?: string } = {},
): Job<CorpusInfo> {
  const input = {
    files,
    split: given.split,
    name: newCorpusName(backend, files, given.name, given.folder),
  };
  return backend.jobs.start({
    task: 'import',
    title: `Importing ${input.name}`,
    input: () => input,
  });
}

/** The old corpus stays as it is. */
export function startRevision(
  backend: Backend,
  oldCorpusId: number,
  files: InputFile[],
  given: Partial<ImportInput>,
): Job<Revised> {
  const old = getCorpus(backend.workspace, oldCorpusId);
  const name = given.name?.trim()
    ? newCorpusName(backend, files, given.name)
    : `${old.name}-revised`;
  const input = { files, split: given.split, name, oldCorpusId };
  return backend.jobs.start({ task: 'revise', title: `Importing ${name}`, input: () => input });
}

export function startLayerImport(
  backend: Backend,
  part: CorpusPart,
  files: InputFile[],
  given?: string,
): Job<LayerInfo> {
  const corpus = getCorpus(backend.workspace, part.corpusId);
  if (corpus.layers.some((layer) => layer.name === given?.trim())) {
    throw new UserError(
      `${corpus.name} already has a layer ${quoted(given ?? '')}. Choose another name.`,
    );
  }
  // A colon would end the corpus's name in CORPUS:LAYER.
  const name = (given?.trim() || stemOf(files[0].name) || 'imported').replaceAll(':', '-');
  return backend.jobs.start({
    task: 'importLayer',
    title: `Importing ${name}`,
    input: () => ({ part, files, name }),
  });
}

export async function previewFile(file: InputFile): Promise<Preview> {
  const choices = new Choices(file.answers);
  const preview: Preview = { questions: choices.questions, sentences: [], opening: [] };
  try {
    for await (const sentence of readFileSentences(file, { choices })) {
      if (preview.sentences.push(sentence) === PREVIEW_SENTENCES) break;
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    preview.opening = await openingLines(file, PREVIEW_LINES);
    preview.problem = error.cause instanceof OpenQuestion ? error.cause.doubt : error.message;
  }
  return preview;
}

function redeemFiles(
  { tickets }: Backend,
  given: { tickets: string[]; answers: Answers },
): InputFile[] {
  return given.tickets.map((ticket) => ({ ...tickets.redeem(ticket), answers: given.answers }));
}

export const importHandlers: Handlers<typeof importCalls> = {
  'imports.preview': ({ tickets }, { ticket, answers }) =>
    previewFile({ ...tickets.redeem(ticket), answers }),
  'corpora.import': (backend, input) =>
    started(backend, startImport(backend, redeemFiles(backend, input), input)),
  'corpora.revise': (backend, input) =>
    started(backend, startRevision(backend, input.corpusId, redeemFiles(backend, input), input)),
  'layers.import': (backend, input) =>
    started(
      backend,
      startLayerImport(backend, input.part, redeemFiles(backend, input), input.name),
    ),
};
