import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTerm } from '../../../src-shared/semantics/parse.ts';
import { termKey, termText } from '../../../src-shared/semantics/print.ts';
import { normalForm, reduce } from '../../../src-shared/semantics/reduction.ts';
import { tidied } from '../../../src-shared/semantics/term.ts';

const reduced = (text) => reduce(parseTerm(text));

test.each([
  ['(λf.λx.(f(x))(x+1))(λy.λz.y^z)(2)', '8'],
  ['(λx. scream(x))(Frank)', 'scream(Frank)'],
  ['(λF.∀y.F(y))(λx.f(x))', '∀y.f(y)'],
  ['(lambda f: f(3))(lambda x: x**2)', '9'],
  [
    String.raw`(\G.exists y.(language(y) & G(y)))(\z.all x.hacker(x) -> speak(x, z))`,
    '∃y.(language(y) ∧ ∀x.(hacker(x) ⇒ speak(x, y)))',
  ],
  [String.raw`(\x y.x) a ((\x.x x)(\x.x x))`, 'a'],
  ['∀x∃y(-p(x) | x != y)', '∀x.∃y.(¬p(x) ∨ x ≠ y)'],
  ['∀x(p(x) -> q(x)) & ∃x(p(x)) -> r', '((∀x.(p(x) ⇒ q(x))) ∧ ∃x.p(x)) ⇒ r'],
  ['∀x∃y[r(x, y)] ∨ ∃x¬p(x) ∨ q', '(∀x.∃y.r(x, y)) ∨ (∃x.¬p(x)) ∨ q'],
  ['λx[scream(x)](Frank)', 'scream(Frank)'],
  ['(λa.λt.λagent.at(a, t, agent))(b, c, d)', 'at(b, c, d)'],
  ['2^3^2 - 10 - 2 * -3 + -2^2', '504'],
  ['0.1 + 0.2', '0.3'],
  ['λόγος(ιx.p(x))', 'λόγος(ιx.p(x))'],
])('%s reduces to %s', (text, result) => {
  expect(reduced(text)).toMatchObject({ result, problem: undefined });
});

test('a step marks its redex, and says what it renames', () => {
  expect(reduced(String.raw`~(\x.exists y.love(x, y))(y)`)).toEqual({
    steps: [
      {
        text: ['¬', '(λx.∃y.love(x, y))(y)', ''],
        action: 'α: y becomes z, to avoid capture; β: x := y',
      },
    ],
    result: '¬∃z.love(y, z)',
  });
});

