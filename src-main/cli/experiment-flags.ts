// The flags that the commands of experiments share.
import { Option, type Command } from 'commander';
import { extname, resolve } from 'node:path';
import {
  DEFAULT_SEEDS,
  EXPERIMENT_EXTENSION,
  formatsOf,
  EXPERIMENT_FORMATS,
  MAX_EXPERIMENT_RUNS,
  type ExperimentPlan,
} from '../../src-shared/contract/experiments.ts';
import { UserError } from '../../src-shared/errors.ts';
import { checkTarget } from '../files/write.ts';
import { repeated, wholeNumber, type Session } from './session.ts';
import { withSlurmFlags, type SlurmFlags } from './slurm.ts';

export interface RunFlags extends SlurmFlags {
  output?: string[];
}

export interface PlanFlags extends RunFlags {
  set?: string[];
  seeds?: number;
  name?: string;
  dryRun?: boolean;
}

export const withOutput = (command: Command) =>
  command.option(
    '-o, --output <file>',
    `write .csv, .tex, .svg (of a grid), .md (of a table), or a ${EXPERIMENT_EXTENSION} that reruns it; may be repeated`,
    repeated,
  );

export const withRunFlags = (command: Command) =>
  withSlurmFlags(withOutput(command)).addOption(
    new Option(
      '--jobs <number>',
      'runs at once (default: one for each core, or on Slurm no limit)',
    ).argParser(wholeNumber(1, MAX_EXPERIMENT_RUNS)),
  );

export const withPlanFlags = (command: Command) =>
  withRunFlags(
    command
      .option(
        '--set <key=value>',
        'set an option in every model that has it; may be repeated',
        repeated,
      )
      .option(
        '--seeds <number>',
        `run with the seeds 1 to this (default: ${DEFAULT_SEEDS})`,
        wholeNumber(1, MAX_EXPERIMENT_RUNS),
      )
      .option('--name <name>', 'the name of the experiment')
      .option('--dry-run', 'only count the runs and estimate their time'),
  );

/** Refuses, before any long work, what cannot be written. */
export function targetsOf(
  session: Session,
  plan: Pick<ExperimentPlan, 'isTable'>,
  { output = [] }: RunFlags,
  inputs: string[] = [],
) {
  return output.map((path) => {
    checkTarget(path, [...inputs, session.workspacePath]);
    const formats = formatsOf(plan);
    const format = formats.find((name) => EXPERIMENT_FORMATS[name] === extname(path).toLowerCase());
    if (format) return { format, path: resolve(path) };
    const known = formats.map((name) => EXPERIMENT_FORMATS[name]).join(', ');
    throw new UserError(`${path}: this experiment is written as one of ${known}.`);
  });
}
export type Targets = ReturnType<typeof targetsOf>;
