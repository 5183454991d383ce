import { availableParallelism } from 'node:os';
import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import type {
  CellCurves,
  CellRun,
  CurveName,
  ExperimentCorpus,
  ExperimentReport,
} from '../../../src-shared/contract/experiments.ts';
import type { CurvePoint, RunInfo } from '../../../src-shared/contract/runs.ts';
import { factorsOf } from '../../../src-shared/experiments/grid.ts';
import {
  COMPARED_SENTENCES,
  measureCurve,
  stabilities,
} from '../../../src-shared/experiments/measures.ts';
import { heldOut, isOwnTraining } from '../../../src-shared/scoring/wording.ts';
import { MODELS } from '../../models/registry.ts';
import { listClusterTasks } from '../../store/cluster.ts';
import { findCorpus } from '../../store/corpora.ts';
import { firstHeads, getExperiment, type Experiment } from '../../store/experiments.ts';
import { listLayers } from '../../store/layers.ts';
import { getCost, getCurve } from '../../store/runs.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Backend } from '../backend.ts';
import { taskName } from '../cluster/slurm.ts';
import { layerOfRun, runsByCell } from './cell-runs.ts';
import { whatChanged } from './design.ts';
import { estimateSeconds } from './estimate.ts';
import { runnerOf } from './runner.ts';
import { pollsOf } from './voting.ts';

/** A dashboard asks again and again for what its finished runs gave, which stays as it is. */
function remembered<Value>(read: (workspace: Workspace, id: number) => Value) {
  const values = new WeakMap<Workspace, Map<number, Value>>();
  return (workspace: Workspace, id: number): Value => {
    const known = values.get(workspace) ?? new Map<number, Value>();
    const value = known.get(id) ?? read(workspace, id);
    values.set(workspace, known.set(id, value));
    return value;
  };
}

const finishedCurve = remembered(getCurve);
const finishedMeasures = remembered((workspace, id) => measureCurve(finishedCurve(workspace, id)));
const comparedHeads = remembered((workspace, id) => firstHeads(workspace, id, COMPARED_SENTENCES));

function curveOf(workspace: Workspace, run: RunInfo | undefined): CurvePoint[] {
  return run ? (run.status === 'done' ? finishedCurve : getCurve)(workspace, run.id) : [];
}

/** The layer that training made. Of its scores, that of the held-out split where there is one. */
function parsesOf(run: RunInfo | undefined) {
  const layer = layerOfRun(run);
  return {
    layer,
    score: heldOut(layer?.scores ?? []),
    brackets: heldOut(layer?.bracketScores ?? []),
  };
}

function cellRun(workspace: Workspace, run: RunInfo | undefined, seed: number): CellRun {
  if (!run) return { seed, status: 'waiting' };
  const { id, name, status, jobId, error, seconds } = run;
  const facts = { seed, id, name, status, jobId: jobId ?? undefined, error: error ?? undefined };
  if (status !== 'done') return facts;
  const { layer, score, brackets } = parsesOf(run);
  const measured = finishedMeasures(workspace, id);
  return {
    ...facts,
    layerId: layer?.id,
    ...measured,
    uas: score?.uas,
    labelledF1: brackets?.protocol === 'parseval' ? brackets.f1 : undefined,
    f1: brackets?.induction.f1,
    shortF1: brackets?.short?.f1,
    seconds: seconds ?? undefined,
    cost: getCost(workspace, id),
  };
}

function cellRuns(workspace: Workspace, runs: (RunInfo | undefined)[]): CellRun[] {
  const described = runs.map((run, index) => cellRun(workspace, run, index + 1));
  const stability = stabilities(
    described.map(({ layerId }, index) =>
      layerId && parsesOf(runs[index]).layer?.structure === 'dependency'
        ? comparedHeads(workspace, layerId)
        : undefined,
    ),
  );
  return described.map((run, index) => ({ ...run, stability: stability[index] }));
}

function consensusRuns(
  workspace: Workspace,
  experiment: Experiment,
): ExperimentReport['consensus'] {
  return pollsOf(workspace, experiment).map(({ seed, layer, layerIds, isReady }) => {
    const score = heldOut(layer?.bracketScores ?? []);
    const { id: layerId, name } = layer ?? {};
    return {
      ...{ seed, layerId, name, f1: score?.induction.f1, shortF1: score?.short?.f1 },
      status: layer ? 'done' : 'waiting',
      voters: isReady ? layerIds.length : undefined,
    };
  });
}

