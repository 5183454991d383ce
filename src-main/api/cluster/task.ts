import { constants, copyFileSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { BACKEND_LABELS } from '../../../src-shared/contract/runs.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { explainFileError } from '../../files/file-error.ts';
import { VERSION } from '../../files/package-paths.ts';
import { corporaPath, manifestPath, resultPath, type Manifest } from '../../files/submission.ts';
import { addNote } from '../../store/runs.ts';
import { Backend } from '../backend.ts';
import { modelEnvironment, startRun } from '../runs.ts';

function unpack(folder: string, workspacePath: string): Manifest {
  try {
    const manifest: Manifest = JSON.parse(readFileSync(manifestPath(folder), 'utf8'));
    copyFileSync(corporaPath(folder), workspacePath, constants.COPYFILE_EXCL);
    return manifest;
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EEXIST';
    if (isTaken) throw new UserError(`${workspacePath} exists, and a task needs a new workspace.`);
    throw explainFileError(`${folder}, on ${hostname()}`, error);
  }
}

/** One task of an array, on its node: an ordinary run, in a new workspace of its own. */
export async function runClusterTask(folder: string, position: number, workspacePath: string) {
  const { version, tasks } = unpack(folder, workspacePath);
  const task = tasks[position];
  if (!task) throw new UserError(`${folder} has no task ${position}.`);
  if (version !== VERSION) {
    throw new UserError(`It was submitted by Coppice ${version}, and the node runs ${VERSION}.`);
  }
  if (task.backend === 'wasm') process.env.COPPICE_BACKEND = 'wasm';
  const backend = new Backend(workspacePath);
  try {
    const found = (await modelEnvironment(backend, task.request.model)).COPPICE_BACKEND ?? 'none';
    if (found !== task.backend) {
      throw new UserError(
        `${hostname()} cannot run ${BACKEND_LABELS[task.backend]}, as the experiment does.` +
          ' Use other nodes, or submit it with COPPICE_BACKEND=wasm.',
      );
    }
    // A quiet run takes no second core, which Slurm has not given it.
    const { id: runId } = await (await startRun(backend, task.request, { isQuiet: true })).result;
    const { SLURM_ARRAY_JOB_ID: array, SLURM_ARRAY_TASK_ID: index } = process.env;
    addNote(backend.workspace, runId, `Ran on ${hostname()}, as Slurm task ${array}_${index}.`);
    const path = resultPath(folder, position);
    await backend.jobs.start({
      task: 'writeResult',
      title: 'Writing the result',
      input: () => ({ runId, path }),
    }).result;
    return { path };
  } finally {
    await backend.close();
  }
}
