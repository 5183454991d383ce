import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { SAMPLE, Scratch, until } from '../support/coppice.ts';

const BLOCKS = gunzipSync(readFileSync(SAMPLE)).toString().split('\n\n').slice(0, 150);
const rowsOf = (block) => block.match(/^\d+\t.*/gm).map((line) => line.split('\t'));
const formsOf = (block) => `${rowsOf(block).map((row) => row[1])}`;
const headsOf = (block) => rowsOf(block).map((row) => row[6]);
const fileOf = (blocks) => `${blocks.join('\n\n')}\n\n`;
const blocksIn = (path) => readFileSync(path, 'utf8').trim().split('\n\n');
const rewritten = (block, change) =>
  rowsOf(block)
    .map((row, index) => Object.assign(row, change(row, index)).join('\t'))
    .join('\n');
const sameWordsAs = (given) =>
  BLOCKS.filter((block) => given.map(formsOf).includes(formsOf(block)));

function withCorpus() {
  const scratch = new Scratch();
  scratch.write('gold.conllu', fileOf(BLOCKS));
  return scratch;
}

async function editing(scratch) {
  const { call } = await scratch.serve();
  const sentence = async (layerId, position) =>
    (await call('trees.sentences', { view: { corpusId: 1, layerId }, positions: [position] }))[0];
  const targetOf = async (layerId, position) => ({
    corpusId: 1,
    layerId,
    sentenceId: (await sentence(layerId, position)).id,
  });
  const edit = async (layerId, position, change) =>
    (await call('corrections.edit', { target: await targetOf(layerId, position), edit: change }))
      .layerId;
  return { call, sentence, targetOf, edit };
}

test('a file of trees is learned from, kept, and left out of every score', async () => {
  using scratch = withCorpus();
  // No model would choose this arc, and the file gives no tags for it.
  const partial = rewritten(BLOCKS[20], (_, index) => ({
    ...{ 3: '_', 4: '_' },
    ...(index === 2 ? { 6: 1, 7: 'odd' } : { 6: '_', 7: '_' }),
  }));
  const cyclic = rewritten(BLOCKS[21], (_, index) => ({ 6: index === 0 ? 2 : 1 }));
  const whole = BLOCKS.slice(0, 20);
  scratch.write('mine.conllu', fileOf([...whole, whole[0], partial, cyclic]));
  const induce = ['induce', 'gold.conllu', '--model', 'dmv', '--set', 'priors=none'];
  const taught = [...induce, '--corrections', 'mine.conllu'];

  const fresh = await scratch.json(...taught, '-o', 'fresh.conllu');
  expect(fresh).toMatchObject({ run: 'dmv-semi-1', supervision: 'semi-supervised' });
  expect(fresh.corrections).toMatchObject({ sentences: 21, broken: 1 });
  const left = sameWordsAs([...whole, partial]).length;
  expect(fresh.scores[0]).toMatchObject({ sentences: 150 - left, leftOut: { corrected: left } });
  const parsed = blocksIn(scratch.path('fresh.conllu'));
  expect(parsed.slice(0, 20).map(headsOf)).toEqual(whole.map(headsOf));
  expect(rowsOf(parsed[20])[2].slice(6, 8)).toEqual(['1', 'odd']);
  expect(headsOf(parsed[20])).not.toContain('_');
  expect(parsed.slice(30).join()).toMatch(/\tnsubj\t/);

  const plain = await scratch.json(...induce);
  expect(plain.supervision).toBe('none');
  expect(fresh.uas).toBeGreaterThan(plain.uas + 5);
  const continued = await scratch.json(...taught, '-o', 'continued.conllu');
  expect(continued.notes).toEqual(['Continued from the unsupervised model of dmv-2.']);
  expect(blocksIn(scratch.path('continued.conllu'))).toEqual(parsed);
  expect((await scratch.json(...taught, '--seed', '2')).corrections.baseRunId).toBeUndefined();

  expect(await scratch.json('score', 'gold', 'dmv-semi-1')).toMatchObject({
    uas: fresh.uas,
    leftOut: { corrected: left },
  });
  const conll = await scratch.json('score', 'gold', 'dmv-semi-1', '--protocol', 'conll18');
  expect(conll.leftOut.corrected).toBe(left);

  await scratch.json('model', 'export', 'dmv-semi-1', '-o', 'taught.coppice-model');
  const imported = await scratch.json('model', 'import', 'taught.coppice-model');
  const again = await scratch.json('parse', imported.name, 'gold');
  expect(again).toMatchObject({ supervision: 'semi-supervised', scores: fresh.scores });

  const { cells } = await scratch.json(
    'ablate',
    'gold',
    '--model',
    'dmv',
    '--vary',
    'priors=none,basic',
    '--seeds',
    '1',
  );
  expect(cells[0].runs[0].uas).toBe(plain.uas);
});