function describeCorpora(
  workspace: Workspace,
  { plan, cells }: Experiment,
  runs: (RunInfo | undefined)[][],
): ExperimentCorpus[] {
  const nameOf = ({ corpusId, split }: CorpusPart) =>
    (findCorpus(workspace, 'id', corpusId)?.name ?? 'removed') + (split ? `@${split}` : '');
  const names = plan.corpora.map(({ train }) => nameOf({ corpusId: train.corpusId }));
  return plan.corpora.map((pair, corpus) => {
    const [train, parse] = [nameOf(pair.train), nameOf(pair.parse)];
    const parses = runs
      .flatMap((ofCell, cell) => (cells[cell].corpus === corpus ? ofCell : []))
      .map(parsesOf);
    const arcs = parses.find(({ score }) => score)?.score;
    const brackets = parses.flatMap((each) => each.brackets ?? []);
    const score = arcs ?? brackets.at(0);
    const isShared = names.filter((name) => name === names[corpus]).length > 1;
    return {
      name: isShared ? `${train} → ${parse}` : names[corpus],
      train,
      parse,
      scored: { corpusId: pair.parse.corpusId, split: score?.split ?? pair.parse.split },
      gold: score && {
        split: score.split,
        sentences: score.sentences,
        words: score.words,
        baselines: { ...arcs?.baselines, ...brackets.at(0)?.induction.baselines },
        isOwnTraining: brackets.some(isOwnTraining),
        short: brackets.at(0)?.short,
      },
      hasImpliedGold:
        brackets.length > 0 &&
        listLayers(workspace, pair.parse.corpusId).some(
          ({ kind, structure }) => kind === 'gold' && structure === 'dependency',
        ),
    };
  });
}

function curveNames(curves: CurvePoint[][]): CurveName[] {
  const phases = new Map<string, Set<string>>();
  // The longest first, so that the phases come in the order of training.
  for (const curve of curves.toSorted((first, second) => second.length - first.length)) {
    for (const { phase, values } of curve) {
      const metrics = phases.get(phase) ?? new Set();
      for (const metric in values) metrics.add(metric);
      phases.set(phase, metrics);
    }
  }
  return [...phases].flatMap(([phase, metrics]) =>
    [...metrics].map((metric) => ({ phase, metric })),
  );
}

export function reportExperiment(backend: Backend, experimentId: number): ExperimentReport {
  const { workspace, jobs } = backend;
  const experiment = getExperiment(workspace, experimentId);
  const { cells, conditions, ...described } = experiment;
  const runs = runsByCell(workspace, experiment);
  const fractions = new Map<number | null | undefined, number>(
    jobs.list().map(({ id, fraction }) => [id, fraction]),
  );
  const pending = runs.flatMap((ofCell, cell) =>
    ofCell
      .filter((run) => run?.status !== 'done' && !run?.error)
      .map((run) => ({ cell, share: 1 - (fractions.get(run?.jobId) ?? 0) })),
  );
  const queued = new Map(
    listClusterTasks(workspace, experimentId).map((task) => [
      task.position,
      `${task.state}, as Slurm task ${taskName(task)}`,
    ]),
  );
  const cores = runnerOf(backend, experimentId)?.cores ?? availableParallelism();
  return {
    ...described,
    version: conditions.version,
    factors: factorsOf(experiment.plan, MODELS),
    corpora: describeCorpora(workspace, experiment, runs),
    cells: cells.map((cell, index) => ({
      ...cell,
      runs: cellRuns(workspace, runs[index]).map((run, seed) => ({
        ...run,
        queued: queued.get(seed * cells.length + index),
      })),
    })),
    consensus: consensusRuns(workspace, experiment),
    curves: curveNames(runs.flat().map((run) => curveOf(workspace, run))),
    secondsLeft: estimateSeconds(workspace, experiment, pending, cores),
    outdated: whatChanged(workspace, experiment),
  };
}

/** Runs that failed are left out: the last values of one that diverged would flatten all others. */
export function cellCurves(
  workspace: Workspace,
  experimentId: number,
  { phase, metric }: CurveName,
): CellCurves {
  return runsByCell(workspace, getExperiment(workspace, experimentId)).map((runs) =>
    runs.map((run) =>
      curveOf(workspace, run?.error ? undefined : run)
        .filter((point) => point.phase === phase && Number.isFinite(point.values[metric]))
        .map(({ epoch, values }) => [epoch, values[metric]]),
    ),
  );
}
