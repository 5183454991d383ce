import { afterEach, expect, test, vi } from 'vitest';
import { helpParse, parsedBatches } from '../../src-main/jobs/shared-parsing.ts';
import { parserFrom, trainedSnapshot } from '../../src-main/jobs/stored-parser.ts';
import { createJob } from '../../src-main/store/jobs.ts';
import { listRuns } from '../../src-main/store/runs.ts';
import { claimShare } from '../../src-main/store/shares.ts';
import { Workspace } from '../../src-main/store/workspace.ts';
import { GOLD_BRACKETS } from '../support/brackets.ts';
import { Scratch } from '../support/coppice.ts';

afterEach(() => vi.restoreAllMocks());

test('a parse gives the same trees alone, with a helper, and when the helper dies', async () => {
  using scratch = new Scratch();
  scratch.write('bank.ptb', GOLD_BRACKETS);
  const odd = Array.from(
    { length: 200 },
    (_, k) => `(S (DT the) (NN dog) ${'(VBD saw)'.repeat(k % 7)})`,
  );
  scratch.write('odd.ptb', odd.join('\n'));
  await scratch.json('train', 'bank.ptb', '--parse', 'odd.ptb', '--model', 'pcfg');
  const workspace = new Workspace(scratch.workspace);
  const [run] = listRuns(workspace);

  async function parseWith(help, millisecondsABatch) {
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => (now += millisecondsABatch));
    const context = { workspace, jobId: createJob(workspace), progress() {}, askForHelp: vi.fn() };
    const parser = await parserFrom(trainedSnapshot(workspace, run), run);
    const bracket = vi.spyOn(parser, 'bracket');
    const batches = parsedBatches(context, run, parser, run.parse);
    const first = batches.next().value;
    for (const [, input] of context.askForHelp.mock.calls) await help(context, input);
    const results = [first, ...batches];
    return { results, own: bracket.mock.calls.length, asked: context.askForHelp.mock.calls.length };
  }

  const alone = await parseWith(helpParse, 1);
  expect(alone).toMatchObject({ own: 4, asked: 0 });
  expect(alone.results[3].fallbacks).not.toEqual({});
  expect(await parseWith(helpParse, 5000)).toEqual({ ...alone, own: 1, asked: 1 });
  const dying = ({ jobId }) => claimShare(workspace, jobId, 1);
  expect(await parseWith(dying, 5000)).toEqual({ ...alone, asked: 1 });
  workspace.close();
});
