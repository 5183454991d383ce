// A run's way to a cluster and back. Its result is gzipped JSON: data alone.
import { readFileSync, rmSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { RunCost } from '../../../src-shared/contract/experiments.ts';
import type { CurvePoint, RunInfo, RunRequest } from '../../../src-shared/contract/runs.ts';
import { messageOf } from '../../../src-shared/errors.ts';
import { wordsKey } from '../../../src-shared/scoring/same-words.ts';
import type { LayerTree } from '../../../src-shared/treebank/dependency-tree.ts';
import { writeText, writeWhole } from '../../files/write.ts';
import { deleteClusterTask, excerptOf } from '../../store/cluster.ts';
import { findCorpus, getRevision } from '../../store/corpora.ts';
import { linkRun } from '../../store/experiments.ts';
import { assertJobIsOpen } from '../../store/jobs.ts';
import {
  createHiddenLayer,
  getTree,
  listRunLayers,
  publishLayer,
  putTree,
  setRunOf,
} from '../../store/layers.ts';
import * as runs from '../../store/runs.ts';
import { sentencePages } from '../../store/sentences.ts';
import { trainedSnapshot } from '../stored-parser.ts';
import type { TaskContext } from '../task.ts';

interface Result {
  run: RunInfo;
  cost?: RunCost;
  /** Of the training corpus. */
  revision: number;
  curve: CurvePoint[];
  snapshot: string;
  /** By the sentence's id, each with the words that it is over. */
  trees: Record<number, [words: string, tree: LayerTree] | undefined>;
}

/** The copy is filled at `scratch`, on the local disk, since `path` may lie on a network file system. */
export async function packCorpora(
  { workspace, progress }: TaskContext,
  input: { path: string; scratch: string; corpusIds: number[]; layerIds: number[] },
) {
  progress('Copying', 0);
  const excerpt = excerptOf(workspace, input.scratch, input);
  await writeWhole(input.path, (temporary) => excerpt.copyTo(temporary));
  excerpt.close();
  rmSync(input.scratch);
}

export async function writeResult(
  { workspace }: TaskContext,
  input: { runId: number; path: string },
) {
  const run = runs.getRun(workspace, input.runId);
  const [layer] = listRunLayers(workspace, run.id);
  const trees: Result['trees'] = {};
  for (const page of sentencePages(workspace, run.parse)) {
    for (const { id, sentence } of page) {
      const stored = getTree(workspace, layer, id);
      if (stored) trees[id] = [wordsKey(sentence), stored.tree];
    }
  }
  const result: Result = {
    run,
    cost: runs.getCost(workspace, run.id),
    revision: getRevision(workspace, run.train.corpusId),
    curve: runs.getCurve(workspace, run.id),
    snapshot: new TextDecoder().decode(trainedSnapshot(workspace, run)),
    trees,
  };
  await writeText(input.path, [JSON.stringify(result)]);
}

/** A task that has ended, with its result file or else the cause of its failure. */
export type EndedTask = { position: number; identity: string; request: RunRequest } & (
  { path: string } | { error: string }
);

function readResult(path: string, request: RunRequest): Result {
  const result: Result = JSON.parse(gunzipSync(readFileSync(path)).toString());
  const keyOf = ({ model, options, seed }: RunRequest) => JSON.stringify([model, options, seed]);
  if (keyOf(result.run) !== keyOf(request)) throw new Error('it is of another run');
  return result;
}

/** Fills a hidden layer. Call the result, in a transaction, to make the run and get its id. */
function storeResult({ workspace, jobId }: TaskContext, request: RunRequest, result: Result) {
  const { run } = result;
  const { corpusId } = request.parse;
  const layerId = createHiddenLayer(workspace, jobId, { corpusId, kind: 'run', runId: null });
  for (const page of sentencePages(workspace, request.parse)) {
    workspace.transaction(() => {
      for (const { id, sentence } of page) {
        // The user may have changed the words while the task ran.
        const [words, tree] = result.trees[id] ?? [];
        if (tree && words === wordsKey(sentence)) putTree(workspace, layerId, id, tree);
      }
    });
  }
  return () => {
    const runId = runs.createRun(workspace, jobId, request, run.version);
    runs.markRunning(workspace, runId, run.backend ?? 'none', run.threads ?? 1);
    if (result.revision === getRevision(workspace, request.train.corpusId)) {
      runs.recordCorpusRevision(workspace, runId);
    }
    for (const note of run.notes) runs.addNote(workspace, runId, note);
    for (const point of result.curve) runs.addCurvePoint(workspace, runId, point);
    runs.putCheckpoint(workspace, runId, Buffer.from(result.snapshot));
    if (result.cost) runs.recordCost(workspace, runId, result.cost);
    runs.markDone(workspace, runId, run.seconds ?? 0);
    setRunOf(workspace, layerId, runId);
    const { name } = runs.getRun(workspace, runId);
    publishLayer(workspace, layerId, { ...run.layers[0], corpusId, name });
    return runId;
  };
}

/** Makes each ended task a run of its experiment, as if it had run here. */
export async function collectResults(
  context: TaskContext,
  input: { experimentId: number; version: string; tasks: EndedTask[] },
) {
  const { workspace, jobId, progress } = context;
  function prepare(task: EndedTask): () => number {
    const failed = (error: string) => () => {
      const runId = runs.createRun(workspace, jobId, task.request, input.version);
      runs.markStopped(workspace, runId, 'failed', error);
      return runId;
    };
    if ('error' in task) return failed(task.error);
    if (!findCorpus(workspace, 'id', task.request.parse.corpusId)) {
      return failed('The corpus that it parsed has been removed.');
    }
    let result: Result;
    try {
      result = readResult(task.path, task.request);
    } catch (error) {
      return failed(`Its result file ${task.path} cannot be read: ${messageOf(error)}.`);
    }
    return storeResult(context, task.request, result);
  }
  input.tasks.forEach((task, index) => {
    progress('Reading results', index / input.tasks.length);
    const makeRun = prepare(task);
    workspace.transaction(() => {
      assertJobIsOpen(workspace, jobId);
      linkRun(workspace, input.experimentId, task, makeRun());
      deleteClusterTask(workspace, input.experimentId, task.position);
    });
  });
}
