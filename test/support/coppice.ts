import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { ApiFailure, CallName, InputOf, OutputOf } from '../../src-shared/api.ts';
import { UserError } from '../../src-shared/errors.ts';

export const ROOT = join(import.meta.dirname, '../..');
export const SAMPLE = join(ROOT, 'resources/synthetic-sample.conllu.gz');
export const SHARED_DATA = join(ROOT, '../shared/data');
export const hasSharedData = existsSync(SHARED_DATA);

/** Calls a server's API as the window does. A refusal is thrown. */
function caller(url: string) {
  const { origin, search } = new URL(url);
  return async <Name extends CallName>(name: Name, input: InputOf<Name>) => {
    const response = await fetch(`${origin}/api/call/${name}${search}`, {
      method: 'POST',
      body: JSON.stringify(input),
    });
    const output = await response.json();
    if (!response.ok) throw new UserError((output as ApiFailure).error);
    return output as OutputOf<Name>;
  };
}

/** Waits until `probe` gives something. */
export async function until<Value>(
  probe: () => Value | Promise<Value>,
): Promise<NonNullable<Value>> {
  for (;;) {
    const value = await probe();
    if (value) return value;
    await setTimeout(10);
  }
}

/** A scratch folder with its own workspace, and the built command line to run in it. */
export class Scratch {
  folder = mkdtempSync(join(tmpdir(), 'coppice-test-'));
  workspace = this.path('workspace.coppice');
  #children: ChildProcess[] = [];

  path(name: string) {
    return join(this.folder, name);
  }

  write(name: string, content: string | Uint8Array) {
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  /** Starts a command, under the program in `prefix`. `ended` gives its exit code and output. */
  start(args: string[], env = {}, prefix: string[] = []) {
    const [program, ...rest] = [
      ...prefix,
      process.execPath,
      join(ROOT, 'out/main/cli.js'),
      ...args,
    ];
    const child = spawn(program, rest, {
      cwd: this.folder,
      env: { ...process.env, COPPICE_WORKSPACE: this.workspace, ...env },
    });
    this.#children.push(child);
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
    }
    return { child, ended: once(child, 'close').then(([code]) => ({ code, ...output })) };
  }

  run(...args: string[]) {
    return this.start(args).ended;
  }

  /** The result of a command that must succeed. */
  async json(...args: string[]) {
    const { code, stdout, stderr } = await this.run(...args, '--json');
    if (code !== 0) throw new Error(`coppice ${args.join(' ')} failed: ${stderr}`);
    return JSON.parse(stdout);
  }

  async serve(env = {}, prefix: string[] = []) {
    const { child, ended } = this.start(['serve'], env, prefix);
    const failed = ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
    const [line] = await Promise.race([once(child.stdout, 'data'), failed]);
    const url: string = line.trim();
    return { url, child, ended, call: caller(url) };
  }

  [Symbol.dispose]() {
    for (const child of this.#children) child.kill('SIGKILL');
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
