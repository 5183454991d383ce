import { isDeepStrictEqual } from 'node:util';
import type { CorpusPart } from '../../src-shared/contract/call.ts';
import type { RunInfo, RunRequest } from '../../src-shared/contract/runs.ts';
import type { TreeLayer } from '../../src-shared/contract/trees.ts';
import { UserError } from '../../src-shared/errors.ts';
import { wordsKey } from '../../src-shared/scoring/same-words.ts';
import { treeOf, treeProblem } from '../../src-shared/treebank/dependency-tree.ts';
import { NO_HEAD, ROOT, type Sentences } from '../../src-shared/treebank/sentence.ts';
import { distinctTrees, withUserWork } from '../../src-shared/treebank/user-work.ts';
import { counted } from '../../src-shared/wording.ts';
import { VERSION } from '../files/package-paths.ts';
import { isNamed } from '../models/corrections/supervision.ts';
import { describeModel } from '../models/registry.ts';
import { getCorpus, getRevision } from '../store/corpora.ts';
import { findCorrections } from '../store/corrections.ts';
import { getLayer, listLayers, ownTrees } from '../store/layers.ts';
import { getRunCorrections, type Correction, type Lesson } from '../store/run-corrections.ts';
import { findRun, finishedRunsOn } from '../store/runs.ts';
import { getSentence } from '../store/sentence-lookup.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Backend } from './backend.ts';
import { DEFAULT_MODEL, resolveRequest, startRun } from './runs.ts';

/** Each is parsed eight times while it is learned from, and all are held in memory. */
const MOST_CORRECTIONS = 20_000;

/** Corrections before they are counted. */
export interface Gathered {
  source: string;
  corrections: Correction[];
  broken: number;
  layer?: TreeLayer;
}

const canLearn = (model: string) => describeModel(model).learnsCorrections === true;

function runBehind(workspace: Workspace, { baseLayerId }: TreeLayer): RunInfo | undefined {
  return findRun(workspace, 'id', (baseLayerId && getLayer(workspace, baseLayerId).runId) ?? 0);
}

/** What a run learned from that is not in the corrections of this layer of its. */
function inherited(workspace: Workspace, layer: TreeLayer): Correction[] {
  const run = runBehind(workspace, layer);
  const isOwnLayer = run?.layers.at(0)?.id === layer.baseLayerId;
  return (run ? getRunCorrections(workspace, run.id) : [])
    .filter(({ isCarried }) => !(isCarried && isOwnLayer))
    .map((correction) => ({ ...correction, isCarried: false }));
}

/** The user's work in a layer's corrections, and all that the layer's run had been taught. */
export function gatherFromLayer(workspace: Workspace, layerId: number): Gathered {
  const { corpusId, name } = getLayer(workspace, layerId);
  const layer = findCorrections(workspace, corpusId, layerId);
  if (!layer) throw new UserError(`${name} has no corrections. Correct some of its trees first.`);
  const trees = [...ownTrees(workspace, layer)];
  const own = trees
    .filter(({ problem, isStale }) => problem === null && !isStale)
    .map(({ position, tree }): Correction => {
      const { id, sentence } = getSentence(workspace, corpusId, 'position', position);
      return { sentence: withUserWork(sentence, tree), corpusId, sentenceId: id, isCarried: true };
    });
  const redone = new Set(own.map(({ sentence }) => wordsKey(sentence)));
  const earlier = inherited(workspace, layer).filter(
    ({ sentence }) => !redone.has(wordsKey(sentence)),
  );
  const broken = trees.length - own.length;
  return { source: layer.name, layer, corrections: [...earlier, ...own], broken };
}

/** Every arc in these sentences counts as the user's. */
export async function gatherFromTrees(
  source: string,
  sentences: Sentences,
  corpusId: number | null = null,
): Promise<Gathered> {
  const gathered: Gathered = { source, corrections: [], broken: 0 };
  for await (const sentence of sentences) {
    const tree = treeOf(sentence);
    if (!tree) continue;
    if (treeProblem(tree.heads)) gathered.broken++;
    else gathered.corrections.push({ sentence, corpusId, sentenceId: null, isCarried: false });
    if (gathered.corrections.length > MOST_CORRECTIONS) break;
  }
  return gathered;
}

function lessonOf(gathered: Gathered, parse: CorpusPart, base?: RunInfo): Lesson {
  const { source, broken } = gathered;
  if (gathered.corrections.length > MOST_CORRECTIONS) {
    throw new UserError(`${source} holds over ${counted(MOST_CORRECTIONS, 'tree')}. Give fewer.`);
  }
  const taught = distinctTrees(gathered.corrections).map(({ sentence }) => sentence);
  if (taught.length === 0) {
    const leftOut = broken > 0 ? `, apart from ${counted(broken, 'broken tree')}` : '';
    const remedy = gathered.layer ? 'Set or accept some arcs' : 'Fill in some HEAD cells';
    throw new UserError(`${source} holds no arc to learn from${leftOut}. ${remedy} first.`);
  }
  const arcs = taught.flatMap(({ words }) => words.filter(({ head }) => head !== NO_HEAD));
  const carried = gathered.layer?.corpusId === parse.corpusId ? gathered.layer : undefined;
  return {
    corrections: gathered.corrections.map((each) => ({
      ...each,
      isCarried: each.isCarried && carried !== undefined,
    })),
    summary: {
      source,
      sentences: taught.length,
      arcs: arcs.length,
      labels: arcs.filter(({ head, deprel }) => head !== ROOT && isNamed(deprel)).length,
      broken,
      layerId: carried?.id,
      baseRunId: base?.id,
    },
  };
}

/** Continues from the latest finished run that training would only repeat, if there is one. */
export function startTaughtRun(backend: Backend, given: RunRequest, gathered: Gathered) {
  const { workspace } = backend;
  const request = resolveRequest(backend, given);
  const { model, options, seed, train } = request;
  if (!canLearn(model)) {
    throw new UserError(`${model} cannot learn from corrections. Choose another model.`);
  }
  const base = finishedRunsOn(
    workspace,
    train.corpusId,
    getRevision(workspace, train.corpusId),
  ).find((run) =>
    isDeepStrictEqual(
      [run.model, run.options, run.seed, run.train.split, run.version],
      [model, options, seed, train.split, VERSION],
    ),
  );
  return startRun(backend, request, { lesson: lessonOf(gathered, request.parse, base) });
}

/** Continues from the corrected layer's run or else the corpus's newest, or trains the default. */
export function retrain(backend: Backend, layerId: number) {
  const { workspace } = backend;
  const gathered = gatherFromLayer(workspace, layerId);
  const { id: corpusId } = getCorpus(workspace, getLayer(workspace, layerId).corpusId);
  const own = gathered.layer && runBehind(workspace, gathered.layer);
  const newest = listLayers(workspace, corpusId).filter(({ isOfExperiment }) => !isOfExperiment);
  const base = [own, ...newest.reverse().map(({ runId }) => findRun(workspace, 'id', runId ?? 0))]
    .filter((run) => run !== undefined)
    .find(({ model }) => canLearn(model));
  const parse = own?.parse.corpusId === corpusId ? own.parse : { corpusId };
  if (!base) {
    const request = { model: DEFAULT_MODEL, options: {}, seed: 1, train: { corpusId }, parse };
    return startTaughtRun(backend, request, gathered);
  }
  const { model, options, seed, train } = base;
  const lesson = lessonOf(gathered, parse, base);
  return startRun(backend, { model, options, seed, train, parse }, { lesson });
}
