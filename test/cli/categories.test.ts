import { afterAll, beforeAll, expect, test } from 'vitest';
import { Scratch } from '../support/coppice.ts';
import { phraseTreebank, QUICK_PCFG_FLAGS } from '../support/phrase-grammar.ts';
import { SMALL_TREEBANK } from '../support/trees.ts';

const scratch = new Scratch();

beforeAll(async () => {
  scratch.write('bank.mrg', phraseTreebank(300));
  const output = ['-o', 'parsed.ptb'];
  await scratch.json(
    'induce',
    'bank.mrg',
    '--model',
    'neural-pcfg',
    ...QUICK_PCFG_FLAGS,
    ...output,
  );
});
afterAll(() => scratch[Symbol.dispose]());

test('a category has rules, phrases and gold labels, and lists its sentences', async () => {
  const { categories, sentences } = await scratch.json('categories', 'neural-pcfg-1');
  expect([categories.length, sentences]).toEqual([10 + 20, 300]);
  const nouns = categories.find(({ gold }) => gold[0]?.text === 'NP');
  expect(nouns.gold[0].count).toBeLessThanOrEqual(nouns.count);
  // What the grammar says of a category agrees with how it is used.
  const { rules, examples } = categories.find(({ kind }) => kind === 'word');
  expect(examples.map(({ text }) => text)).toContain(rules[0].children[0]);
  const { text, count } = nouns.examples[0];
  const flags = ['--example', text, '--limit', '1'];
  const { stdout } = await scratch.run('categories', 'neural-pcfg-1', nouns.name, ...flags);
  expect(stdout).toMatch(/In gold +NP \d+%/);
  expect(stdout).toMatch(new RegExp(`1 of ${count} place.*\\n.*\\[${text}\\]`));

  const layer = ['--layer', 'neural-pcfg-1'];
  expect((await scratch.json('search', 'bank', nouns.name, ...layer)).matches).toBe(nouns.count);
  const { stderr } = await scratch.run('categories', 'neural-pcfg-1', 'X99');
  expect(stderr).toContain('has no category "X99"');
});

test('induced labels are never scored, even after an export', async () => {
  const { bracketScores } = await scratch.json('import', 'parsed.ptb', '--into', 'bank');
  expect(bracketScores).toMatchObject([{ protocol: 'induction', labelled: null }]);
});

test('over dependencies, a phrase is named after its head', async () => {
  scratch.write('arcs.conllu', SMALL_TREEBANK);
  await scratch.json('induce', 'arcs.conllu', '--model', 'scalar-pcfg', '--set', 'iterations=1');
  const { categories } = await scratch.json('categories', 'scalar-pcfg-2');
  const labels = categories.flatMap(({ gold }) => gold.map(({ text }) => text));
  expect(labels).toEqual(expect.arrayContaining(['VERB phrase', 'NOUN']));
});
