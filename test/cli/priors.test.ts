import { expect, test } from 'vitest';
import { SAMPLE, Scratch } from '../support/coppice.ts';
import { sampleTokens } from '../support/models.ts';

test('plain text: see the classes, name one, train, and see what the run used', async () => {
  using scratch = new Scratch();
  const words = (tokens) =>
    tokens.map(({ form }, index) => `${index + 1}\t${form}${'\t_'.repeat(8)}\n`);
  const file = scratch.write(
    'plain.conllu',
    sampleTokens
      .slice(0, 500)
      .map((tokens) => `${words(tokens).join('')}\n`)
      .join(''),
  );
  const { classes } = await scratch.json('classes', file);
  const [word] = classes[0].examples;

  const settings = [
    '--set',
    `classes=${word}=INTJ`,
    '--set',
    'rules=ROOT > VERB : 0; ADP > NOUN : 3',
  ];
  const { run, notes } = await scratch.json('induce', file, '--model', 'priors', ...settings);
  expect(notes.join(' ')).toMatch(/saw no tags.* 1 named by you/);

  const used = await scratch.json('priors', run);
  expect(used.classes).toEqual(classes.with(0, { ...classes[0], named: { word, tag: 'INTJ' } }));
  const { stdout } = await scratch.run('priors', run);
  expect(stdout).toContain('\nADP > NOUN : 3\n');
  expect(stdout).not.toContain('\nROOT > VERB :');
  expect(stdout).toMatch(new RegExp(`^INTJ +function .* ${word}`, 'm'));
});

test('a tagged corpus has classes only if its tags are ignored', async () => {
  using scratch = new Scratch();
  expect(await scratch.run('classes', SAMPLE)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--set tags=ignore'),
  });
  expect((await scratch.run('classes', SAMPLE, '--set', 'tags=ignore')).stdout).toMatch(
    /^DET\? +function/m,
  );
});