test('an exported file tells which sentences were taught, until other trees replace them', async () => {
  using scratch = withCorpus();
  scratch.write('mine.conllu', fileOf(BLOCKS.slice(0, 20)));
  const induce = (corpus, ...rest) => scratch.json('induce', corpus, '--model', 'priors', ...rest);
  const run = await induce('gold.conllu', '--corrections', 'mine.conllu', '-o', 'taught.conllu');
  const fair = { uas: run.uas, leftOut: { corrected: sameWordsAs(BLOCKS.slice(0, 20)).length } };
  expect(await scratch.json('score', 'gold.conllu', 'taught.conllu')).toMatchObject(fair);
  expect((await scratch.run('score', 'gold.conllu', 'taught.conllu')).stdout).toContain(
    `left out: ${fair.leftOut.corrected} that the model was taught`,
  );
  await scratch.json('import', 'taught.conllu', '--into', 'gold', '--name', 'back');
  expect(await scratch.json('score', 'gold', 'gold:back')).toMatchObject(fair);

  await induce('taught.conllu', '-o', 'anew.conllu');
  expect((await scratch.json('score', 'taught.conllu', 'anew.conllu')).sentences).toBe(150);
});

test('flags and notes are exported on request only', async () => {
  using scratch = withCorpus();
  await scratch.json('import', 'gold.conllu');
  const { call, targetOf } = await editing(scratch);
  await call('corrections.remark', { target: await targetOf(1, 1), flagged: true, note: '왜 = ?' });
  await scratch.json('export', 'gold', '-o', 'plain.conllu');
  expect(blocksIn(scratch.path('plain.conllu'))).toEqual(BLOCKS);
  await scratch.json('export', 'gold', '--notes', '-o', 'noted.conllu');
  expect(blocksIn(scratch.path('noted.conllu'))).toEqual(
    BLOCKS.with(1, BLOCKS[1].replace(/^1\t/m, '# flagged = yes\n# note = 왜 = ?\n1\t')),
  );
  expect((await scratch.run('export', 'gold', '--notes', '-o', 'a.svg')).stderr).toMatch(
    /--notes needs/,
  );
});

test('corrections that teach nothing are refused, and leave no run', async () => {
  using scratch = withCorpus();
  scratch.write('open.conllu', fileOf([rewritten(BLOCKS[0], () => ({ 6: '_' }))]));
  const refusal = async (model, source) =>
    (await scratch.run('induce', 'gold.conllu', '--model', model, '--corrections', source)).stderr;
  expect(await refusal('dmv', 'open.conllu')).toMatch(/open.conllu holds no arc to learn from/);
  expect(await refusal('dmv', 'absent.conllu')).toMatch(/no such file/);
  expect(await refusal('next-word', 'gold.conllu')).toMatch(/next-word cannot learn/);
  expect((await scratch.json('list')).runs).toEqual([]);
});

