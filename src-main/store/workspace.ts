import Database from 'better-sqlite3';
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { MIGRATIONS } from './migrations/index.ts';

/** "COPP" in the file's header tells a workspace from any other SQLite file. */
const APPLICATION_ID = 0x434f5050;
const BUSY_TIMEOUT_MS = 30_000;

type Parameter = string | number | null | Uint8Array;

/** One connection to a workspace. Only files of `store/` call its SQL methods. */
export class Workspace {
  readonly path: string;
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement<Parameter[]>>();

  constructor(path: string) {
    this.path = path;
    try {
      mkdirSync(dirname(path), { recursive: true });
      this.#database = new Database(path, { timeout: BUSY_TIMEOUT_MS });
      this.#checkOwnership();
      this.#database.pragma('journal_mode = WAL');
      this.#database.pragma('synchronous = FULL');
      this.#database.pragma('foreign_keys = ON');
      this.#migrate();
    } catch (error) {
      throw new UserError(`${path} cannot be opened as a workspace: ${messageOf(error)}.`);
    }
  }

  #pragma(name: string): number {
    return this.#database.pragma(name, { simple: true }) as number;
  }

  #checkOwnership(): void {
    const isEmpty = this.get('SELECT 1 FROM sqlite_schema') === undefined;
    if (!isEmpty && this.#pragma('application_id') !== APPLICATION_ID) {
      throw new Error('it belongs to another program');
    }
    if (this.#pragma('user_version') > MIGRATIONS.length) {
      throw new Error('a newer version of Coppice wrote it. Update Coppice');
    }
  }

  #migrate(): void {
    if (this.#pragma('user_version') === MIGRATIONS.length) return;
    this.transaction(() => {
      // Read again under the lock: another process may have been first.
      for (const sql of MIGRATIONS.slice(this.#pragma('user_version'))) this.#database.exec(sql);
      this.#database.pragma(`application_id = ${APPLICATION_ID}`);
      this.#database.pragma(`user_version = ${MIGRATIONS.length}`);
    });
  }

  #prepare(sql: string): Database.Statement<Parameter[]> {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.#database.prepare(sql)));
    return statement;
  }

  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.#prepare(sql).get(...parameters) as Row | undefined;
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#prepare(sql).all(...parameters) as Row[];
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...parameters: Parameter[]): number {
    return this.#prepare(sql).run(...parameters).changes;
  }

  /** Returns the new row's id. */
  insert(sql: string, ...parameters: Parameter[]): number {
    return Number(this.#prepare(sql).run(...parameters).lastInsertRowid);
  }

  /** Takes the write lock at once, since a read that turns into a write cannot wait for it. */
  transaction<Result>(work: () => Result): Result {
    return this.#database.transaction(work).immediate();
  }

  /** Changes whenever another connection commits. */
  get dataVersion(): number {
    return this.#pragma('data_version');
  }

  close(): void {
    this.#database.close();
  }
}
