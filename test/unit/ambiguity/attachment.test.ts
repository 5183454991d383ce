import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { backOff } from '../../../src-shared/attachment/back-off.ts';
import { brillResnik } from '../../../src-shared/attachment/brill-resnik.ts';
import { Extraction } from '../../../src-shared/attachment/extraction.ts';
import { lexicalAssociation } from '../../../src-shared/attachment/hindle-rooth.ts';
import { Methods } from '../../../src-shared/attachment/methods.ts';
import { placementIn } from '../../../src-shared/attachment/placement.ts';
import { holdsCases, readCases } from '../../../src-shared/attachment/ppattach.ts';
import { scoreDecisions, Study } from '../../../src-shared/attachment/study.ts';
import { layerTreeOf } from '../../../src-shared/treebank/dependency-tree.ts';
import { builtInMapping } from '../../../src-shared/treebank/tags.ts';
import { fixture, read, sentenceOf } from '../../support/sentences.ts';

const cases = (...lines) => readCases([lines.join('\n')], 'cases');

function sourceOf(sentences, mapping = {}) {
  const extraction = new Extraction();
  const answers = sentences.flatMap((sentence, at) =>
    extraction
      .add(sentence, at, mapping)
      .map(({ place }) => placementIn(layerTreeOf(sentence), place)),
  );
  return { name: 'corpus', answers, ...extraction.finish('corpus') };
}
const tagged = (...texts) => sourceOf(texts.map(sentenceOf));
const listed = ({ cases, answers }) =>
  cases.map(({ words }, at) => `${words.map(({ form }) => form).join(' ')} ${answers[at]}`);

test('the lecture’s association score', () => {
  expect(lexicalAssociation(0.049, 0.8, 0.0007).toFixed(2)).toBe('5.81');
});

test('the method’s score is that function of its counts', () => {
  const times = (count, text) => Array(count).fill(text);
  const source = tagged(
    ...times(48, 'send/VERB into/ADP town/NOUN'),
    ...times(951, 'send/VERB'),
    ...times(799, 'soldier/NOUN'),
    ...times(199, 'soldier/NOUN of/ADP fortune/NOUN'),
    'soldier/NOUN into/ADP jazz/NOUN',
    'send/VERB it/PRON into/ADP town/NOUN',
  );
  const { summary, table } = new Study(new Methods(source), source).explain(
    'send soldiers into Afghanistan',
  ).verdicts[0];
  expect(table.slice(1).map((row) => row.slice(0, 3))).toEqual([
    ['P(into | send)', '49', '1000'],
    ['P(no preposition | soldier)', '799', '999'],
    ['P(into | soldier)', '1', '999'],
  ]);
  expect(summary).toBe(
    `LA = log₂(0.049 × 0.8 / 0.001) = ${Math.log2((0.049 * 0.8) / 0.001).toFixed(2)}`,
  );
});

test('cases and answers come from dependencies, whichever word heads the phrase', () => {
  expect(
    listed(
      tagged(
        'saw/VERB/0 the/DET/4 traffic/NOUN/4 cop/NOUN/1 with/ADP/7 old/ADJ/7 binoculars/NOUN/1',
        'saw/VERB/0 cop/NOUN/1 with/ADP/2 hat/NOUN/3',
        'voit/VERB/0 une/DET/3 voiture/NOUN/1 rouge/ADJ/3 de/ADP/6 Paris/PROPN/3',
        'wants/VERB/0 to/PART/3 see/VERB/1 him/PRON/3 for/ADP/6 fun/NOUN/1',
        'thinks/VERB/0 Ann/PROPN/5 at/ADP/4 home/NOUN/5 sleeps/VERB/1',
        'saw/VERB cop/NOUN with/ADP hat/NOUN',
        'saw/VERB/0 cop/NOUN/1 with/ADP/4 hat/NOUN/3',
        'slept/VERB/0 in/ADP/3 bed/NOUN/1',
      ),
    ),
  ).toEqual([
    'saw cop with binoculars V',
    'saw cop with hat N',
    'voit voiture de Paris N',
    'see him for fun other',
    'thinks Ann at home other',
    'saw cop with hat undefined',
    'saw cop with hat undefined',
  ]);
});

