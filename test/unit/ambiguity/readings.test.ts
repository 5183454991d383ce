import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { layOutDerivation } from '../../../src-shared/semantics/derivation-layout.ts';
import { nodesOf, nodeTitle } from '../../../src-shared/semantics/derivation.ts';
import { parseTerm } from '../../../src-shared/semantics/parse.ts';
import { termKey } from '../../../src-shared/semantics/print.ts';
import { Semantics } from '../../../src-shared/semantics/readings.ts';
import { estimateWidth } from '../../../src-shared/layout/scene.ts';

const ENGLISH = readFileSync(
  new URL('../../../resources/semantics/english.sem', import.meta.url),
  'utf8',
);
const english = new Semantics(ENGLISH);
const formulas = (sentence, semantics = english) =>
  semantics.interpret(sentence).readings.map(({ formula }) => formula);

test('the lecture’s two readings', () => {
  expect(english.interpret('Every student takes a course').readings).toMatchObject([
    { formula: '∀x.(student(x) ⇒ ∃y.(course(y) ∧ take(x, y)))', scope: 'every student > a course' },
    { formula: '∃y.(course(y) ∧ ∀x.(student(x) ⇒ take(x, y)))', scope: 'a course > every student' },
  ]);
});

test.each([
  ['Frank screams', 1],
  ['Everyone here speaks two languages', 2],
  ['every professor gives a student a book', 6],
  ['every professor gives a book to some student', 6],
  ['every student of a department takes a course', 5],
  ['a student of every department of a university screams', 5],
  ['a student of every department of a university takes a course of every professor', 42],
  ['every student does not scream', 2],
  ['every student does not take a course', 6],
  ['a dog that every man does not like sleeps', 3],
  ['some dog is a student of every professor', 3],
  ['not every student takes a course', 2],
  ['no student who takes a hard course sleeps', 2],
  ['every student screams and Frank takes a course', 1],
  ['Every student takes a course. The course is CSC485.', 2],
])('“%s” has %i', (sentence, count) => {
  expect(formulas(sentence)).toHaveLength(count);
});

test.each([
  ['Frank is not a student', ['¬student(Frank)']],
  ['every dog is a student', ['∀x.(dog(x) ⇒ student(x))']],
  ['not every dog sleeps', ['¬∀x.(dog(x) ⇒ sleep(x))']],
  ['Frank eats nothing', ['¬∃x.(thing(x) ∧ eat(Frank, x))']],
  ['everyone here who runs sleeps', ['∀x.((person(x) ∧ here(x) ∧ run(x)) ⇒ sleep(x))']],
  ['a dog Mary likes runs', ['∃x.(dog(x) ∧ like(Mary, x) ∧ run(x))']],
  ['a dog that Mary gives John runs', ['∃x.(dog(x) ∧ give(Mary, x, John) ∧ run(x))']],
  ['a dog that Mary does not give to John runs', ['∃x.(dog(x) ∧ ¬give(Mary, x, John) ∧ run(x))']],
  ['a man who Mary sends John to runs', ['∃x.(man(x) ∧ send(Mary, John, x) ∧ run(x))']],
])('the meaning of “%s”', (sentence, expected) => {
  expect(formulas(sentence)).toEqual(expected);
});

