import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, Scratch } from '../support/coppice.ts';

const TELESCOPE = join(ROOT, 'resources/grammars/1-telescope.pcfg');
const TREES = `(S (NP (D the) (N dog)) (VP (V saw) (NP (N Bob))) (. .))
(S (NP (N Bob)) (VP (V slept)) (. .))\n`;

test('chart ranks the lecture’s parses', async () => {
  using scratch = new Scratch();
  const { parses } = await scratch.json('chart', TELESCOPE, 'I saw John with my telescope');
  expect(parses).toMatchObject([
    { probability: 5.2040625e-5, tree: expect.stringContaining('(NP (NP John) (PP') },
    { probability: 2.081625e-5, tree: expect.stringContaining('(VP (VP (V saw)') },
  ]);
  const { stdout } = await scratch.run('chart', TELESCOPE, 'I', 'ate', '--rules', '--cells');
  expect(stdout).toMatch(/^1\. 0\.0105 \(100%\).*VP -> V \[0\.2\].*Total 0\.0105.*\[1:2\] ate: /s);
  const none = await scratch.run('chart', TELESCOPE, 'John my');
  expect(none).toMatchObject({ code: 0, stdout: expect.stringMatching(/^No parse\. No rules/) });
});

test('chart names the file, the line and the cause of a mistake', async () => {
  using scratch = new Scratch();
  const short = scratch.write('short.pcfg', "S -> A [1.0]\nA -> 'a' [0.7]");
  const latin = scratch.write('latin.pcfg', Buffer.from("S -> 'é' [1.0]", 'latin1'));
  for (const [grammar, sentence, message] of [
    [short, 'a', /short\.pcfg, line 2: The rules for A sum to 0\.7/],
    [latin, 'é', /latin\.pcfg: Its encoding is not UTF-8/],
    ['absent.pcfg', 'a', /absent\.pcfg: there is no such file/],
    [TELESCOPE, 'I saw Mary', /does not have the word "Mary"/],
  ]) {
    const { code, stderr } = await scratch.run('chart', grammar, sentence);
    expect([code, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(message)]]);
  }
});

test('a learned grammar says what fell back, and opens in chart', async () => {
  using scratch = new Scratch();
  const [train, other] = [TREES, '(S (V saw) (V saw))'].map((text, at) =>
    scratch.write(`${at}.ptb`, text),
  );
  const { stdout, stderr } = await scratch.run('train', train, '--model', 'pcfg', '--parse', other);
  expect(stdout + stderr).toMatch('1 of 1 sentence had no parse');
  const { parses } = await scratch.json('chart', 'pcfg-1', 'the dog slept .');
  expect(parses).toMatchObject([
    { probability: expect.closeTo(1 / 24, 8), tree: expect.stringContaining('NP^S') },
  ]);
});