test('cases and answers come from brackets with Penn tags', async () => {
  const sentences = await read(
    'trees.ptb',
    `(S (NP (PRP I)) (VP (VBD gave) (RP up) (NP (PRP$ my) (NN seat)) (PP (TO to) (NP (NNP Ann) (POS 's) (NN aunt)))))
     (S (VP (VB buy) (NP (-NONE- *)) (NP (NP (NNS shares)) (PP-LOC (IN in) (NP (DT the) (VBN failed) (NN bank))))))
     (S (VP (VB tell) (NP (NNP Bob)) (SBAR (IN that) (S (NP (PRP we)) (VP (VBD won))))))
     (S (VP (VB tell) (NP (NNP Bob)) (SBAR (IN after) (S (NP (PRP we)) (VP (VBD won))))))
     (S (VP (VB ask) (NP (NNP Bob)) (S (VP (TO to) (VP (VB go))))))
     (S (VP (VB put) (NP (NNS prices)) (PRT (RP up)) (NP (DT this) (NN year))))
     (X (X (PRP we) (X (VB eat) (NN rice))) (X (IN with) (NNS sticks)))`,
  );
  const mapping = builtInMapping(
    sentences.flatMap(({ words }) => words.map(({ xpos }) => [xpos, 1])),
  );
  expect(listed(sourceOf(sentences, mapping))).toEqual([
    'gave seat to aunt V',
    'buy shares in bank N',
    'tell Bob after we other',
    'eat rice with sticks V',
  ]);
});

test.each([
  ['inu/NOUN ga/ADP mita/VERB hito/NOUN to/ADP neko/NOUN o/ADP miru/VERB', /has postpositions/],
  ['saw cop with hat', /no part-of-speech tags/],
  ['saw/vt cop/n with/p hat/n', /neither universal nor Penn/],
  ['dogs/NOUN bark/VERB', /No word .* adposition/],
  ['slept/VERB in/ADP bed/NOUN', /has no verb that is followed/],
])('“%s” is told why it has no cases', (text, message) => {
  expect(() => tagged(text)).toThrow(message);
});

test('a file of cases may lack numbers and answers, and is told from a corpus', async () => {
  const source = await cases(
    '\uFEFFid\tVerb\tNoun1\tPrep\tNoun2\tAttachment',
    '1 eat pizza with fork V\r',
    '',
    '# note',
    'eat\tpizza  with olives n',
    '3 see vitamin from V',
    'see it in town ?',
  );
  expect(listed(source)).toEqual([
    'eat pizza with fork V',
    'eat pizza with olives N',
    '3 see vitamin from V',
    'see it in town undefined',
  ]);
  await expect(cases('1 eat pizza with fork V', '2 eat pizza with fork X')).rejects.toThrow(
    /line 2: .* is no case/,
  );
  await expect(cases('1 eat pizza with fork V', '2 eat pizza with V')).rejects.toThrow(/line 2/);
  expect(holdsCases(['0 join board as director', '1 is chairman of N.V.'])).toBe(true);
  for (const text of [
    fixture('tricky.conllu'),
    fixture('tagged.txt'),
    '(S (NP a) b)',
    'a/DT b/NN c/VB d/NN',
  ]) {
    expect(holdsCases(text.split('\n'))).toBe(false);
  }
});

test('words are pooled by lemmas where there are any, and else by stems', async () => {
  const typed = (source, text) =>
    new Study(new Methods(source), source).explain(text).keys.join(' ');
  const file = await cases('1 join board as director V', '2 joined boards in 1990 V');
  expect(typed(file, 'Joining Acme in 1987.')).toBe('join NAME in YEAR');
  expect(typed(file, '“She joined the  boards as a director.”')).toBe('join board as director');
  expect(typed(file, '7 join board as director V')).toBe('join board as director');
  expect(typed(file, 'join board under protest')).toBe('join board under protest');
  expect(() => typed(file, 'join the board as')).toThrow(/No case was found/);
  expect(() => typed(file, 'just two')).toThrow(/No case was found/);
  const sentence = sentenceOf('sent/VERB men/NOUN into/ADP towns/NOUN');
  ['send', 'man', 'into', 'town'].forEach((lemma, at) => (sentence.words[at].lemma = lemma));
  expect(typed(sourceOf([sentence]), 'Sent men into towns')).toBe('send man into town');
});

