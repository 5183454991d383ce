import { Command } from 'commander';
import { constants } from 'node:os';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { VERSION } from '../files/package-paths.ts';
import { experimentCommands } from './ablate.ts';
import { attachCommand } from './attach.ts';
import { checkCommand } from './check.ts';
import { chartCommand } from './chart.ts';
import { corpusCommands } from './corpora.ts';
import { exportCommands } from './export.ts';
import { priorCommands } from './priors.ts';
import { readingCommands } from './readings.ts';
import { runCommands } from './runs.ts';
import { scoreCommand } from './score.ts';
import { searchCommand } from './search.ts';
import { serveCommand } from './serve.ts';
import { Session, type CommandSet } from './session.ts';

const COMMANDS: CommandSet[] = [
  serveCommand,
  corpusCommands,
  runCommands,
  priorCommands,
  experimentCommands,
  scoreCommand,
  exportCommands,
  searchCommand,
  checkCommand,
  chartCommand,
  attachCommand,
  readingCommands,
];

function createProgram(program: Command, session: Session): Command {
  program
    .description(
      'Induce, compare and correct syntactic trees. Without a command, opens the window.',
    )
    .version(VERSION)
    .option('--workspace <file>', 'the workspace (default: COPPICE_WORKSPACE, else your own)')
    .option('--json', 'print the result as JSON')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      outputError: (text, write) =>
        write(
          `coppice: ${text
            .replace(/^error: /, '')
            .trim()
            .replaceAll('\n', ' ')}\n`,
        ),
    });
  for (const addCommands of COMMANDS) addCommands(program, session);
  return program;
}

export async function runProgram(): Promise<void> {
  const program = new Command('coppice');
  const session = new Session(program);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      const code = 128 + constants.signals[signal];
      process.exitCode = code;
      void session.close({ sweep: false }).then(() => process.exit(code));
    });
  }
  // A reader such as `head` may leave before the output ends.
  process.stdout.on('error', () => {});
  try {
    await createProgram(program, session).parseAsync();
  } catch (error) {
    console.error(error instanceof UserError ? `coppice: ${messageOf(error)}` : error);
    process.exitCode ??= 1;
  }
  await session.close({ sweep: true });
}