test('corrections accumulate over rounds, and only the user’s work supervises', async () => {
  using scratch = withCorpus();
  await scratch.json('induce', 'gold.conllu', '--model', 'priors');
  const { call, sentence, targetOf, edit } = await editing(scratch);
  async function retrain(layerId) {
    const run = await call('jobs.result', await call('learning.retrain', { layerId }));
    const { layers } = await call('trees.overview', { corpusId: 1 });
    const own = run.layers[0].id;
    return { run, own, next: layers.find(({ baseLayerId }) => baseLayerId === own).id };
  }

  const first = await edit(2, 0, { kind: 'attach', word: 3, head: 1, label: 'odd' });
  await edit(first, 1, { kind: 'field', word: 1, field: 'upos', value: 'X' });
  await edit(first, 2, { kind: 'accept' });
  const accepted = rowsOf(BLOCKS[2]).length;
  const one = await retrain(first);
  expect(one.run.corrections).toMatchObject({ sentences: 2, arcs: 1 + accepted, labels: 1 });
  expect((await sentence(one.own, 0)).shown.tree.heads[2]).toBe(1);
  const { tree } = (await sentence(one.next, 0)).shown;
  expect([tree.heads[2], tree.labels[2], tree.confirmed.filter(Boolean)]).toEqual([
    1,
    'odd',
    [true],
  ]);
  expect((await sentence(one.next, 1)).shown.tree.overrides[0]).toEqual({ upos: 'X' });
  for (const layerId of [one.own, one.next]) {
    const view = { corpusId: 1, layerId, referenceId: 1 };
    const { leftOut } = await call('comparison.analysis', { view });
    expect(leftOut.corrected).toBe(sameWordsAs([BLOCKS[0], BLOCKS[2]]).length);
  }
  const heads = await call('insight.heads', { target: await targetOf(one.next, 5), runId: 2 });
  expect(heads).toHaveLength(rowsOf(BLOCKS[5]).length);

  // A late edit of the first round still counts, and a dropped correction no longer does.
  await edit(first, 3, { kind: 'attach', word: 2, head: 1 });
  await edit(one.next, 4, { kind: 'attach', word: 2, head: 1 });
  await call('corrections.revert', { target: await targetOf(one.next, 2) });
  const two = await retrain(one.next);
  expect(two.run.corrections).toMatchObject({ sentences: 3, arcs: 3, labels: 1, baseRunId: 2 });
  const named = ['--model', 'priors', '--corrections', 'priors-semi-3-corrected'];
  expect((await scratch.json('induce', 'gold', ...named)).scores).toEqual(two.run.layers[0].scores);
});

test('a sample counts only in the order of drawing, and offered sentences are new ones', async () => {
  using scratch = new Scratch();
  scratch.write('twice.conllu', fileOf([...BLOCKS, ...BLOCKS]));
  await scratch.json('induce', 'twice.conllu', '--model', 'dmv', '--set', 'priors=none');
  const { call, sentence, edit } = await editing(scratch);
  const list = async (kind, layerId = 2) =>
    (await call('listing.order', { view: { corpusId: 1, layerId }, listing: { kind } })).positions;
  const wordsAt = (position) => formsOf(BLOCKS[position % BLOCKS.length]);
  const sampleOf = async (layerId) => (await call('learning.status', { layerId })).sample;

  const offered = await list('informative');
  expect(new Set(offered.map(wordsAt)).size).toBe(offered.length);
  const layerId = await edit(2, offered[0], { kind: 'accept' });
  expect(await list('informative')).toEqual(offered.slice(1));

  await call('learning.draw', { layerId });
  const { positions, population } = await sampleOf(layerId);
  expect([await list('sample'), population]).toEqual([positions, 300]);
  let [right, words] = [0, 0];
  for (const position of positions.slice(1, 6)) await edit(layerId, position, { kind: 'accept' });
  expect(await sampleOf(layerId)).toMatchObject({ checked: 0 });
  await edit(layerId, positions[0], { kind: 'accept' });
  expect((await sampleOf(layerId)).estimate.uas).toBe(100);
  for (const position of positions.slice(0, 6)) {
    const { shown, mask } = await sentence(2, position);
    const gold = headsOf(BLOCKS[position % BLOCKS.length]).map(Number);
    const depth = (word) => (word === 0 ? 0 : 1 + depth(gold[word - 1]));
    for (const word of gold.map((_, index) => index + 1).sort((a, b) => depth(a) - depth(b))) {
      await edit(layerId, position, { kind: 'attach', word, head: gold[word - 1] });
      if (mask[word - 1]) continue;
      words++;
      right += Number(shown.tree.heads[word - 1] === gold[word - 1]);
    }
  }
  expect(right).toBeLessThan(words);
  const { estimate } = await sampleOf(layerId);
  expect([estimate.words, estimate.uas]).toEqual([words, 100 * (right / words)]);

  const run = await call('jobs.result', await call('learning.retrain', { layerId }));
  await call('learning.draw', { layerId: run.layers[0].id });
  const taught = new Set([offered[0], ...positions.slice(0, 6)].map(wordsAt));
  const next = await sampleOf(run.layers[0].id);
  expect(next.positions.filter((position) => taught.has(wordsAt(position)))).toEqual([]);
  expect(next.population).toBe(run.layers[0].scores[0].sentences);
});