const word = fc.constantFrom('a', 'b', 'c');
const keys = fc.tuple(word, word, word, word);
const examples = fc.array(fc.record({ keys, answer: fc.constantFrom('V', 'N') }), {
  minLength: 20,
  maxLength: 50,
});

test('hindle-rooth never reads an answer', async () => {
  await fc.assert(
    fc.property(examples, keys, (all, asked) => {
      const material = {
        name: 'cases',
        sightings: [],
        cases: all.map((it, position) => ({ position, words: it.keys.map((form) => ({ form })) })),
      };
      const [told, untold] = [all.map(({ answer }) => answer), []].map((answers) =>
        new Methods({ ...material, answers }).get('hindle-rooth').explain(asked),
      );
      expect(told).toEqual(untold);
    }),
    { numRuns: 30 },
  );
});

test('bootstrapping carries a sure case over to undecided ones', async () => {
  const source = await cases(
    ...Array(9).fill('put it on table'),
    'put book on shelf',
    ...Array(9).fill('read book of poems'),
  );
  const { table } = new Methods(source).get('hindle-rooth').explain(['put', 'book', 'on', 'desk']);
  expect(table.slice(1).map((row) => row.slice(1, 3))).toEqual([
    ['10', '10'],
    ['0', '10'],
  ]);
});

test('each rule of brill-resnik is the best that brute force finds, and they apply in order', async () => {
  const tests = [0, 1, 2, 3].flatMap((slot) => ['a', 'b', 'c'].map((key) => [slot, key]));
  const candidates = tests.flatMap((first) => tests.map((second) => [first, second]));
  await fc.assert(
    fc.property(examples, (all) => {
      const method = brillResnik(all);
      let state = all.map(() => 'N');
      const after = ({ to, conditions }) =>
        state.map((site, at) =>
          conditions.every(([slot, key]) => all[at].keys[slot] === key) ? to : site,
        );
      const right = (sites) => sites.filter((site, at) => site === all[at].answer).length;
      const bestGain = () =>
        Math.max(
          ...candidates.flatMap((conditions) =>
            ['V', 'N'].map((to) => right(after({ to, conditions }))),
          ),
        ) - right(state);
      for (const rule of method.rules) {
        const gain = right(after(rule)) - right(state);
        expect([gain, rule.mended - rule.spoiled]).toEqual([bestGain(), gain]);
        state = after(rule);
      }
      expect(bestGain()).toBeLessThan(2);
      expect(all.map((it) => method.decide(it.keys))).toEqual(state);
    }),
    { numRuns: 30 },
  );
});

test('back-off is the vote of the cases that share the preposition and the most words', async () => {
  await fc.assert(
    fc.property(examples, keys, (all, asked) => {
      const shared = (it) =>
        it.keys[2] === asked[2] ? it.keys.filter((key, at) => key === asked[at]).length : 0;
      const most = Math.max(1, ...all.map(shared));
      const voters = all.filter((it) => shared(it) === most);
      const forVerb = voters.filter(({ answer }) => answer === 'V').length;
      expect(backOff(all).decide(asked)).toBe(2 * forVerb > voters.length ? 'V' : 'N');
    }),
  );
});

test('cross-validation hides the answers that are tested', async () => {
  // Each case has a preposition of its own, so only its own answer could help.
  const source = await cases(...Array.from({ length: 10 }, (_, at) => `put book p${at} shelf V`));
  const accuracy = (folds) =>
    new Study(new Methods(source), source, folds).score('back-off').accuracy;
  expect([accuracy(1), accuracy(5)]).toEqual([100, 0]);
});

test('one line that two files have in common does not make them the same cases', async () => {
  const file = (verb) =>
    cases('rose % to million V', ...Array(200).fill(`${verb} book on shelf V`));
  expect(new Study(new Methods(await file('put')), await file('lay'), 5).notes).toEqual([]);
});

test('a score counts only verb and noun answers that have a decision', () => {
  expect(
    scoreDecisions(['V', 'N', 'other', undefined, 'V'], ['V', 'other', 'V', 'N', undefined]),
  ).toEqual({
    ...{ accuracy: 50, correct: 1, scored: 2 },
    interval: [expect.closeTo(9.45, 1), expect.closeTo(90.55, 1)],
  });
});
