import { InvalidArgumentError, type Command } from 'commander';
import { Backend, NODE_HOST } from '../api/backend.ts';
import { Workbench } from '../api/workbench.ts';
import { workspacePath } from '../api/workspace-paths.ts';
import { showProgress } from './progress.ts';

/** What a command's action works with. The workspace is opened only if the command asks for it. */
export class Session {
  readonly #program: Command;
  #backend?: Backend;
  #workbench?: Workbench;
  #closed?: Promise<void>;
  readonly #closing = Promise.withResolvers<undefined>();
  /** Resolves when the command is told to stop. */
  readonly closing = this.#closing.promise;

  constructor(program: Command) {
    this.#program = program;
  }

  get workspacePath(): string {
    return workspacePath(this.#program.opts().workspace);
  }

  open(): Backend {
    if (!this.#backend) {
      this.#backend = new Backend(this.workspacePath);
      this.#backend.subscribe(showProgress());
    }
    return this.#backend;
  }

  /** For a command that serves a window. */
  openWorkbench(): Workbench {
    return (this.#workbench ??= new Workbench(this.#program.opts().workspace, NODE_HOST));
  }

  /** The command's result, on stdout: `data` under `--json`, else `text`. */
  print(data: object, text: string): void {
    console.log(this.#program.opts().json ? JSON.stringify(data, null, 2) : text);
  }

  /** A signal may come twice, from the terminal and from the launcher, and while closing. */
  async close({ sweep }: { sweep: boolean }): Promise<void> {
    if (sweep && !this.#closed) await this.#backend?.sweep();
    this.#closing.resolve(undefined);
    await (this.#closed ??= (this.#workbench ?? this.#backend)?.close());
  }
}

export type CommandSet = (program: Command, session: Session) => void;

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
