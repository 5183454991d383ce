import Database from 'better-sqlite3';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { UserError } from '../../src-shared/errors.ts';
import { createHiddenCorpus } from '../../src-main/store/corpora.ts';
import { countCorrections } from '../../src-main/store/correction-counts.ts';
import { createJob } from '../../src-main/store/jobs.ts';
import { getTree } from '../../src-main/store/layers.ts';
import { MIGRATIONS } from '../../src-main/store/migrations/index.ts';
import { getCurve } from '../../src-main/store/runs.ts';
import { sentencePages, setSplit } from '../../src-main/store/sentences.ts';
import { sweepOnce } from '../../src-main/store/sweep.ts';
import { Workspace } from '../../src-main/store/workspace.ts';
import { Scratch } from '../support/coppice.ts';

const LATER = [...MIGRATIONS, 'CREATE TABLE later (x)'];

test('a workspace is copied before a migration, and a newer one is refused by name', () => {
  using scratch = new Scratch();
  const first = new Workspace(scratch.workspace);
  createJob(first);
  first.close();
  const upgraded = new Workspace(scratch.workspace, { migrations: LATER });
  upgraded.run(`UPDATE about SET version = '9.1.0'`);
  upgraded.close();
  const copy = new Workspace(`${scratch.workspace}.before-upgrade-${MIGRATIONS.length}`);
  expect(copy.all('SELECT id FROM jobs')).toEqual([{ id: 1 }]);
  copy.close();
  expect(() => new Workspace(scratch.workspace)).toThrow(
    /workspace\.coppice .*newer Coppice 9\.1\.0/,
  );
});

test('a migration that fails changes nothing', () => {
  using scratch = new Scratch();
  new Workspace(scratch.workspace).close();
  const migrations = [...MIGRATIONS, 'DROP TABLE trees; nonsense'];
  expect(() => new Workspace(scratch.workspace, { migrations })).toThrow(UserError);
  expect(new Workspace(scratch.workspace).all('SELECT * FROM trees')).toEqual([]);
});

test('a file that is no workspace is refused untouched', () => {
  using scratch = new Scratch();
  new Database(scratch.path('other.db')).exec('CREATE TABLE theirs (x)').close();
  writeFileSync(scratch.path('notes.txt'), 'Weeks of work. '.repeat(100));
  for (const path of ['other.db', 'notes.txt'].map((name) => scratch.path(name))) {
    const before = readFileSync(path);
    expect(() => new Workspace(path)).toThrow(/cannot be opened as a workspace/);
    expect(readFileSync(path)).toEqual(before);
  }
});

test('a full database gives a plain message, and the transaction is undone', () => {
  using scratch = new Scratch();
  const workspace = new Workspace(scratch.workspace);
  workspace.get('PRAGMA max_page_count = 1');
  const fill = () => {
    for (;;) createHiddenCorpus(workspace, createJob(workspace));
  };
  expect(() => workspace.transaction(fill)).toThrow(/disk is full/);
  expect(workspace.all('SELECT * FROM corpora')).toEqual([]);
});

test('no frequent query scans a table that grows with the corpus', () => {
  using scratch = new Scratch();
  const workspace = new Workspace(scratch.workspace);
  const plans = [];
  const explain = (sql, ...parameters) => {
    plans.push(
      ...workspace.all(`EXPLAIN QUERY PLAN ${sql}`, ...parameters).map(({ detail }) => detail),
    );
  };
  const spy = {
    get: explain,
    all: (...query) => explain(...query) ?? [],
    run: (...query) => explain(...query) ?? 0,
  };
  void [...sentencePages(spy, { corpusId: 1, split: 'dev' })];
  expect(plans).toEqual([expect.stringMatching(/SEARCH sentences .*corpus_id=\? AND position>\?/)]);
  getTree(spy, { id: 2, baseLayerId: 1 }, 1);
  getCurve(spy, 1);
  setSplit(spy, 1, 1, 'dev');
  countCorrections(spy, 'corpus', 1);
  sweepOnce(spy);
  expect(plans.filter((step) => /SCAN (sentences|trees|curve_points)/.test(step))).toEqual([]);
});
