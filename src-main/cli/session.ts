import { InvalidArgumentError, type Command } from 'commander';
import { Backend, workspacePath } from '../api/backend.ts';
import { showProgress } from './progress.ts';

/** What a command's action works with. The workspace is opened only if the command asks for it. */
export class Session {
  readonly #program: Command;
  #backend?: Backend;
  #closing?: Promise<void>;

  constructor(program: Command) {
    this.#program = program;
  }

  get workspacePath(): string {
    return workspacePath(this.#program.opts().workspace);
  }

  /** `quiet` is for a command that shows its jobs elsewhere. */
  open({ quiet = false } = {}): Backend {
    if (!this.#backend) {
      this.#backend = new Backend(this.workspacePath);
      if (!quiet) this.#backend.subscribe(showProgress());
    }
    return this.#backend;
  }

  /** The command's result, on stdout: `data` under `--json`, else `text`. */
  print(data: object, text: string): void {
    console.log(this.#program.opts().json ? JSON.stringify(data, null, 2) : text);
  }

  /** A signal may come twice, from the terminal and from the launcher, and while closing. */
  async close({ sweep }: { sweep: boolean }): Promise<void> {
    if (sweep && !this.#closing) await this.#backend?.sweep();
    await (this.#closing ??= this.#backend?.close());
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
