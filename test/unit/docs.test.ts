import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { OPTIONS_PAGE, optionsPage } from '../../docs/generate-options.ts';

test('the option reference is current (npm run docs rewrites it)', async () => {
  expect(readFileSync(OPTIONS_PAGE, 'utf8')).toBe(await optionsPage());
});
