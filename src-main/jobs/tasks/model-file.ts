// A model file is gzipped JSON: data alone, so loading one runs no code.
import { readFile, writeFile } from 'node:fs/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { correctionSummary, NO_CORPUS, runRequest } from '../../../src-shared/contract/runs.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { formatSentence, parseSentence } from '../../../src-shared/formats/conllu.ts';
import { resolveOptions } from '../../../src-shared/options.ts';
import { preterminalsOf } from '../../../src-shared/treebank/bracket-tree.ts';
import { treeProblem } from '../../../src-shared/treebank/dependency-tree.ts';
import { newWord } from '../../../src-shared/treebank/sentence.ts';
import { quoted } from '../../../src-shared/wording.ts';
import { explainFileError } from '../../files/file-error.ts';
import type { InputFile } from '../../files/read.ts';
import { writeWhole } from '../../files/write.ts';
import { loadWithCorrections } from '../../models/corrections/corrected-parser.ts';
import { loadModel } from '../../models/load.ts';
import { describeModel } from '../../models/registry.ts';
import { decodeSnapshot } from '../../models/snapshot.ts';
import { getRunCorrections, putLesson, type Correction } from '../../store/run-corrections.ts';
import * as runs from '../../store/runs.ts';
import { loadBracketer } from '../bracket-runs.ts';
import { trainedSnapshot } from '../stored-parser.ts';
import type { TaskContext } from '../task.ts';

const FORMAT = 'coppice-model';
const FORMAT_VERSION = 1;
const MAX_MODEL_BYTES = 500_000_000;

const header = z.object({
  format: z.literal(FORMAT),
  formatVersion: z.int(),
  version: z.string().max(40),
});
const modelFile = header.extend({
  ...runRequest.pick({ model: true, options: true, seed: true }).shape,
  backend: z.enum(['native', 'wasm', 'none']),
  threads: z.int(),
  seconds: z.number(),
  notes: z.array(z.string()),
  curve: z.array(
    z.object({
      phase: z.string(),
      epoch: z.number(),
      values: z.record(z.string(), z.number().catch(NaN)),
    }),
  ),
  snapshot: z.string(),
  /** With the corrected sentences as CoNLL-U, since no score may count them. */
  corrections: correctionSummary
    .omit({ layerId: true, baseRunId: true })
    .extend({ trees: z.array(z.string()) })
    .nullable(),
});

export async function exportModel(
  { workspace }: TaskContext,
  input: { runId: number; path: string },
) {
  const run = runs.getRun(workspace, input.runId);
  const { model, options, seed, backend, threads, seconds, notes, version } = run;
  const json = JSON.stringify({
    ...{ format: FORMAT, formatVersion: FORMAT_VERSION, version },
    ...{ model, options, seed, backend, threads, seconds, notes },
    curve: runs.getCurve(workspace, run.id),
    corrections: run.corrections && {
      ...run.corrections,
      trees: getRunCorrections(workspace, run.id).map(({ sentence }) => formatSentence(sentence)),
    },
    snapshot: new TextDecoder().decode(trainedSnapshot(workspace, run)),
  });
  await writeWhole(input.path, (temporary) =>
    writeFile(temporary, gzipSync(json), { flush: true }),
  );
}

/** Loads the model and parses with it once, so that a damaged one never enters the workspace. */
async function readModel(bytes: Buffer) {
  const json: unknown = JSON.parse(
    gunzipSync(bytes, { maxOutputLength: MAX_MODEL_BYTES }).toString(),
  );
  const { formatVersion, version } = header.parse(json);
  if (formatVersion > FORMAT_VERSION) {
    throw new UserError(`The newer Coppice ${quoted(version)} wrote it. Update Coppice.`);
  }
  const file = modelFile.parse(json);
  const description = describeModel(file.model);
  const options = resolveOptions(description.options, file.options);
  const snapshot = Buffer.from(file.snapshot);
  const checked = { ...file, model: description.name, options, snapshot };
  if (description.trees === 'bracket') {
    const words = ['DT', 'NN', 'VBZ'].map((xpos) => newWord({ form: 'a', xpos }));
    const bracketer = await loadBracketer(checked, decodeSnapshot(snapshot));
    const [{ brackets }] = bracketer.bracket([{ comments: [], words, sideLines: [] }], {});
    if (brackets && preterminalsOf(brackets).length === words.length)
      return { ...checked, lesson: undefined };
    throw new Error('It gives no tree.');
  }
  const { model } = await loadModel(file.model);
  const parser = loadWithCorrections(decodeSnapshot(snapshot), (base) => model.load(base, options));
  const tokens = ['DET', 'NOUN', 'VERB'].map((tag) => ({
    form: 'a',
    lemma: 'a',
    tag,
    ownTag: tag,
    feats: '_',
    marksAfter: '',
  }));
  const [{ heads }] = parser.parse([tokens]);
  if (heads.length !== tokens.length || treeProblem(heads)) throw new Error('It gives no tree.');
  const corrections = (file.corrections?.trees ?? []).map((text): Correction => {
    const sentence = parseSentence(text);
    if (treeProblem(sentence.words.map(({ head }) => head))) throw new Error('A tree is broken.');
    return { sentence, corpusId: null, sentenceId: null, isCarried: false };
  });
  const lesson = file.corrections && {
    summary: correctionSummary.parse(file.corrections),
    corrections,
  };
  return { ...checked, lesson };
}

export async function importModel({ workspace, jobId }: TaskContext, { path, name }: InputFile) {
  const damaged = new UserError('It is not a Coppice model, or it is damaged. Export it again.');
  const file = await readFile(path)
    .then((bytes) =>
      readModel(bytes).catch((error) =>
        Promise.reject(error instanceof UserError ? error : damaged),
      ),
    )
    .catch((error) => Promise.reject(explainFileError(name, error)));
  const { model, options, seed } = file;
  return workspace.transaction(() => {
    const request = { model, options, seed, train: NO_CORPUS, parse: NO_CORPUS };
    const runId = runs.createRun(workspace, jobId, request, file.version);
    if (file.lesson) putLesson(workspace, runId, file.lesson);
    runs.markRunning(workspace, runId, file.backend, file.threads);
    for (const note of [...file.notes, 'Imported from a model file.'])
      runs.addNote(workspace, runId, note);
    for (const point of file.curve) runs.addCurvePoint(workspace, runId, point);
    runs.putCheckpoint(workspace, runId, file.snapshot);
    runs.markDone(workspace, runId, file.seconds);
    return runs.getRun(workspace, runId);
  });
}
