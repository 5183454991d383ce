import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PRIOR_OPTIONS } from '../../../src-main/models/priors/description.ts';
import { Priors } from '../../../src-main/models/priors/priors.ts';
import { RuleTable } from '../../../src-main/models/priors/rule-table.ts';
import { findTypology } from '../../../src-main/models/priors/typology.ts';
import { resolveOptions } from '../../../src-shared/options.ts';
import { FOR_GUESSED_TAGS } from '../../../src-shared/priors/guessed-tags.ts';
import { PRESETS } from '../../../src-shared/priors/presets.ts';
import { describeArcs, TAG_NAMES } from '../../../src-shared/priors/rule-wording.ts';
import {
  formatRule,
  mergeRules,
  parseRules,
  patternOf,
  TRAITS,
} from '../../../src-shared/priors/rules.ts';
import { UNIVERSAL_TAGS } from '../../../src-shared/treebank/tags.ts';
import { tokensOf } from '../../support/models.ts';

const TAGS = ['NOUN', 'VERB', 'ADP', 'X'];
const maybe = (...values) => fc.constantFrom(undefined, ...values);
const anyRule = fc.record(
  {
    heads: fc.subarray([...TAGS, 'ROOT']),
    dependents: fc.subarray(TAGS),
    side: maybe('before', 'after', 'unusual'),
    distance: maybe('adjacent', 'far'),
    across: fc.option(fc.subarray([...TAGS, 'PUNCT']), { nil: undefined, freq: 2 }),
    conditions: fc.dictionary(fc.constantFrom(...Object.keys(TRAITS)), fc.boolean(), {
      maxKeys: 2,
    }),
    weight: fc.integer({ min: -200, max: 200 }).map((quarters) => quarters / 4),
    reason: maybe('Why; not # 2'),
  },
  { noNullPrototype: true },
);
const optionsOf = (settings = {}) => resolveOptions(PRIOR_OPTIONS, settings);
const fit = (corpus, settings) => Priors.fit(corpus, optionsOf(settings), () => {});
const repeat = (...texts) => texts.flatMap((text) => Array(10).fill(tokensOf(text)));

describe('the rule language', () => {
  test('reads back what it writes', async () => {
    await fc.assert(
      fc.property(fc.array(anyRule), (rules) => {
        expect(parseRules(rules.map(formatRule).join('\n'))).toEqual(rules);
      }),
    );
  });

  test('takes any letter case, loose spacing, semicolons and a typeset minus', () => {
    expect(
      parseRules('adp>noun , Pron AFTER if Not Verb-Final:−1.5;\r\n\r\n*>*:.5').map(formatRule),
    ).toEqual(['ADP > NOUN,PRON after if not verb-final : -1.5', '* > * : 0.5']);
  });

  test.each([
    ['ADP NOUN 2', /cannot be read/],
    ['ADP > NOUN if ergative : 2', /cannot be read/],
    ['PREP > NOUN : 2', /names PREP/],
    ['NOUN > ROOT : 2', /names ROOT/],
    ['ADP > NOUN : 51', /beyond ±50/],
  ])('refuses %s', (rules, message) => {
    expect(() => optionsOf({ rules })).toThrow(message);
  });

  test('an own rule replaces the one with its pattern, and any other is added', () => {
    const builtIn = parseRules('VERB > NOUN,PRON : 1 # Arguments\nADJ > ADV : 2');
    const own = parseRules('VERB > PRON,NOUN : 0; ADJ > ADV before : 3');
    expect(mergeRules(builtIn, own).map(formatRule)).toEqual([
      'VERB > PRON,NOUN : 0 # Arguments',
      'ADJ > ADV : 2',
      'ADJ > ADV before : 3',
    ]);
  });

  test.each(Object.keys(PRESETS))('no rule of %s hides another, and each has a reason', (name) => {
    const rules = parseRules(PRESETS[name] + FOR_GUESSED_TAGS);
    expect(new Set(rules.map(patternOf)).size).toBe(rules.length);
    expect(rules.filter(({ reason }) => !reason)).toEqual([]);
  });

  test('rules read as sentences', () => {
    const rules = `ADP > NOUN,PROPN,PRON after : 1; NOUN > PRON before adjacent : 1
      * > DET across VERB,AUX : 1; ROOT > * before adjacent : 1; ROOT > * across VERB : 1`;
    expect(parseRules(rules).map(describeArcs)).toEqual([
      'An adposition heads a noun, name or pronoun after it',
      'A noun heads a pronoun just before it',
      'Any word heads a determiner, across a verb or auxiliary',
      'Any word heads the sentence, as its last word',
      'Any word heads the sentence, with a verb before it',
    ]);
    expect(Object.keys(TAG_NAMES).sort()).toEqual(UNIVERSAL_TAGS);
  });
});

