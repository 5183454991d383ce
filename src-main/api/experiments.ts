import { EXPERIMENT_FORMATS, type experimentCalls } from '../../src-shared/contract/experiments.ts';
import { getExperiment } from '../store/experiments.ts';
import { getRun } from '../store/runs.ts';
import { exportExperiment } from './experiments/exports.ts';
import {
  allExperiments,
  cancelExperiment,
  continueInWindow,
  prepareExperiment,
  previewExperiment,
  removeExperiment,
  runInWindow,
} from './experiments/manage.ts';
import { readPlanFile } from './experiments/plan-file.ts';
import { cellCurves, reportExperiment } from './experiments/report.ts';
import { chooseSaveTarget } from './files.ts';
import type { Handlers } from './handler.ts';

export const experimentHandlers: Handlers<typeof experimentCalls> = {
  'experiments.list': allExperiments,
  'experiments.preview': (backend, { plan }) => previewExperiment(backend, plan),
  async 'experiments.start'(backend, { plan, name }) {
    const experimentId = await prepareExperiment(backend, plan, name);
    await runInWindow(backend, experimentId);
    return { experimentId };
  },
  'experiments.report': (backend, { experimentId }) => reportExperiment(backend, experimentId),
  'experiments.curves': ({ workspace }, input) => cellCurves(workspace, input.experimentId, input),
  'experiments.run': ({ workspace }, { runId }) => getRun(workspace, runId),
  'experiments.continue': (backend, { experimentId }) => continueInWindow(backend, experimentId),
  'experiments.cancel': (backend, { experimentId }) => cancelExperiment(backend, experimentId),
  'experiments.remove': (backend, { experimentId }) => removeExperiment(backend, experimentId),
  async 'experiments.export'(backend, { experimentId, format }) {
    const { name } = getExperiment(backend.workspace, experimentId);
    const target = await chooseSaveTarget(backend, name + EXPERIMENT_FORMATS[format]);
    if (target) await exportExperiment(backend, experimentId, { format, path: target.path });
    return target?.saved ?? null;
  },
  'experiments.openPlan': ({ workspace, tickets }, { ticket }) =>
    readPlanFile(workspace, tickets.redeem(ticket)),
};
