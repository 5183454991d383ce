import Database from 'better-sqlite3';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { freeName } from './names.ts';

/** "COPP" in the file's header tells a workspace from any other SQLite file. */
const APPLICATION_ID = 0x434f5050;
const BUSY_TIMEOUT_MS = 30_000;

const RETRY_MS = 20;

/** The failures that are the machine's and not ours. Each rolls its transaction back. */
const CAUSES: Record<string, string> = {
  SQLITE_FULL: 'The disk is full, so this was not saved. Free some space and try again.',
  SQLITE_IOERR:
    'The disk is full or failing, so this was not saved. Free some space and try again.',
  SQLITE_BUSY: 'Another program keeps the workspace locked. Close it and try again.',
  SQLITE_READONLY: 'The workspace is read-only. Check who may write it.',
  SQLITE_CORRUPT: 'The workspace file is damaged. Open a backup of it.',
};

const codeOf = (error: unknown) =>
  error instanceof Database.SqliteError ? error.code.split('_', 2).join('_') : '';

function explained(error: unknown): unknown {
  const cause = CAUSES[codeOf(error)];
  return cause ? new UserError(cause) : error;
}

function explaining<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw explained(error);
  }
}

type Parameter = string | number | null | Uint8Array;

/** One connection to a workspace. Only files of `store/` call its SQL methods. */
export class Workspace {
  readonly path: string;
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement<Parameter[]>>();

  /** `name` is what messages call the file. Tests bring `migrations` of their own. */
  constructor(path: string, { name = path, migrations = MIGRATIONS } = {}) {
    this.path = path;
    let database: Database.Database | undefined;
    try {
      mkdirSync(dirname(path), { recursive: true });
      this.#database = database = new Database(path, { timeout: BUSY_TIMEOUT_MS });
      this.#checkOwnership(migrations);
      this.#useWriteAheadLog();
      this.#database.pragma('synchronous = FULL');
      this.#database.pragma('foreign_keys = ON');
      this.#migrate(migrations);
    } catch (error) {
      database?.close();
      const cause = messageOf(explained(error)).replace(/\.$/, '');
      throw new UserError(`${name} cannot be opened as a workspace: ${cause}.`);
    }
  }

  /** SQLite does not wait for the lock here, and two processes may create a workspace at once. */
  #useWriteAheadLog(): void {
    for (let waited = 0; ; waited += RETRY_MS) {
      try {
        return void this.#database.pragma('journal_mode = WAL');
      } catch (error) {
        if (codeOf(error) !== 'SQLITE_BUSY' || waited > BUSY_TIMEOUT_MS) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
      }
    }
  }

  #pragma(name: string): number {
    return this.#database.pragma(name, { simple: true }) as number;
  }

  #checkOwnership(migrations: string[]): void {
    const isEmpty = this.get('SELECT 1 FROM sqlite_schema') === undefined;
    if (!isEmpty && this.#pragma('application_id') !== APPLICATION_ID) {
      throw new Error('it belongs to another program');
    }
    if (this.#pragma('user_version') > migrations.length) {
      const writer = this.get<{ version: string }>('SELECT version FROM about')?.version;
      throw new Error(
        `the newer Coppice ${writer} wrote it, and this is ${manifest.version}. Update Coppice`,
      );
    }
  }

  #migrate(migrations: string[]): void {
    const version = this.#pragma('user_version');
    if (version === migrations.length) return;
    if (version > 0) {
      this.copyTo(freeName(`${this.path}.before-upgrade-${version}`, existsSync));
    }
    this.transaction(() => {
      // Read again under the lock: another process may have been first.
      for (const sql of migrations.slice(this.#pragma('user_version'))) this.#database.exec(sql);
      this.run('DELETE FROM about');
      this.run('INSERT INTO about VALUES (?)', manifest.version);
      this.#database.pragma(`application_id = ${APPLICATION_ID}`);
      this.#database.pragma(`user_version = ${migrations.length}`);
    });
  }

  /** Writes a consistent copy to a new file. It takes as long as the workspace is large. */
  copyTo(path: string): void {
    this.run('VACUUM INTO ?', path);
  }

  #prepare(sql: string): Database.Statement<Parameter[]> {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.#database.prepare(sql)));
    return statement;
  }

  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return explaining(() => this.#prepare(sql).get(...parameters)) as Row | undefined;
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return explaining(() => this.#prepare(sql).all(...parameters)) as Row[];
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...parameters: Parameter[]): number {
    return explaining(() => this.#prepare(sql).run(...parameters)).changes;
  }

  /** Returns the new row's id. */
  insert(sql: string, ...parameters: Parameter[]): number {
    return Number(explaining(() => this.#prepare(sql).run(...parameters)).lastInsertRowid);
  }

  /** Takes the write lock at once, since a read that turns into a write cannot wait for it. */
  transaction<Result>(work: () => Result): Result {
    return explaining(() => this.#database.transaction(work).immediate());
  }

  /** Changes whenever another connection commits. */
  get dataVersion(): number {
    return this.#pragma('data_version');
  }

  get isOpen(): boolean {
    return this.#database.open;
  }

  close(): void {
    this.#database.close();
  }
}
