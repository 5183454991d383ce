import { Random } from '../../../src-shared/random.ts';
import { loadModel } from '../../models/load.ts';
import { encodeSnapshot } from '../../models/snapshot.ts';
import {
  addCurvePoint,
  addNote,
  getRun,
  markDone,
  markRunning,
  putCheckpoint,
} from '../../store/runs.ts';
import { Checkpoints } from '../checkpoints.ts';
import { corpusTokens } from '../corpus-tokens.ts';
import { curveAccuracy } from '../curve-accuracy.ts';
import type { TaskContext } from '../task.ts';
import { parseIntoLayer } from './parse.ts';

/** Of the progress bar; parsing has the rest. */
const TRAINING_SHARE = 0.95;

export async function train(context: TaskContext, { runId }: { runId: number }) {
  const { workspace, progress, emit } = context;
  const started = performance.now();
  const run = getRun(workspace, runId);
  const { model, backend } = await loadModel(run.model);
  if (run.backend && run.backend !== backend) {
    addNote(workspace, runId, 'It was resumed on another backend, so its last digits may differ.');
  }
  const random = new Random(run.seed);
  const checkpoints = new Checkpoints(workspace, run, random, started);
  markRunning(workspace, runId, backend, 1);
  emit({ type: 'changed' });

  const sentences = corpusTokens(context, run.train);
  const withAccuracy = curveAccuracy(workspace, run);
  const parser = model.train(sentences, run.options, {
    random,
    progress: (stage, fraction) => progress(stage, fraction * TRAINING_SHARE),
    plot(given, current) {
      const point = withAccuracy(given, current);
      addCurvePoint(workspace, runId, point);
      emit({ type: 'curve', runId, point });
    },
    note: (text) => addNote(workspace, runId, text),
    checkpoint: (state) => checkpoints.offer(state),
    resumeFrom: checkpoints.resumeFrom,
  });

  const whileParsing = (stage: string, fraction: number) =>
    progress(stage, TRAINING_SHARE + fraction * (1 - TRAINING_SHARE));
  const publish = parseIntoLayer({ ...context, progress: whileParsing }, run, parser, run.parse);
  const trained = encodeSnapshot(parser.save());
  workspace.transaction(() => {
    publish();
    putCheckpoint(workspace, runId, trained);
    markDone(workspace, runId, checkpoints.seconds);
  });
  return getRun(workspace, runId);
}
