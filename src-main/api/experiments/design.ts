import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import type { ExperimentPlan, PlannedCell } from '../../../src-shared/contract/experiments.ts';
import type { BackendName } from '../../../src-shared/contract/runs.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { checkedPlan, plannedCells } from '../../../src-shared/experiments/grid.ts';
import { BASELINE_MODELS, contenders } from '../../../src-shared/experiments/lecture.ts';
import { partSize } from '../../../src-shared/treebank/splits.ts';
import { quoted } from '../../../src-shared/wording.ts';
import { VERSION } from '../../files/package-paths.ts';
import { startingLayer } from '../../jobs/starting-trees.ts';
import { describeModel, MODELS } from '../../models/registry.ts';
import { findCorpus, getCorpus, getRevision } from '../../store/corpora.ts';
import type { Design, Experiment } from '../../store/experiments.ts';
import { listLayers } from '../../store/layers.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Backend } from '../backend.ts';
import { modelEnvironment } from '../runs.ts';

export const checkPlan = (plan: ExperimentPlan) => checkedPlan(plan, describeModel);

/** The models of the lecture's table: those named, or else all, but for those left out. */
export function chooseContenders({
  models,
  without = [],
}: {
  models?: string[];
  without?: string[];
}) {
  const all = contenders(MODELS);
  const names = all.map(({ name }) => name);
  const [wanted, unwanted] = [models ?? names, without].map((list) =>
    list.map((name) => name.toLowerCase()),
  );
  const unknown =
    wanted.find((name) => !names.includes(name) && !BASELINE_MODELS.includes(name)) ??
    unwanted.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new UserError(
      `${quoted(unknown)} is not among the models to choose from: ${names.join(', ')}.`,
    );
  }
  return all.filter(({ name }) => wanted.includes(name) && !unwanted.includes(name));
}

/** What would compute this design's models now. */
export async function currentBackend(
  backend: Backend,
  { cells }: Pick<Design, 'cells'>,
): Promise<BackendName> {
  const neural = cells.find(({ model }) => describeModel(model).usesTensors);
  return (neural && (await modelEnvironment(backend, neural.model)).COPPICE_BACKEND) ?? 'none';
}

function checkedPart(workspace: Workspace, part: CorpusPart, isForTraining: boolean): CorpusPart {
  const corpus = getCorpus(workspace, part.corpusId);
  const split = part.split ?? (isForTraining && corpus.splits.train ? 'train' : undefined);
  if (partSize(corpus, split) === 0) throw new UserError(`${corpus.name} has no ${split} split.`);
  return { corpusId: corpus.id, split };
}

/** An option gives a layer by its name, which another layer may take later. */
function startingLayers(workspace: Workspace, plan: ExperimentPlan, cells: PlannedCell[]) {
  const found = cells.flatMap(({ model, options, corpus }, cell) => {
    const layer = startingLayer(workspace, { model, options, train: plan.corpora[corpus].train });
    return layer ? [[cell, layer.id] as const] : [];
  });
  return Object.fromEntries(found);
}

export async function designExperiment(backend: Backend, given: ExperimentPlan): Promise<Design> {
  const { workspace } = backend;
  const { hypothesis, isTable, model, set, vary, except, seeds } = checkPlan(given);
  const corpora = given.corpora.map(({ train, parse }) => ({
    train: checkedPart(workspace, train, true),
    parse: checkedPart(workspace, parse, false),
  }));
  if (corpora.length === 0) throw new UserError('Choose a corpus to learn from.');
  if (new Set(corpora.map((pair) => JSON.stringify(pair))).size < corpora.length) {
    throw new UserError('The same corpus is given twice. Leave one out.');
  }
  const scored = getCorpus(workspace, corpora[0].parse.corpusId);
  if (isTable && !scored.layers.some(({ kind }) => kind === 'gold')) {
    throw new UserError(`${scored.name} has no gold trees to score against. Choose a treebank.`);
  }
  const plan = { hypothesis, isTable, model, set, vary, except, seeds, corpora };
  const cells = plannedCells(plan, describeModel);
  const revisions = Object.fromEntries(
    corpora
      .flatMap(({ train, parse }) => [train.corpusId, parse.corpusId])
      .map((corpusId) => [corpusId, getRevision(workspace, corpusId)]),
  );
  const conditions = {
    version: VERSION,
    backend: await currentBackend(backend, { cells }),
    revisions,
    startingLayers: startingLayers(workspace, plan, cells),
  };
  return { plan, cells, conditions };
}

export function backendOf({ conditions }: Design, model: string): BackendName {
  return describeModel(model).usesTensors ? conditions.backend : 'none';
}

export function assertCurrent({ name }: Experiment, change: string | undefined): void {
  if (change) throw new UserError(`${name} cannot go on. ${change} Run it anew.`);
}

/** Why further runs would not be comparable with those that it has. */
export function whatChanged(
  workspace: Workspace,
  { conditions, plan }: Design,
): string | undefined {
  if (conditions.version !== VERSION) return `It was begun with Coppice ${conditions.version}.`;
  for (const [corpusId, revision] of Object.entries(conditions.revisions)) {
    const corpus = findCorpus(workspace, 'id', Number(corpusId));
    if (!corpus) return 'One of its corpora has been removed.';
    if (getRevision(workspace, corpus.id) !== revision) {
      return `The words or tags of ${corpus.name} have changed since it began.`;
    }
  }
  const starts = Object.values(conditions.startingLayers);
  const isThere = (layerId: number) =>
    plan.corpora.some(({ train }) =>
      listLayers(workspace, train.corpusId).some(({ id }) => id === layerId),
    );
  return [...new Set(starts)].every(isThere)
    ? undefined
    : 'A layer that it starts from has been removed.';
}
