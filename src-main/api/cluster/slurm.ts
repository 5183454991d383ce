// Slurm's commands. None goes through a shell.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { UserError } from '../../../src-shared/errors.ts';

const TIMEOUT_MS = 120_000;

/** A profile may set these to filter squeue and scancel, which would hide our tasks from us. */
const FILTERS = /^(SQUEUE|SCANCEL)_/;

export class SlurmMissing extends UserError {}

async function slurm(program: string, args: string[]): Promise<string> {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !FILTERS.test(name)),
  );
  try {
    return (await promisify(execFile)(program, args, { env, timeout: TIMEOUT_MS })).stdout;
  } catch (error) {
    const {
      code,
      killed,
      stderr = '',
    } = error as { code: unknown; killed?: boolean; stderr?: string };
    if (code === 'ENOENT') {
      throw new SlurmMissing(
        `Slurm’s ${program} is not on the PATH. Run this on a login node of the cluster, after any "module load slurm".`,
      );
    }
    const said = stderr
      .split('\n')
      .map((line) =>
        line
          .replace(/^\w+: (error: |fatal: )?/, '')
          .trim()
          .replace(/\.$/, ''),
      )
      .filter(Boolean);
    const cause = killed ? 'no answer in two minutes' : said.join('; ') || `exit code ${code}`;
    throw new UserError(`${program} refused: ${cause}.`);
  }
}

/** With these, sbatch would not run our array, or would not tell us its id. */
const RESERVED = /^(--(array|wrap|wait|quiet|test-only|help|usage|version)(=|$)|-a|-[WQhV]$)/;

/** Also shows, before anything is imported or copied, whether there is a Slurm. */
export async function checkSbatch(options: string[]): Promise<void> {
  const reserved = options.find((option) => RESERVED.test(option));
  if (reserved) {
    throw new UserError(
      `Leave out sbatch’s ${reserved}: Coppice makes the array and follows it. --jobs limits the tasks at once.`,
    );
  }
  await slurm('sbatch', ['--version']);
}

/** How many tasks one array may have. */
export async function largestArray(): Promise<number> {
  const config = await slurm('scontrol', ['show', 'config']);
  const limits = [...config.matchAll(/\b(?:MaxArraySize|max_array_tasks)\s*=\s*(\d+)/gi)];
  const most = Math.min(...limits.map(([, limit]) => Number(limit)));
  if (most === 0) throw new UserError('This cluster allows no job arrays: its MaxArraySize is 0.');
  return most;
}

export interface JobArray {
  name: string;
  folder: string;
  script: string;
  /** The script's arguments, one for each task. */
  positions: number[];
  options: string[];
  jobs?: number;
  /** It starts once this array has ended. */
  after?: string;
}

const jobIdOf = (arrayId: string) => arrayId.split(';')[0];

/** Returns `ID` or, if the user chose a cluster, `ID;CLUSTER`. Of repeated options, the last holds. */
export async function submitArray(array: JobArray): Promise<string> {
  const { positions, jobs, after } = array;
  const output = await slurm('sbatch', [
    `--job-name=${array.name}`,
    `--chdir=${array.folder}`,
    ...array.options,
    ...(after ? [`--dependency=afterany:${jobIdOf(after)}`] : []),
    '--parsable',
    `--array=0-${positions.length - 1}${jobs ? `%${jobs}` : ''}`,
    array.script,
    ...positions.map(String),
  ]);
  // A site's wrapper may print more.
  const arrayId = output.match(/^\d+(;\S+)?$/gm)?.at(-1);
  if (arrayId) return arrayId;
  throw new UserError(
    `sbatch gave no job id, but said: ${output.trim().replace(/\s+/g, ' ') || 'nothing'}.`,
  );
}

/** For each cluster, the flag that chooses it and the ids of these arrays on it. */
function byCluster(arrayIds: string[]) {
  const groups = Map.groupBy(new Set(arrayIds), (arrayId) => arrayId.split(';').at(1));
  return [...groups].map(([cluster, own]) => ({
    flags: cluster ? [`--clusters=${cluster}`] : [],
    ids: own.map(jobIdOf),
  }));
}

export interface TaskState {
  /** One of squeue's job state codes, such as PENDING. */
  state: string;
  reason: string;
}

/** As Slurm writes it, such as `4711_3`. */
export const taskName = ({ arrayId, arrayIndex }: { arrayId: string; arrayIndex: number }) =>
  `${jobIdOf(arrayId)}_${arrayIndex}`;

/** By `taskName`. Slurm forgets a task some minutes after its end. */
export async function taskStates(arrayIds: string[]): Promise<Map<string, TaskState>> {
  const states = new Map<string, TaskState>();
  for (const { flags, ids } of byCluster(arrayIds)) {
    const asked = ['--noheader', '--array', '--states=all', '--format=%i|%T|%r', `--jobs=${ids}`];
    const output = await slurm('squeue', [...flags, ...asked]).catch((error: Error) => {
      // Its answer to a single id that it has forgotten.
      if (ids.length === 1 && error.message.includes('Invalid job id')) return '';
      throw error;
    });
    for (const [, name, state, reason] of output.matchAll(/^(\d+_\d+)\|(\w+)\|(.*)$/gm)) {
      states.set(name, { state, reason });
    }
  }
  return states;
}

const FAILURES: Record<string, string> = {
  TIMEOUT: 'ran out of time. Resubmit it with a longer --time',
  OUT_OF_MEMORY: 'ran out of memory. Resubmit it with a larger --mem',
  CANCELLED: 'was cancelled',
  PREEMPTED: 'was preempted',
  DEADLINE: 'missed its deadline',
  NODE_FAIL: 'lost its node',
  BOOT_FAIL: 'lost its node',
  FAILED: 'failed',
};

/** Undefined while the task may still give a result. A completed one's may be slow to cross the network. */
export function failureOf(known: TaskState | undefined): string | undefined {
  return known ? FAILURES[known.state] : 'ended without a result';
}

export async function cancelArrays(arrayIds: string[]): Promise<void> {
  for (const { flags, ids } of byCluster(arrayIds))
    await slurm('scancel', [...flags, '--quiet', ...ids]);
}
