import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, UserError } from '../../../src-shared/errors.ts';
import { counted, shellWord } from '../../../src-shared/wording.ts';
import { explainFileError } from '../../files/file-error.ts';
import {
  corporaPath,
  manifestPath,
  scriptPath,
  taskScript,
  type Manifest,
} from '../../files/submission.ts';
import { writeText } from '../../files/write.ts';
import {
  listClusterTasks,
  putClusterTask,
  setClusterSettings,
  type ClusterSettings,
} from '../../store/cluster.ts';
import { setResumes, unlinkRun, type Experiment } from '../../store/experiments.ts';
import type { Backend } from '../backend.ts';
import { assertCurrent, backendOf, whatChanged } from '../experiments/design.ts';
import { openSlots, type Slot } from '../experiments/slots.ts';
import { dueVotes } from '../experiments/voting.ts';
import { collectInTurn } from './collect.ts';
import { checkSbatch, largestArray, submitArray } from './slurm.ts';
import { inTurn } from './turn.ts';

export interface Submission {
  runs: number;
  folder: string;
  arrayIds: string[];
}

/** For the names of a folder and a job. */
const slugOf = (name: string) => name.replace(/[^\p{L}\p{M}\d.-]+/gu, '-').slice(0, 40);

function makeFolder(parent: string, name: string): string {
  try {
    mkdirSync(parent, { recursive: true });
    return mkdtempSync(join(parent, `${slugOf(name)}-`));
  } catch (error) {
    throw explainFileError(parent, error);
  }
}

async function fillFolder(
  backend: Backend,
  experiment: Experiment,
  slots: Slot[],
  { folder, command, env }: ClusterSettings,
): Promise<void> {
  const { version, revisions, startingLayers } = experiment.conditions;
  await backend.jobs.start({
    task: 'packCorpora',
    title: 'Copying the corpora for Slurm',
    isQuiet: true,
    input: () => ({
      path: corporaPath(folder),
      // A killed worker cannot tidy up, so the place is this process's.
      scratch: backend.tickets.temporaryPath(),
      corpusIds: Object.keys(revisions).map(Number),
      layerIds: Object.values(startingLayers),
    }),
  }).result;
  assertCurrent(experiment, whatChanged(backend.workspace, experiment));
  const tasks = slots.map(({ position, request }) => [
    position,
    { request, backend: backendOf(experiment, request.model) },
  ]);
  const manifest: Manifest = { version, tasks: Object.fromEntries(tasks) };
  await writeText(manifestPath(folder), [JSON.stringify(manifest, null, 2)]);
  await writeText(scriptPath(folder), [taskScript(folder, command, env)]);
}

async function submitSlots(
  backend: Backend,
  experiment: Experiment,
  slots: Slot[],
  settings: ClusterSettings,
): Promise<Submission> {
  const { workspace } = backend;
  const size = await largestArray();
  const folder = makeFolder(settings.folder, experiment.name);
  const arrayIds: string[] = [];
  try {
    await fillFolder(backend, experiment, slots, { ...settings, folder });
    for (let from = 0; from < slots.length; from += size) {
      const positions = slots.slice(from, from + size).map(({ position }) => position);
      const arrayId = await submitArray({
        name: `coppice-${slugOf(experiment.name)}`,
        script: scriptPath(folder),
        options: settings.sbatchOptions,
        jobs: settings.jobs,
        // Slurm's limit holds within one array, so under a limit they follow each other.
        after: settings.jobs ? arrayIds.at(-1) : undefined,
        ...{ folder, positions },
      });
      arrayIds.push(arrayId);
      workspace.transaction(() => {
        setClusterSettings(workspace, experiment.id, settings);
        setResumes(workspace, experiment.id, false);
        positions.forEach((position, arrayIndex) => {
          unlinkRun(workspace, experiment.id, position);
          const task = { position, folder, arrayId, arrayIndex, state: 'pending' };
          putClusterTask(workspace, experiment.id, task);
        });
      });
    }
  } catch (error) {
    if (arrayIds.length === 0) rmSync(folder, { recursive: true, force: true });
    if (arrayIds.length === 0 || !(error instanceof UserError)) throw error;
    throw new UserError(
      `${messageOf(error)} ${arrayIds.length * size} of ${counted(slots.length, 'run')} are in the queue;` +
        ` "coppice experiments continue ${shellWord(experiment.name)}" submits the rest.`,
    );
  }
  return { runs: slots.length, folder, arrayIds };
}

/** Submits the runs that are neither finished nor in the queue. Undefined if there are none. */
export async function submit(
  backend: Backend,
  experimentId: number,
  settings: ClusterSettings,
): Promise<Submission | undefined> {
  const { workspace } = backend;
  await checkSbatch(settings.sbatchOptions);
  return inTurn(backend, experimentId, async (experiment) => {
    await collectInTurn(backend, experiment);
    const queued = new Set(
      listClusterTasks(workspace, experimentId).map(({ position }) => position),
    );
    const slots = workspace.transaction(() =>
      openSlots(workspace, experiment, { retriesFailed: true, skipped: queued }),
    );
    if (slots.length > 0) {
      assertCurrent(experiment, whatChanged(workspace, experiment));
      return submitSlots(backend, experiment, slots, settings);
    }
    for (const job of dueVotes(backend, experiment)) await job.result;
    return undefined;
  }).finally(() => backend.emit({ type: 'changed' }));
}