test.each([
  ['(λx.f(x)', /at the end: the \( at character 1 should be closed/],
  ['f(x))', /at character 5.*never opened/],
  ['λ.x', /a variable should follow λ/],
  ['λx f(x)', /a dot should follow/],
  ['(λx.xx)(λx.xx)', /"xx" is read as one name.* x x/],
  ['(λxy.x)(a)(b)', /"xy" is read as one name/],
  ['λxyz.xz(yz)', /is read as one name/],
  ['p ∧', /at the end/],
  ['p @ q', /"@" cannot stand here/],
  ['  ', /empty/],
  ['('.repeat(1000), /nested at most/],
  ['x '.repeat(1500), /at most 2,000 characters/],
])('ill-formed term %#', (text, message) => {
  expect(() => parseTerm(text)).toThrow(message);
});

test.each([
  ['(λx.x x)(λx.x x)', /never stops reducing/],
  ['(λx.x x x)(λx.x x x)', /keeps growing/],
  ['(λf.(λx.f(x x))(λx.f(x x)))(g)', /may never stop/],
  ['(λt.t t t t t)(λf x.f(f x))', /may never stop/],
  ['1/0', /has no value/],
  ['(p ∧ q)(x)', /is no function/],
  ['(λx.-x)(3)', /is a number/],
  ['dog(x) ^ bark(x)', /is a power.*write &/],
  ['p ∧ λx.q(x)', /lacks an argument/],
])('%s gets a message', (text, message) => {
  expect(reduced(text).problem).toMatch(message);
});

// Few names, so that capture threatens everywhere.
const name = fc.constantFrom('x', 'y', 'z', 'x1');
const { anyTerm } = fc.letrec((tie) => {
  const part = tie('anyTerm');
  const lambda = fc.tuple(fc.constant('λ'), name, part);
  return {
    anyTerm: fc.oneof(
      { maxDepth: 5, depthSize: 'xlarge' },
      name,
      lambda,
      fc.tuple(fc.constantFrom('∀', '∃'), name, part),
      fc.tuple(fc.constant('@'), part, part),
      { weight: 3, arbitrary: fc.tuple(fc.constant('@'), lambda, part) },
      fc.tuple(fc.constantFrom('⇒', '=', '+', '^'), part, part),
      fc.tuple(fc.constant('¬'), part),
    ),
  };
});

function typed(term) {
  if (typeof term === 'string') return term;
  const [sign, first, second] = term;
  if ('λ∀∃'.includes(sign)) return `(${sign}${first}.${typed(second)})`;
  if (sign === '¬') return `(¬${typed(first)})`;
  return `(${typed(first)} ${sign === '@' ? '' : sign} ${typed(second)})`;
}

/** Normalisation by evaluation, with closures and thunks: it never substitutes or renames. */
function evaluated(whole) {
  let fuel = 300;
  function value(term, scope) {
    if (typeof term === 'string') return scope[term]?.() ?? term;
    const [sign, ...rest] = term;
    if ('λ∀∃'.includes(sign)) {
      return { sign, body: (given) => value(rest[1], { ...scope, [rest[0]]: given }) };
    }
    const parts = rest.map((part) => () => value(part, scope));
    const head = sign === '@' && parts[0]();
    if (head.sign !== 'λ') return { sign, parts: head ? [() => head, parts[1]] : parts };
    if (fuel-- === 0) throw new RangeError();
    return head.body(parts[1]);
  }
  function readBack(it, depth) {
    if (typeof it === 'string') return it;
    if (it.parts) return [it.sign, ...it.parts.map((part) => readBack(part(), depth))];
    const variable = `bound${depth}`;
    return [
      it.sign,
      variable,
      readBack(
        it.body(() => variable),
        depth + 1,
      ),
    ];
  }
  try {
    return readBack(value(whole, {}), 0);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** A term of ours in the evaluator's shape. */
function shapeOf(term, scope = []) {
  if (term.kind === 'name') {
    return scope.includes(term.name) ? `bound${scope.lastIndexOf(term.name)}` : term.name;
  }
  if (term.kind === 'bind') {
    return [term.binder, `bound${scope.length}`, shapeOf(term.parts[0], [...scope, term.variable])];
  }
  const sign = term.operator ?? (term.kind === 'not' ? '¬' : '@');
  return [sign, ...term.parts.map((part) => shapeOf(part, scope))];
}

test('reduction agrees with an evaluator that works by closures', async () => {
  let renamings = 0;
  await fc.assert(
    fc.property(anyTerm, (term) => {
      const expected = evaluated(term);
      fc.pre(expected !== undefined && typed(expected).length < 1500);
      const parsed = parseTerm(typed(term));
      const { steps, result } = reduce(parsed);
      if (steps.some(({ action }) => action.includes('α'))) renamings++;
      expect(shapeOf(parseTerm(result))).toEqual(expected);
      expect(shapeOf(tidied(normalForm(parsed)))).toEqual(expected);
    }),
    { numRuns: 1000 },
  );
  expect(renamings).toBeGreaterThan(100);
});

test('a printed term reads back, and its key ignores only bound names', async () => {
  await fc.assert(
    fc.property(anyTerm, (term) => {
      const parsed = parseTerm(typed(term));
      expect(shapeOf(parseTerm(termText(parsed)))).toEqual(shapeOf(parsed));
      expect(termKey(parseTerm(typed(shapeOf(parsed))))).toBe(termKey(parsed));
    }),
    { numRuns: 300 },
  );
  const keys = ['∀x.∃y.r(x, y)', '∀y.∃x.r(x, y)', '(a ∧ b) ∨ c', 'a ∧ (b ∨ c)', '(∀x.p(x)) ∧ q'];
  expect(new Set(keys.map((text) => termKey(parseTerm(text)))).size).toBe(keys.length);
});
