import { UserError } from '../errors.ts';
import { quoted } from '../wording.ts';
import {
  applied,
  bound,
  joined,
  named,
  negated,
  NOT_STRENGTH,
  numeral,
  OPERATORS,
  type Binder,
  type Operator,
  type Term,
} from './term.ts';

const LONGEST_TERM = 2000;
const DEEPEST = 200;

/** Each sign, and the other ways to type it. */
const SPELLINGS = {
  λ: '\\ lambda',
  '∀': 'forall all',
  '∃': 'exists',
  ι: 'iota ℩',
  '⇔': '<=> <-> ↔ ⟺',
  '⇒': '=> -> → ⟹ ⊃',
  '∨': '| || \\/ ⋁',
  '∧': '& && /\\ ⋀',
  '¬': '~ !',
  '=': '==',
  '≠': '!=',
  '≥': '>=',
  '−': '- –',
  '×': '* ·',
  '^': '**',
  '.': ':',
};
const SIGNS = new Map(
  Object.entries(SPELLINGS).flatMap(([sign, others]) =>
    others.split(' ').map((other) => [other, sign]),
  ),
);
const CLOSERS: Record<string, string> = { '(': ')', '[': ']' };

/** λ and ι are letters too, but bind unless they begin a Greek word. */
const NAME = /(?![λι](?!\p{sc=Greek}{2}))[\p{L}_][\p{L}\p{M}\p{N}_]*'*/u;
const TOKEN = new RegExp(
  `(?<number>\\d+(?:\\.\\d+)?)|(?<name>${NAME.source})|<[=-]>|[=-]>|[=!>]=|&&|\\|\\||\\*\\*|\\\\/|/\\\\|\\S`,
  'gu',
);

interface Token {
  kind: 'number' | 'name' | 'sign';
  /** A sign's is its one spelling. */
  text: string;
  at: number;
}

/** Whether a term can have this as a name. */
export const isName = (text: string): boolean => NAME.exec(text)?.[0] === text && !SIGNS.has(text);

class Parser {
  readonly #text: string;
  readonly #tokens: Token[];
  #next = 0;
  #depth = 0;

