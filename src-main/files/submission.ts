// The folder of one submission to Slurm: all that its tasks read and write.
import { join } from 'node:path';
import type { BackendName, RunRequest } from '../../src-shared/contract/runs.ts';
import { shellWord } from '../../src-shared/wording.ts';

export interface Manifest {
  version: string;
  /** By position in the experiment. */
  tasks: Record<number, { request: RunRequest; backend: BackendName } | undefined>;
}

export const manifestPath = (folder: string) => join(folder, 'tasks.json');
/** A workspace with the corpora alone. Tasks copy it, and none opens it. */
export const corporaPath = (folder: string) => join(folder, 'corpora.coppice');
export const scriptPath = (folder: string) => join(folder, 'task.sh');
export const resultPath = (folder: string, position: number) =>
  join(folder, `result-${position}.json.gz`);

export const TASK_COMMAND = 'slurm-task';

/**
 * Its arguments are the positions of an array's runs, so the array's indices always start at 0,
 * however few of the runs it holds and however low MaxArraySize is.
 */
export function taskScript(folder: string, command: string[], env: Record<string, string>): string {
  return [
    '#!/bin/sh',
    'set -eu',
    'shift "$SLURM_ARRAY_TASK_ID"',
    ...Object.entries(env).map(([name, value]) => `export ${name}=${shellWord(value)}`),
    '# SQLite is unsafe on a network file system, so the task works on the node’s own disk.',
    'scratch=$(mktemp -d)',
    `trap 'rm -rf "$scratch"' EXIT`,
    `trap 'exit 143' HUP INT TERM`,
    `${command.map(shellWord).join(' ')} --workspace "$scratch/task.coppice" ${TASK_COMMAND} ${shellWord(folder)} "$1"`,
    '',
  ].join('\n');
}