test('every sentence of the menu has readings', () => {
  const sentences = [...ENGLISH.matchAll(/^# sentence: (.*)/gm)].map(([, sentence]) => sentence);
  expect(sentences.length).toBeGreaterThan(10);
  for (const sentence of sentences) expect(formulas(sentence)).not.toEqual([]);
});

test.each([
  '  EVERY  Student\ttakes a course. ',
  '“Every student takes a course.”',
  '‘Every student takes a course’!',
  '"Every student takes\u00a0a course ?"',
  '\uFEFFEvery student takes a course…',
])('%s is the same sentence', (sentence) => {
  expect(formulas(sentence)).toEqual(formulas('every student takes a course'));
});

test('apostrophes and commas are taken as people type them', () => {
  expect(formulas('Frank doesn’t scream.')).toEqual(['¬scream(Frank)']);
  expect(formulas('Every dog, which sleeps, runs')).toEqual(
    formulas('every dog which sleeps runs'),
  );
  expect(formulas('Frank screams,John runs, and Mary sleeps')).toEqual([
    'scream(Frank) ∧ run(John) ∧ sleep(Mary)',
  ]);
});

/** The variables that no binder above them binds. */
const unbound = (term, scope = []) =>
  term.kind === 'name'
    ? [term.name].filter((name) => /^.\d*$/.test(name) && !scope.includes(name))
    : term.parts.flatMap((part) => unbound(part, [...scope, term.variable]));

test('no reading has a free variable or a λ, and none comes twice', async () => {
  const simple = fc
    .tuple(fc.constantFrom('every', 'a', 'no', 'the', 'two'), fc.constantFrom('dog', 'old man'))
    .map((words) => words.join(' '));
  const plain = fc.oneof(simple, fc.constantFrom('Frank', 'everyone'));
  const link = fc.constantFrom('of', 'who sees', 'that does not see');
  const phrase = fc.oneof(
    plain,
    fc.tuple(simple, link, plain).map((it) => it.join(' ')),
  );
  const verb = fc.constantFrom('likes', 'does not like', 'gives Mary', 'is a student of');
  await fc.assert(
    fc.property(phrase, verb, phrase, (subject, middle, object) => {
      const terms = formulas(`${subject} ${middle} ${object}`).map(parseTerm);
      expect(terms.flatMap((term) => unbound(term))).toEqual([]);
      expect(terms.map(termKey).join()).not.toContain('λ');
      expect(new Set(terms.map(termKey)).size).toBe(terms.length);
    }),
    { numRuns: 60 },
  );
});

test('the six readings of three quantifiers are their six orders, in any model', async () => {
  const things = [0, 1, 2];
  const FORCES = {
    every: (all) => all.every(Boolean),
    no: (all) => !all.some(Boolean),
    two: (all) => all.filter(Boolean).length >= 2,
  };
  const phrases = [
    ['every', 'professor'],
    ['two', 'book'],
    ['no', 'student'],
  ];
  const orders = ['012', '021', '102', '120', '201', '210'];
  const { readings } = english.interpret('every professor gives two books to no student');
  const model = fc.array(fc.boolean(), { minLength: 36, maxLength: 36 });
  await fc.assert(
    fc.property(model, (bits) => {
      const fact = (name, [x, y, z]) =>
        bits[
          name === 'give'
            ? 9 * x + 3 * y + z
            : 27 + 3 * phrases.findIndex(([, noun]) => noun === name) + x
        ];
      function holds(term, values) {
        const [first, second] = term.parts;
        if (term.kind === 'not') return !holds(first, values);
        if (term.operator === '∧') return holds(first, values) && holds(second, values);
        if (term.operator === '⇒') return !holds(first, values) || holds(second, values);
        if (term.kind === 'bind') {
          const { length } = things.filter((it) =>
            holds(first, { ...values, [term.variable]: it }),
          );
          return length >= { '∀': things.length, '∃': 1, '∃≥2': 2 }[term.binder];
        }
        const given = [];
        for (; term.kind === 'apply'; term = term.parts[0])
          given.unshift(values[term.parts[1].name]);
        return fact(term.name, given);
      }
      function inOrder([at, ...rest], chosen = []) {
        if (at === undefined) return fact('give', chosen);
        const [force, noun] = phrases[at];
        const own = things.filter((it) => fact(noun, [it]));
        return FORCES[force](
          own.map((it) => inOrder(rest, Object.assign([...chosen], { [at]: it }))),
        );
      }
      for (const order of orders) {
        const pattern = new RegExp([...order].map((at) => phrases[at][0]).join(' .* > '));
        const { formula } = readings.find(({ scope }) => pattern.test(scope));
        expect(holds(parseTerm(formula), {})).toBe(inOrder([...order]));
      }
    }),
  );
});

test('a derivation shows the store at each node', () => {
  const { shown } = english.interpret('Every hacker speaks a language').derivation(1);
  const store = [{ variable: 'z2', quantifier: 'λP.∃y.(language(y) ∧ P(y))', nested: [] }];
  expect(shown).toMatchObject({ operation: 'retrieve', store: [] });
  expect(shown.children).toMatchObject([{ formula: '∀x.(hacker(x) ⇒ speak(x, z2))', store }]);
  expect(
    nodesOf(shown).find(({ node }) => nodeTitle(node) === 'NP, stored as z2').node,
  ).toMatchObject({ formula: 'λP.P(z2)', store });
});

test('a store nests, and no two boxes of a derivation meet', () => {
  const found = english.interpret('Frank takes a course of every professor');
  const wide = english.interpret('a dog sees every student of a department');
  const tops = [found, wide].flatMap((it) => it.readings.map((_, at) => it.derivation(at).shown));
  const stores = tops.flatMap((top) => nodesOf(top)).flatMap(({ node }) => node.store);
  expect(stores.some(({ nested }) => nested.length > 0)).toBe(true);
  for (const top of tops) {
    const { boxes, width } = layOutDerivation(top, estimateWidth);
    for (const [at, a] of boxes.entries()) {
      expect(Math.min(a.x, width - a.x)).toBeGreaterThanOrEqual(a.width / 2);
      for (const b of boxes.slice(at + 1)) {
        const isBeside = Math.abs(a.x - b.x) >= (a.width + b.width) / 2;
        expect(isBeside || a.y + a.height < b.y || b.y + b.height < a.y).toBe(true);
      }
    }
  }
});

test('an unknown word comes with the line that adds it', () => {
  for (const [sentence, line] of [
    ['every cat screams', "N -> 'cat' : λx.cat(x)"],
    ['Zoë screams', "Name -> 'Zoë' : Zoë"],
    ['Frank hugs Mary', "TV -> 'hugs' : λx.λy.hugs(x, y)"],
    ["O'Neil screams", `Name -> "O'Neil" : O_Neil`],
    ['every x screams', "N -> 'x' : λx.x_(x)"],
  ]) {
    expect(() => formulas(sentence)).toThrow(line);
    expect(formulas(sentence, new Semantics(`${ENGLISH}${line}`))).toHaveLength(1);
  }
});

test('a line is suggested only if it leads to a parse, even among other unknown words', () => {
  expect(() => formulas('every dog admires a famous linguist')).toThrow("such as: TV -> 'admires'");
  expect(() => formulas('every dog will take a course')).toThrow(/Add a line for it\.$/);
});

test('a word may have two meanings, or leave its meaning out', () => {
  const own = new Semantics(
    `${ENGLISH}N -> 'bar' : pub\nN -> ‘bar’ : court # of law\nIV -> 'closes' | 'close'\nN -> ':#'  : sign`,
  );
  expect(formulas('no bar closes', own).sort()).toEqual([
    '¬∃x.(court(x) ∧ closes(x))',
    '¬∃x.(pub(x) ∧ closes(x))',
  ]);
  expect(formulas('no :# close', own)).toEqual(['¬∃x.(sign(x) ∧ closes(x))']);
});

test.each([
  ['every takes', /No rules make these words one S/],
  [' . ', /no words/],
  ['dog '.repeat(61), /at most 60 words/],
  [`a man ${'of every man '.repeat(10)}screams`, /too many readings/],
  [`Frank screams${' and Frank screams'.repeat(12)}`, /too many readings/],
])('sentence %# is refused', (sentence, message) => {
  expect(() => formulas(sentence)).toThrow(message);
});

test.each([
  ["S -> 'a' : red(x)", /line 1: The variable x is free/],
  ["S -> 'a' : p(", /line 1: The term is ill-formed/],
  ["\nS -> A A\nA -> 'a'", /line 2: .*such as A1\(A2\)/],
  ["S -> A : S\nA -> 'a'", /line 1: S is not on the right/],
  ['S -> a', /line 1: There are no rules for a/],
  ["S -> A | 'a'\nA -> S", /line 2: .*endless parses/],
  ["%store NP\nS -> 'a'", /line 1: There are no rules for NP/],
  ["S -> A : A(A)\nA -> 'a' : \\x.x x", /line 1: The meaning of "a" cannot be found.*never stop/],
  ["S -> A : ~A\nA -> B : B(Al)\nB -> 'a' : on & off", /line 2: .*is no function/],
  ['just words', /line 1: .* is no rule/],
])('grammar %# is told its mistake', (grammar, message) => {
  expect(() => formulas('a', new Semantics(grammar))).toThrow(message);
});
