import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');
export const SAMPLE = join(ROOT, 'resources/synthetic-sample.conllu.gz');
export const SHARED_DATA = join(ROOT, '../shared/data');
export const hasSharedData = existsSync(SHARED_DATA);

/** A scratch folder with its own workspace, and the built command line to run in it. */
export class Scratch {
  folder = mkdtempSync(join(tmpdir(), 'coppice-test-'));
  workspace = this.path('workspace.coppice');
  #children = [];

  path(name) {
    return join(this.folder, name);
  }

  /** Starts a command. `ended` resolves to its exit code and output. */
  start(args, env = {}) {
    const child = spawn(process.execPath, [join(ROOT, 'out/main/cli.js'), ...args], {
      cwd: this.folder,
      env: { ...process.env, COPPICE_WORKSPACE: this.workspace, ...env },
    });
    this.#children.push(child);
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
    }
    return { child, ended: once(child, 'close').then(([code]) => ({ code, ...output })) };
  }

  run(...args) {
    return this.start(args).ended;
  }

  /** The result of a command that must succeed. */
  async json(...args) {
    const { code, stdout, stderr } = await this.run(...args, '--json');
    if (code !== 0) throw new Error(`coppice ${args.join(' ')} failed: ${stderr}`);
    return JSON.parse(stdout);
  }

  async serve(env = {}) {
    const { child, ended } = this.start(['serve'], env);
    const failed = ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
    const [line] = await Promise.race([once(child.stdout, 'data'), failed]);
    return { url: line.trim(), child, ended };
  }

  [Symbol.dispose]() {
    for (const child of this.#children) child.kill('SIGKILL');
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
