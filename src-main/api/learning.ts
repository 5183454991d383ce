import type { learningCalls } from '../../src-shared/contract/learning.ts';
import { UserError } from '../../src-shared/errors.ts';
import { countCorrections } from '../store/correction-counts.ts';
import { layerPair } from '../store/corrections.ts';
import { addToSample, getSample } from '../store/samples.ts';
import { countSuspects } from '../store/suspects.ts';
import { startCheck } from './checks.ts';
import type { Handlers } from './handler.ts';
import { started } from './jobs.ts';
import { resident } from './residents.ts';
import { retrain } from './retraining.ts';

export const learningHandlers: Handlers<typeof learningCalls> = {
  'learning.status'({ workspace }, { layerId }) {
    const { base, corrections } = layerPair(workspace, layerId);
    return {
      corrected: corrections ? countCorrections(workspace, 'layer', corrections.id) : 0,
      sample: getSample(workspace, base),
      suspects: countSuspects(workspace, { layerId: base.id, correctionsId: corrections?.id }),
    };
  },
  async 'learning.retrain'(backend, { layerId }) {
    const job = await retrain(backend, layerId);
    return { ...started(backend, job), runId: job.runId };
  },
  async 'learning.draw'(backend, { layerId }) {
    const { base } = layerPair(backend.workspace, layerId);
    if (base.kind === 'corrections') throw new UserError(`${base.name} holds only your own trees.`);
    const sample = getSample(backend.workspace, base);
    if (sample && sample.checked < sample.positions.length) return null;
    const drawn = await resident(backend, 'reader').ask('drawSample', {
      corpusId: base.corpusId,
      layerId: base.id,
    });
    if (drawn.positions.length === 0)
      throw new UserError(`${base.name} has no tree left to check.`);
    addToSample(backend.workspace, base, drawn);
    backend.emit({ type: 'changed' });
    return null;
  },
  async 'learning.check'(backend, { layerId }) {
    const { corpusId } = layerPair(backend.workspace, layerId).base;
    return started(backend, await startCheck(backend, { corpusId, layerId, seed: 1 }));
  },
};