test('check ranks a planted error first, and refuses too few trees', async () => {
  using scratch = new Scratch();
  const at = BLOCKS.findIndex(
    (block) => /^1\t.*\tDET\t.*\t2\tdet\t/m.test(block) && rowsOf(block).length > 8,
  );
  const planted = rewritten(BLOCKS[at], (_, index) => (index === 0 ? { 6: 7 } : {}));
  scratch.write('planted.conllu', fileOf(BLOCKS.with(at, planted)));
  const { results, sentences } = await scratch.json('check', 'planted.conllu', '-o', 'out.csv');
  expect(sentences).toBe(150);
  expect(results[0]).toMatchObject({ sentence: at + 1, word: 1, head: 7, suggestedHead: 2 });
  expect(readFileSync(scratch.path('out.csv'), 'utf8')).toContain(`\n1,${at + 1},`);
  scratch.write('few.conllu', fileOf(BLOCKS.slice(0, 10)));
  expect((await scratch.run('check', 'few.conllu')).stderr).toMatch(
    /^coppice: Checking needs at least 60/,
  );
});

test('a run is scored again when its corpus changes', async () => {
  using scratch = withCorpus();
  const before = await scratch.json('induce', 'gold.conllu', '--model', 'priors');
  await scratch.json('tags', 'gold', 'DET=PUNCT');
  const [score] = (await scratch.json('list')).runs[0].layers[0].scores;
  expect(score.words).toBeLessThan(before.scores[0].words);
  expect(score).toMatchObject(await scratch.json('score', 'gold', 'priors-1'));

  const { call } = await scratch.serve();
  const { revision } = await call('text.get', { corpusId: 1, position: 0 });
  await call('text.edit', { corpusId: 1, position: 0, revision, edit: { kind: 'joinSentences' } });
  const rescored = await until(async () => (await call('runs.list', {}))[0].layers[0].scores[0]);
  expect(rescored).toMatchObject({ sentences: 148, leftOut: { withoutTree: 1 } });
});

test('a run with corrections resumes to the same trees', async () => {
  using scratch = withCorpus();
  scratch.write('mine.conllu', fileOf(BLOCKS.slice(0, 10)));
  const induce = ['induce', 'gold.conllu', '--model', 'dmv', '--corrections', 'mine.conllu'];
  const whole = await scratch.json(...induce, '--workspace', 'other.coppice');
  await scratch.json('import', 'gold.conllu');
  // The run is made, and then its worker cannot start.
  const dies = scratch.write('dies.cjs', 'if (process.send) process.exit(1);');
  await scratch.start(induce, { NODE_OPTIONS: `--require ${dies}` }).ended;
  expect((await scratch.json('list')).runs[0].status).toBe('interrupted');
  scratch.write('mine.conllu', '');
  expect((await scratch.json('resume', 'dmv-semi-1')).scores).toEqual(whole.scores);
});
