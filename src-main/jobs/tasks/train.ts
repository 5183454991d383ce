import { constants, getPriority, setPriority } from 'node:os';
import { Random } from '../../../src-shared/random.ts';
import {
  CORRECTION_EPOCHS,
  learnCorrections,
  withoutCorrections,
} from '../../models/corrections/corrected-parser.ts';
import { loadModel, prepareBackend } from '../../models/load.ts';
import type { TrainingContext } from '../../models/model.ts';
import { describeModel } from '../../models/registry.ts';
import { decodeSnapshot, encodeSnapshot } from '../../models/snapshot.ts';
import { continueCorrections } from '../../store/corrections.ts';
import { listLayers } from '../../store/layers.ts';
import {
  addCurvePoint,
  addNote,
  findRun,
  getRun,
  markDone,
  markRunning,
  putCheckpoint,
  recordCorpusRevision,
  recordCost,
} from '../../store/runs.ts';
import { trainBracketer } from '../bracket-runs.ts';
import { Checkpoints } from '../checkpoints.ts';
import { corpusTokens } from '../corpus-tokens.ts';
import { curveAccuracy } from '../curve-accuracy.ts';
import { trainedSnapshot, type AnyParser } from '../stored-parser.ts';
import type { TaskContext } from '../task.ts';
import { Taught } from '../taught.ts';
import { indexLayer } from '../upkeep.ts';
import { parseIntoLayer } from './parse.ts';

const CORRECTIONS_PHASE = 'Corrections';

export async function train(context: TaskContext, { runId }: { runId: number }) {
  const { workspace, progress, emit } = context;
  // The window comes first. Only a privileged process may raise its priority, so never try to.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const started = performance.now();
  const run = getRun(workspace, runId);
  const backend = await prepareBackend(run.model);
  if (run.backend && run.backend !== backend) {
    addNote(workspace, runId, 'It was resumed on another backend, so its last digits may differ.');
  }
  const random = new Random(run.seed);
  const checkpoints = new Checkpoints(workspace, run, random, started);
  const threads = backend === 'native' ? Number(process.env.TF_NUM_INTRAOP_THREADS) : 1;
  markRunning(workspace, runId, backend, threads);
  emit({ type: 'changed' });

  const withAccuracy = curveAccuracy(workspace, run);
  const plot: TrainingContext['plot'] = (given, current) => {
    const point = withAccuracy(given, current);
    addCurvePoint(workspace, runId, point);
    emit({ type: 'curve', runId, point });
  };
  const note = (text: string) => addNote(workspace, runId, text);
  const between = (from: number, to: number) => (stage: string, fraction: number) =>
    progress(stage, from + fraction * (to - from));

  const base = findRun(workspace, 'id', run.corrections?.baseRunId ?? 0);
  const { trees, supervision } = describeModel(run.model);
  // Reading off a treebank's grammar takes far less time than parsing with it.
  const alone = supervision === 'trees' ? 0.2 : 0.95;
  const [trainedAt, taughtAt] = base ? [0, 0.3] : run.corrections ? [0.9, 0.95] : [alone, alone];
  recordCorpusRevision(workspace, runId, base?.id);
  const training: TrainingContext = {
    ...{ random, plot, note },
    progress: between(0, trainedAt),
    checkpoint: (state) => checkpoints.offer(state),
    resumeFrom: checkpoints.resumeFrom,
  };
  let parser: AnyParser;
  if (trees === 'bracket') parser = await trainBracketer(context, run, training);
  else if (base) {
    const { model } = await loadModel(run.model);
    const snapshot = decodeSnapshot(trainedSnapshot(workspace, base));
    parser = model.load(withoutCorrections(snapshot), run.options);
    note(`Continued from the unsupervised model of ${base.name}.`);
  } else {
    const { model } = await loadModel(run.model);
    parser = model.train(corpusTokens(context, run.train), run.options, training);
  }
  if (run.corrections && 'parse' in parser) {
    plot({ phase: CORRECTIONS_PHASE, epoch: 0, values: {} }, parser);
    // A generator of its own gives the same result whether the model was trained or taken over.
    parser = learnCorrections(parser, new Taught(workspace, run).supervision(), {
      random: new Random(run.seed),
      progress: between(trainedAt, taughtAt),
    });
    plot({ phase: CORRECTIONS_PHASE, epoch: CORRECTION_EPOCHS, values: {} }, parser);
  }

  const trainingSeconds = checkpoints.processorSeconds;
  const publish = parseIntoLayer(
    { ...context, progress: between(taughtAt, 1) },
    run,
    parser,
    run.parse,
  );
  const trained = encodeSnapshot(parser.save());
  const published = workspace.transaction(() => {
    const layer = publish();
    const earlier = listLayers(workspace, layer.corpusId).find(
      ({ id }) => id === run.corrections?.layerId,
    );
    if (earlier) continueCorrections(workspace, earlier.id, layer.id);
    putCheckpoint(workspace, runId, trained);
    markDone(workspace, runId, checkpoints.seconds);
    const peakMegabytes = process.resourceUsage().maxRSS / 1024;
    recordCost(workspace, runId, { trainingSeconds, peakMegabytes });
    return layer;
  });
  indexLayer(context, published);
  return getRun(workspace, runId);
}
