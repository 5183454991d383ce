import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src-shared/errors.ts';
import { formatSentence, parseSentence } from '../../src-shared/formats/conllu.ts';
import { treeProblem } from '../../src-shared/treebank/dependency-tree.ts';
import { lostConfirmedArcs, regroupTree } from '../../src-shared/treebank/regrouping.ts';
import { metadata } from '../../src-shared/treebank/sentence.ts';
import { applyTextEdit } from '../../src-shared/treebank/text-edits.ts';
import { anyHeads, formsOf, read, sentenceOf } from '../support/sentences.ts';

const edited = (sentences, edit) => applyTextEdit(sentences, edit).map(({ sentence }) => sentence);
const [tricky] = await read('tricky.conllu');

test('splitting a word renumbers heads, ranges, empty nodes and DEPS, and joining undoes it', () => {
  const split = edited([tricky], { kind: 'splitWord', word: 2, parts: ['parl', 'e'], main: 0 });
  const text = formatSentence(split[0]);
  expect(text).toContain(
    '2\tparl\tparler\tVERB\t_\t_\t0\troot\t0:root\tSpaceAfter=No\n3\te\t_\t_\t_\t_\t_\t_\t_\t_\n4-5\tdu\t_\t_\t_\tTypo=Yes',
  );
  expect(text).toContain('4.1\t_\t_\t_\t_\t_\t_\t_\t4:dep\t_');
  expect(text).toContain('6\tappos\t4.1:appos');
  expect(edited(split, { kind: 'joinWords', word: 2 })).toEqual([tricky]);
});

test('parts that do not spell the word make a multiword token', () => {
  const whole = sentenceOf('au/ADP/2/case lit/NOUN/0/root');
  const [split] = edited([whole], { kind: 'splitWord', word: 1, parts: ['à', 'le'], main: 0 });
  expect(split.sideLines[0].cells.slice(0, 2)).toEqual(['1-2', 'au']);
  expect(() => edited([split], { kind: 'splitSentence', word: 2 })).toThrow(/inside "au"/);
  expect(() => edited([split], { kind: 'joinWords', word: 2 })).toThrow(UserError);
  expect(edited([split], { kind: 'joinWords', word: 1 })).toEqual([whole]);
});

test('a sentence splits into two trees with their own text, and joins again', () => {
  const halves = edited([tricky], { kind: 'splitSentence', word: 3 });
  expect(halves.map((half) => metadata(half, 'text'))).toEqual([
    'Il parle',
    'du New York =SUM(A1).',
  ]);
  expect(halves.map((half) => metadata(half, 'sent_id'))).toEqual(['1a', '1b']);
  expect(halves[1].words.map(({ deps }) => deps)).toEqual([
    '3:case',
    '3:det',
    '_',
    '1.1:appos',
    '_',
  ]);
  const [whole] = edited(halves, { kind: 'joinSentences' });
  expect([metadata(whole, 'text'), ...formsOf([whole])]).toEqual([
    metadata(tricky, 'text'),
    ...formsOf([tricky]),
  ]);
});

test('every edit leaves sound trees, and each confirmed arc is kept or reported', async () => {
  const cases = fc
    .integer({ min: 2, max: 8 })
    .chain((length) =>
      fc.tuple(
        anyHeads(length),
        fc.integer({ min: 1, max: length - 1 }),
        fc.constantFrom('splitWord', 'joinWords', 'splitSentence'),
      ),
    );
  await fc.assert(
    fc.property(cases, ([heads, word, kind]) => {
      const sentence = sentenceOf(
        heads.map((head, index) => `w${index}/X/${head}/l${index}`).join(' '),
      );
      const tree = {
        heads,
        labels: heads.map((_, index) => `l${index}`),
        confirmed: heads.map(() => true),
      };
      const results = applyTextEdit([sentence], {
        kind,
        word: kind === 'splitSentence' ? word + 1 : word,
        parts: ['x', 'y'],
        main: 1,
      });
      let kept = 0;
      for (const { sentence: each, sources } of results) {
        const regrouped = regroupTree(tree, sources);
        expect(parseSentence(formatSentence(each))).toEqual(each);
        expect(regrouped.heads).toEqual(each.words.map(({ head }) => head));
        expect(treeProblem(regrouped.heads)).toBeUndefined();
        regrouped.confirmed.forEach((isConfirmed, index) => {
          if (!isConfirmed) return;
          const oldHead = heads[Number(regrouped.labels[index].slice(1))];
          expect(sources[regrouped.heads[index] - 1] ?? [0]).toContain(oldHead);
          kept++;
        });
      }
      expect(
        kept +
          lostConfirmedArcs(
            tree,
            results.map(({ sources }) => sources),
          ).length,
      ).toBe(heads.length);
    }),
    { numRuns: 500 },
  );
});
