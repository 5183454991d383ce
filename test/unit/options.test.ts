import { expect, test } from 'vitest';
import { resolveOptions } from '../../src-shared/options.ts';

const schema = {
  maxLength: { kind: 'integer', default: 15, min: 1, max: 40 },
  rate: { kind: 'number', default: 0.5, min: 0, max: 1 },
  lexical: { kind: 'switch', default: false },
  encoder: { kind: 'choice', default: 'bilstm', choices: { bilstm: '', 'feed-forward': '' } },
};

test('options are read as people type them, over the defaults', () => {
  const given = { 'MAX-length': ' 20 ', lexical: 'Yes', encoder: 'feed_forward' };
  expect(resolveOptions(schema, given)).toEqual({
    maxLength: 20,
    rate: 0.5,
    lexical: true,
    encoder: 'feed-forward',
  });
});

test.each([
  [{ speed: 1 }, /no option "speed". Its options are maxLength/],
  [{ maxLength: 2.5 }, /whole number from 1 to 40/],
  [{ rate: '' }, /number from 0 to 1/],
  [{ rate: 'NaN' }, /number from 0 to 1/],
  [{ lexical: 'maybe' }, /true or false/],
  [{ encoder: 'constructor' }, /one of bilstm, feed-forward/],
])('%j is refused with what would do', (given, message) => {
  expect(() => resolveOptions(schema, given)).toThrow(message);
});
