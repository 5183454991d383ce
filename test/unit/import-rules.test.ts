import { ESLint } from 'eslint';
import ts from 'typescript-eslint';
import { expect, test } from 'vitest';
import { ROOT } from '../support/coppice.ts';

const eslint = new ESLint({ cwd: ROOT, overrideConfig: ts.configs.disableTypeChecked });

test.each([
  ['src-main/store/a.ts', '../api/backend.ts', true],
  ['src-main/models/dmv/a.ts', '../../store/runs.ts', true],
  ['src-main/cli/a.ts', '../store/runs.ts', true],
  ['src-main/api/a.ts', '../tensors/ops.ts', true],
  ['src-main/api/a.ts', 'electron', true],
  ['src-main/jobs/a.ts', 'better-sqlite3', true],
  ['src-shared/a.ts', 'node:fs', true],
  ['src-renderer/a.ts', '../src-main/api/backend.ts', true],
  ['src-main/entry/electron.ts', 'electron', false],
  ['src-main/api/a.ts', '../jobs/queue.ts', false],
])('%s importing %s: refused is %s', async (filePath, source, isRefused) => {
  const [{ messages }] = await eslint.lintText(`import '${source}';\n`, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(isRefused ? ['no-restricted-imports'] : []);
});
