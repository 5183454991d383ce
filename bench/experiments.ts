// Times the dashboard's calls on an experiment of nearly the largest size. Its runs are made up, as
// training them would take hours. Given a path, it leaves the workspace there to be looked at.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Backend } from '../src-main/api/backend.ts';
import { slotsOf, type Slot } from '../src-main/api/experiments/slots.ts';
import { exportExperiment } from '../src-main/api/experiments/exports.ts';
import { prepareExperiment, previewExperiment } from '../src-main/api/experiments/manage.ts';
import { cellCurves, reportExperiment } from '../src-main/api/experiments/report.ts';
import { startImport } from '../src-main/api/imports.ts';
import { SAMPLE_CORPUS, VERSION } from '../src-main/files/package-paths.ts';
import { listCorpora } from '../src-main/store/corpora.ts';
import { getExperiment, linkRun } from '../src-main/store/experiments.ts';
import { createJob, endJob } from '../src-main/store/jobs.ts';
import { createHiddenLayer, publishLayer, putTree } from '../src-main/store/layers.ts';
import { addCurvePoint, createRun, markDone } from '../src-main/store/runs.ts';
import { sentencePages, type StoredSentence } from '../src-main/store/sentences.ts';
import { contrastsOf, effectOf } from '../src-shared/experiments/effects.ts';
import { hypothesisGrid } from '../src-shared/experiments/hypotheses.ts';
import { COMPARED_SENTENCES } from '../src-shared/experiments/measures.ts';
import { tableOf } from '../src-shared/experiments/rows.ts';
import { Random } from '../src-shared/random.ts';
import { AttachmentScorer } from '../src-shared/scoring/attachment.ts';
import { CHAINS } from '../src-shared/treebank/chains.ts';
import { treeOf } from '../src-shared/treebank/dependency-tree.ts';

const [CORPORA, PHASE] = [3, 'Training the VAE'];
const folder = mkdtempSync(join(tmpdir(), 'coppice-bench-'));
const [path = join(folder, 'workspace.coppice'), seeds = '11'] = process.argv.slice(2);
const backend = new Backend(path);
const { workspace } = backend;
const random = new Random(1);

function makeUpRun(jobId: number, { request, cell }: Slot, page: StoredSentence[]): number {
  const runId = createRun(workspace, jobId, request, VERSION);
  const quality = (1 + cell / CORPORA) / 40;
  for (let epoch = 0; epoch <= 4; epoch += 0.25) {
    const near = (value: number) => value * (1 + 0.02 * random.uniform());
    const risen = quality * (1 - Math.exp(-epoch));
    const values = { uas: near(50 + 20 * risen), perplexity: near(12 - 5 * risen) };
    const others = { wordsPerSecond: near(4000 + 900 * (cell % 7)), neighbourShare: near(50) };
    const entropy = near(1.2 - risen);
    addCurvePoint(workspace, runId, {
      phase: PHASE,
      epoch,
      values: { ...values, ...others, entropy },
    });
  }
  const { corpusId } = request.parse;
  const layerId = createHiddenLayer(workspace, jobId, { corpusId, kind: 'run', runId });
  const scorer = new AttachmentScorer();
  for (const { id, sentence } of page) {
    const gold = treeOf(sentence)?.heads ?? [];
    const heads = random.uniform() < quality ? gold : CHAINS['next-word'](gold.length);
    putTree(workspace, layerId, id, { heads });
    scorer.add(Array(gold.length).fill(false), gold, heads);
  }
  const scores = [scorer.result() ?? []].flat().map((score) => ({ ...score, split: null }));
  publishLayer(workspace, layerId, { corpusId, name: `run-${runId}`, scores });
  markDone(workspace, runId, 10 + random.uniform());
  return runId;
}

const pages = new Map<number, StoredSentence[]>();
for (let copy = 0; copy < CORPORA; copy++) {
  const { id } = await startImport(backend, [{ path: SAMPLE_CORPUS, name: SAMPLE_CORPUS }]).result;
  const [page] = sentencePages(workspace, { corpusId: id });
  pages.set(id, page.slice(0, COMPARED_SENTENCES));
}
const corpora = [...pages.keys()].map((corpusId) => ({ train: { corpusId }, parse: { corpusId } }));
const plan = { ...hypothesisGrid('c'), set: {}, seeds: Number(seeds), corpora };
const id = await prepareExperiment(backend, plan);
workspace.transaction(() => {
  const jobId = createJob(workspace);
  for (const slot of slotsOf(getExperiment(workspace, id))) {
    linkRun(
      workspace,
      id,
      slot,
      makeUpRun(jobId, slot, pages.get(slot.request.parse.corpusId) ?? []),
    );
  }
  endJob(workspace, jobId);
});

async function time<Result>(name: string, work: () => Result | Promise<Result>): Promise<Result> {
  const started = performance.now();
  const result = await work();
  console.log(`${name.padEnd(28)}${(performance.now() - started).toFixed(0).padStart(6)} ms`);
  return result;
}

console.log(`${getExperiment(workspace, id).runs} runs`);
await time('Report, the first time', () => reportExperiment(backend, id));
const report = await time('Report, again', () => reportExperiment(backend, id));
await time('Curves', () => cellCurves(workspace, id, { phase: PHASE, metric: 'uas' }));
await time('Every effect', () => {
  const { cells, factors, measures } = tableOf(report);
  return contrastsOf(factors).map((each) => measures.map((key) => effectOf(cells, each, key)));
});
await time('Count and time estimate', () => previewExperiment(backend, plan));
await time('List of corpora', () => listCorpora(workspace));
for (const format of ['csv', 'tex', 'svg'] as const) {
  await time(`Export ${format}`, () =>
    exportExperiment(backend, id, { format, path: join(folder, format) }),
  );
}
await backend.close();
rmSync(folder, { recursive: true });
