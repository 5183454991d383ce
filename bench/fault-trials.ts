// Faults that must lose nothing. bench/faults.ts runs many of them, and a test runs a few.
import Database from 'better-sqlite3';
import assert from 'node:assert/strict';
import type { ChildProcess } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { UserError } from '../src-shared/errors.ts';
import { Random } from '../src-shared/random.ts';
import { SAMPLE, Scratch, until } from '../test/support/coppice.ts';

const TRAINING = ['--model', 'dmv', '--set', 'iterations=4'];
const COPIES = 3;

type Server = Awaited<ReturnType<Scratch['serve']>>;

export class FaultTrials {
  readonly scratch = new Scratch();
  readonly counts = { cutImports: 0, resumedRuns: 0, acknowledgedEdits: 0 };
  readonly #random: Random;
  /** The lemma last acknowledged for each sentence, and any later one that was under way. */
  readonly #lemmas = new Map<number, string[]>();
  readonly #milliseconds = { import: 0, training: 0 };
  readonly #large = this.scratch.write(
    'large.conllu',
    gunzipSync(readFileSync(SAMPLE)).toString().repeat(COPIES),
  );
  #sentences = 0;
  #expectedTrees = '';

  constructor(seed: number) {
    this.#random = new Random(seed);
  }

  /** Does each kind of work once undisturbed, to know its result and how long it takes. */
  async prepare(): Promise<void> {
    const timed = async (kind: 'import' | 'training', ...args: string[]) => {
      const { child, ended } = this.scratch.start(args);
      await this.#jobStart(child);
      const started = performance.now();
      assert.equal((await ended).code, 0);
      this.#milliseconds[kind] = performance.now() - started;
    };
    this.#sentences = (await this.scratch.json('import', SAMPLE, '--name', 'sample')).sentences;
    await timed('import', 'import', this.#large);
    await timed('training', 'induce', 'sample', ...TRAINING);
    this.#expectedTrees = this.#treesOf('dmv-1');
  }

  #query<Row>(sql: string, ...parameters: unknown[]): Row[] {
    const database = new Database(this.scratch.workspace, { timeout: 30_000 });
    try {
      return database.prepare(sql).all(...parameters) as Row[];
    } finally {
      database.close();
    }
  }

  #treesOf(layer: string): string {
    const sql =
      'SELECT tree FROM trees WHERE layer_id = (SELECT id FROM layers WHERE name = ?) ORDER BY sentence_id';
    return JSON.stringify(this.#query(sql, layer));
  }

  /** Before its job starts, a command has written nothing that could be damaged. */
  #jobStart(child: ChildProcess) {
    return until(() => child.exitCode !== null || this.#query('SELECT 1 FROM jobs').length > 0);
  }

  /** Kills the command alone or, as a power cut would, with its workers. */
  async #kill(args: string[], within: number): Promise<void> {
    const { child, ended } = this.scratch.start(args, {}, ['setsid']);
    await this.#jobStart(child);
    await setTimeout(this.#random.uniform() * within);
    try {
      process.kill((this.#random.uniform() < 0.5 ? 1 : -1) * (child.pid as number), 'SIGKILL');
    } catch {
      // It had ended.
    }
    await ended;
  }

  async killImport(): Promise<void> {
    await this.#kill(['import', this.#large], this.#milliseconds.import);
    this.counts.cutImports += this.#query(
      'SELECT 1 FROM corpora WHERE NOT published LIMIT 1',
    ).length;
  }

  async killTraining(): Promise<void> {
    await this.#kill(['induce', 'sample', ...TRAINING], this.#milliseconds.training);
    const [run] = (await this.scratch.json('list')).runs;
    if (run.status !== 'done') {
      assert.equal(run.status, 'interrupted');
      await this.scratch.json('resume', run.name);
      this.counts.resumedRuns++;
    }
    assert.equal(this.#treesOf(run.name), this.#expectedTrees, 'a resumed run gave other trees');
  }

  async #edit({ call }: Server): Promise<void> {
    const sentenceId = 1 + this.#random.below(this.#sentences);
    const value = `lemma-${this.#random.below(1e9)}`;
    this.#lemmas.get(sentenceId)?.push(value);
    const target = { corpusId: 1, layerId: 1, sentenceId };
    await call('corrections.edit', {
      target,
      edit: { kind: 'field', word: 1, field: 'lemma', value },
    });
    this.#lemmas.set(sentenceId, [value]);
    this.counts.acknowledgedEdits++;
  }

  async #editUntilFailure(server: Server): Promise<Error> {
    try {
      for (;;) await this.#edit(server);
    } catch (error) {
      return error as Error;
    }
  }

  async killEditing(): Promise<void> {
    const server = await this.scratch.serve();
    await this.#edit(server);
    const failure = this.#editUntilFailure(server);
    await setTimeout(this.#random.uniform() * 150);
    server.child.kill('SIGKILL');
    await server.ended;
    assert(!((await failure) instanceof UserError), 'an edit was refused');
  }

  async writeSideBySide(): Promise<void> {
    const server = await this.scratch.serve();
    let isWriting = true;
    const commands = Promise.all([
      this.scratch.json('import', this.#large),
      this.scratch.json('induce', 'sample', ...TRAINING),
    ]).finally(() => (isWriting = false));
    while (isWriting) await this.#edit(server);
    const [corpus] = await commands;
    assert((await server.call('corpora.list', {})).some(({ id }) => id === corpus.id));
    server.child.kill('SIGTERM');
    await server.ended;
  }

  /** A limit on the size of files makes writes fail as on a full disk, without privileges. */
  async fillDisk(): Promise<void> {
    await this.scratch.json('list');
    const room = (bytes: number) => ['prlimit', `--fsize=${bytes}`];
    const before = this.#query('SELECT id FROM corpora WHERE published');
    const { code, stderr } = await this.scratch.start(['import', this.#large], {}, room(300_000))
      .ended;
    assert.notEqual(code, 0);
    assert.match(stderr, /^coppice: The disk is full.*\n$/);
    assert.deepEqual(this.#query('SELECT id FROM corpora WHERE published'), before);

    const target = this.scratch.write('out.conllu', 'old');
    assert.match(
      (await this.scratch.start(['export', 'sample', '-o', target], {}, room(300_000)).ended)
        .stderr,
      /^coppice: .*disk.*\n$/,
    );
    assert.equal(statSync(target).size, 'old'.length);

    const server = await this.scratch.serve({}, room(600_000));
    assert.match((await this.#editUntilFailure(server)).message, /disk is full/);
    assert((await server.call('corpora.list', {})).length > 0);
    server.child.kill('SIGKILL');
    await server.ended;
  }

  /** Opens the workspace as the user would next, and checks everything that must hold. */
  async check(): Promise<void> {
    const { corpora } = await this.scratch.json('list');
    assert.deepEqual(this.#query('PRAGMA integrity_check'), [{ integrity_check: 'ok' }]);
    assert.deepEqual(this.#query('PRAGMA foreign_key_check'), []);
    assert.deepEqual(this.#query('SELECT id FROM corpora WHERE NOT published'), []);
    for (const { id, name, layers } of corpora) {
      const whole = [{ count: this.#sentences * (name === 'sample' ? 1 : COPIES) }];
      assert.deepEqual(
        this.#query('SELECT count(*) AS count FROM sentences WHERE corpus_id = ?', id),
        whole,
      );
      for (const layer of layers.filter(({ kind }: { kind: string }) => kind !== 'corrections')) {
        assert.deepEqual(
          this.#query('SELECT count(*) AS count FROM trees WHERE layer_id = ?', layer.id),
          whole,
        );
      }
      if (name !== 'sample') await this.scratch.json('remove', name);
    }
    const stored = this.#query<{ id: number; lemma: string }>(
      `SELECT sentence_id AS id, tree ->> '$.overrides[0].lemma' AS lemma FROM trees
       WHERE layer_id IN (SELECT id FROM layers WHERE kind = 'corrections')`,
    );
    const lemmas = new Map(stored.map(({ id, lemma }) => [id, lemma]));
    for (const [id, allowed] of this.#lemmas) {
      assert(
        allowed.includes(lemmas.get(id) ?? ''),
        `an acknowledged edit of sentence ${id} was lost`,
      );
    }
  }

  async run(kills: number): Promise<void> {
    const faults = [this.killImport, this.killTraining, this.killEditing];
    await this.prepare();
    for (const fault of [
      ...Array.from({ length: kills }, (_, turn) => faults[turn % 3]),
      this.writeSideBySide,
      this.fillDisk,
    ]) {
      await fault.call(this);
      await this.check();
    }
  }
}