  constructor(text: string) {
    this.#text = text;
    this.#tokens = [...text.matchAll(TOKEN)].map(({ 0: typed, groups = {}, index: at }) => {
      if (groups.number) return { kind: 'number', text: typed, at };
      const kind = groups.name && !SIGNS.has(typed) ? 'name' : 'sign';
      return { kind, text: SIGNS.get(typed) ?? typed, at };
    });
  }

  get #token(): Token | undefined {
    return this.#tokens[this.#next];
  }

  #take(sign: string): boolean {
    const isThere = this.#token?.kind === 'sign' && this.#token.text === sign;
    if (isThere) this.#next++;
    return isThere;
  }

  #expected(what: string): UserError {
    const at = this.#token?.at;
    const place =
      at === undefined ? 'at the end' : `at character ${at + 1}, ${quoted(this.#text.slice(at))}`;
    return new UserError(`The term is ill-formed ${place}: ${what}.`);
  }

  whole(): Term {
    const term = this.#operations(0);
    if (!this.#token) return term;
    const { text } = this.#token;
    if (Object.values(CLOSERS).includes(text))
      throw this.#expected('this bracket was never opened');
    throw this.#expected(`${quoted(text)} cannot stand here`);
  }

  /** A term whose operators are all at least this strong. */
  #operations(least: number): Term {
    if (++this.#depth > DEEPEST) {
      throw new UserError(`A term may be nested at most ${DEEPEST} deep. Simplify it.`);
    }
    let left = this.#operand();
    while (this.#token?.kind === 'sign' && Object.hasOwn(OPERATORS, this.#token.text)) {
      const operator = this.#token.text as Operator;
      const { strength, isRight } = OPERATORS[operator];
      if (strength < least) break;
      this.#next++;
      left = joined(operator, left, this.#operations(strength + (isRight ? 0 : 1)));
    }
    this.#depth--;
    return left;
  }

  #operand(): Term {
    const isNegative = this.#take('−');
    if (isNegative && this.#token?.kind === 'number') {
      const size = this.#operations(OPERATORS['^'].strength);
      return size.kind === 'number' ? numeral(-size.value) : joined('−', numeral(0), size);
    }
    // NLTK writes negation as a minus.
    if (isNegative || this.#take('¬')) return negated(this.#operations(NOT_STRENGTH));
    let term = this.#binding() ?? this.#single();
    for (let atoms; (atoms = this.#atoms()).length > 0;) term = atoms.reduce(applied, term);
    const last = this.#binding();
    return last ? applied(term, last) : term;
  }

  /** After a dot, the body reaches as far to the right as it can. */
  #binding(): Term | undefined {
    let binder = (['λ', '∀', '∃', 'ι'] as Binder[]).find((sign) => this.#take(sign));
    if (!binder) return undefined;
    if (binder === '∃' && this.#take('≥')) {
      if (!/^\d{1,6}$/.test(this.#token?.text ?? '')) throw this.#expected('a count should come');
      binder = `∃≥${Number(this.#tokens[this.#next++].text)}`;
    }
    const variables: string[] = [];
    while (this.#token?.kind === 'name') {
      variables.push(this.#tokens[this.#next++].text);
      this.#take(',');
    }
    if (variables.length === 0) throw this.#expected(`a variable should follow ${binder}`);
    const sign = binder;
    if (this.#take('.')) {
      return variables.reduceRight((body, name) => bound(sign, name, body), this.#operations(0));
    }
    // Logicians leave the dot out of ∀x(…), ∀x∃y(…) and ∀x¬p(x), and mean the narrowest scope.
    const next = this.#token?.text ?? '';
    if (variables.length > 1 || !/^[([∀∃λ¬]$/.test(next)) {
      throw this.#expected(`a dot should follow ${binder}${variables[0]}`);
    }
    const body = Object.hasOwn(CLOSERS, next)
      ? this.#single()
      : (this.#binding() ?? this.#operand());
    return bound(sign, variables[0], body);
  }

  #single(): Term {
    const opening = this.#next;
    const [first, ...others] = this.#atoms();
    if (!first) throw this.#expected('a name, a number, a binder or a bracket should come');
    if (others.length === 0) return first;
    this.#next = opening;
    throw this.#expected('a list in brackets needs a function before it');
  }

  /** A name, a number, or the terms in one pair of brackets. */
  #atoms(): Term[] {
    const token = this.#token;
    if (token?.kind === 'name' || token?.kind === 'number') {
      if (token.kind === 'number' && Number(token.text) > Number.MAX_SAFE_INTEGER) {
        throw this.#expected('this number is too large');
      }
      this.#next++;
      return [token.kind === 'name' ? named(token.text) : numeral(Number(token.text))];
    }
    if (!token || !Object.hasOwn(CLOSERS, token.text)) return [];
    this.#next++;
    const terms = [this.#operations(0)];
    while (this.#take(',')) terms.push(this.#operations(0));
    if (this.#take(CLOSERS[token.text])) return terms;
    throw this.#expected(`the ${token.text} at character ${token.at + 1} should be closed`);
  }
}

/**
 * Textbooks write λxy.x and λx.xx, but here letters in a row are one name. `letters` are those that
 * the binders above may have been meant to bind.
 */
function checkSpacing(term: Term, scope: string[] = [], letters = ''): void {
  if (term.kind === 'bind') {
    const { variable, parts } = term;
    const isOneName =
      /\P{L}/u.test(variable) || (variable.length > 1 && parts[0].free.includes(variable));
    return checkSpacing(parts[0], [...scope, variable], isOneName ? letters : letters + variable);
  }
  const isFree = term.kind === 'name' && !scope.includes(term.name);
  if (isFree && [...term.name].every((letter) => letters.includes(letter))) {
    const run =
      term.name.length > 1 ? term.name : (scope.findLast((it) => it.includes(term.name)) as string);
    throw new UserError(
      `${quoted(run)} is read as one name. Put spaces between variables, as in ${[...run].join(' ')}.`,
    );
  }
  // A predicate may well be spelled with its arguments' letters, as in at(a, t).
  const isPredicate = term.kind === 'apply' && term.parts[0].kind === 'name';
  for (const part of term.parts.slice(+isPredicate)) checkSpacing(part, scope, letters);
}

/** Reads `\x.take(x, y) & P(x)` and `λx.take(x, y) ∧ P(x)` alike. `f(x, y)` is `f(x)(y)`. */
export function parseTerm(text: string): Term {
  if (text.length > LONGEST_TERM) {
    throw new UserError(
      `A term may have at most ${LONGEST_TERM.toLocaleString('en-US')} characters.`,
    );
  }
  if (text.trim() === '')
    throw new UserError('The term is empty. Type one, such as (\\x.f(x))(a).');
  const plain = text.normalize('NFC').replace(/[’′]/g, "'").replace(/[𝜆𝝀𝛌]/gu, 'λ');
  const term = new Parser(plain).whole();
  checkSpacing(term);
  return term;
}