/** One rule on one arc, straight from the definition. Words count from 1, and head 0 is ROOT. */
function naiveScore(rule, { traits, usualSide }, tokens, head, dependent) {
  const tagAt = (word) => (TAGS.includes(tokens[word - 1].tag) ? tokens[word - 1].tag : 'X');
  const among = (tags, tag) => tags.length === 0 || tags.includes(tag);
  if (Object.entries(rule.conditions).some(([trait, holds]) => traits[trait] !== holds)) return 0;
  if (!(head === 0 ? rule.heads.includes('ROOT') : among(rule.heads, tagAt(head)))) return 0;
  if (!among(rule.dependents, tagAt(dependent))) return 0;
  const unusual = { before: 'after', after: 'before' }[usualSide[tagAt(dependent)]] ?? 'neither';
  const side = rule.side === 'unusual' ? unusual : rule.side;
  const place = head || (side === 'before' ? tokens.length + 1 : 0);
  if (side && side !== (dependent < place ? 'before' : 'after')) return 0;
  const [left, right] = [Math.min(place, dependent), Math.max(place, dependent)];
  const between = tokens.flatMap(({ marksAfter }, index) => [
    ...(index + 1 > left && index + 1 < right ? [tagAt(index + 1)] : []),
    ...(marksAfter && index + 1 >= left && index + 1 < Math.min(right, tokens.length)
      ? ['PUNCT']
      : []),
  ]);
  if (rule.across && !between.some((tag) => among(rule.across, tag))) return 0;
  const gap = right - left - 1;
  return rule.weight * (rule.distance === 'far' ? gap : Number(!rule.distance || gap === 0));
}

test('the rule table scores every arc as the definition does', async () => {
  const anyToken = fc.record({
    tag: fc.constantFrom(...TAGS, 'odd'),
    marksAfter: fc.constantFrom('', '', ','),
  });
  const anyTypology = fc.record({
    traits: fc.record(
      Object.fromEntries(Object.keys(TRAITS).map((trait) => [trait, fc.boolean()])),
    ),
    usualSide: fc.record({ ADP: maybe('before', 'after'), NOUN: maybe('before', 'after') }),
  });
  const anySentence = fc.array(anyToken, { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.property(fc.array(anyRule), anyTypology, anySentence, (rules, typology, tokens) => {
      const row = tokens.length + 1;
      const scores = new Float64Array(row * row);
      new RuleTable(rules, typology).addScores(tokens, scores);
      const expected = scores.map((_, arc) => {
        const [head, dependent] = [Math.floor(arc / row), arc % row];
        if (dependent === 0 || head === dependent) return 0;
        return rules.reduce(
          (sum, rule) => sum + naiveScore(rule, typology, tokens, head, dependent),
          0,
        );
      });
      expect(scores).toEqual(expected);
    }),
    { numRuns: 300 },
  );
});

describe('the typology', () => {
  const headFirst = repeat('ADP DET NOUN ADJ AUX VERB DET NOUN', 'DET NOUN VERB ADP NOUN');
  const headLast = repeat('ADJ NOUN ADP NOUN VERB AUX', 'NOUN VERB AUX', 'NOUN VERB NOUN ADP');

  test('is read off the tags', () => {
    expect(findTypology(headFirst, optionsOf())).toMatchObject({
      traits: { 'verb-final': false, postpositions: false, 'adjective-first': false, ud1: false },
      usualSide: { ADP: 'before', AUX: 'before', DET: 'before' },
    });
    expect(findTypology(headLast, optionsOf())).toMatchObject({
      traits: { 'verb-final': true, postpositions: true, 'adjective-first': true },
      usualSide: { ADP: 'after', AUX: 'after' },
    });
    expect(findTypology(repeat('NOUN CONJ NOUN'), optionsOf()).traits.ud1).toBe(true);
  });

  test('without evidence, adpositions go the way of verbs', () => {
    const postpositions = (text) => findTypology(repeat(text), optionsOf()).traits.postpositions;
    expect([postpositions('NOUN ADP VERB'), postpositions('VERB ADP NOUN')]).toEqual([true, false]);
  });

  test('yields to the user', () => {
    const settings = { verbOrder: 'final', adpositions: 'postpositions', adjectives: 'first' };
    expect(findTypology(headFirst, optionsOf(settings)).traits).toMatchObject({
      'verb-final': true,
      postpositions: true,
      'adjective-first': true,
    });
  });

  test('a copula that is tagged VERB becomes an auxiliary, under UD only', () => {
    const corpus = repeat('NOUN is/VERB ADJ', 'NOUN is/VERB NOUN', 'NOUN eats/VERB NOUN');
    const verbs = (priors) =>
      [corpus[0], corpus.at(-1)].map((tokens) => fit(corpus, { priors }).retag(tokens)[1].tag);
    expect(verbs('ud')).toEqual(['AUX', 'VERB']);
    expect(verbs('sud')).toEqual(['VERB', 'VERB']);
  });
});

test('tags that no rule knows are refused, unless there are no rules or the tags are ignored', () => {
  const corpus = repeat('dogs/n chase/v cats/n now/ADV');
  expect(() => fit(corpus)).toThrow(/75% .* \(n, v\)\. Map them/);
  expect(() => fit(corpus, { priors: 'none', rules: '* > * far : -1' })).toThrow(/Map them/);
  expect(fit(corpus, { priors: 'none' }).retag(corpus[0])).toEqual(corpus[0]);
  expect(UNIVERSAL_TAGS).toContain(fit(corpus, { tags: 'ignore' }).retag(corpus[0])[0].tag);
});

test('switching a rule off takes exactly its weight away', () => {
  const corpus = repeat('ADP NOUN VERB NOUN');
  const adpositionOverNoun = (rules) => fit(corpus, { rules }).scores(corpus[0])[1 * 5 + 2];
  expect(adpositionOverNoun('ADP,AUX,SCONJ > * : 0') - adpositionOverNoun('')).toBeCloseTo(8);
});
