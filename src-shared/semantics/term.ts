/** From the loosest to the tightest. Equal strengths group to the left, unless `isRight`. */
export const OPERATORS = {
  '⇔': { strength: 1, isRight: true, tex: '\\Leftrightarrow' },
  '⇒': { strength: 2, isRight: true, tex: '\\Rightarrow' },
  '∨': { strength: 3, isRight: false, tex: '\\lor' },
  '∧': { strength: 4, isRight: false, tex: '\\land' },
  '=': { strength: 6, isRight: false, tex: '=' },
  '≠': { strength: 6, isRight: false, tex: '\\neq' },
  '+': { strength: 7, isRight: false, tex: '+' },
  '−': { strength: 7, isRight: false, tex: '-' },
  '×': { strength: 8, isRight: false, tex: '\\times' },
  '/': { strength: 8, isRight: false, tex: '/' },
  '^': { strength: 9, isRight: true, tex: '\\mathbin{\\uparrow}' },
};
export type Operator = keyof typeof OPERATORS;
/** Negation lies between the connectives and the rest. */
export const NOT_STRENGTH = 5;

/** `∃≥2` is "at least two". */
export type Binder = 'λ' | '∀' | '∃' | 'ι' | `∃≥${number}`;

type Shape =
  | { kind: 'name'; name: string }
  | { kind: 'number'; value: number }
  /** `liked` is the name to show it by where nothing clashes. It outlasts renaming. */
  | { kind: 'bind'; binder: Binder; variable: string; liked: string; parts: [body: Term] }
  | { kind: 'apply'; parts: [head: Term, argument: Term] }
  /** `isAlone`: it is no part of a quantifier, as the one in "no" is. */
  | { kind: 'not'; isAlone: boolean; parts: [Term] }
  | { kind: 'operation'; operator: Operator; parts: [Term, Term] };

/** Never changed, so terms share their parts, and know from birth what would take a walk to find. */
export type Term = Shape & {
  parts: Term[];
  size: number;
  /** The variables and constants that no binder in it binds. */
  free: readonly string[];
  isNormal: boolean;
};
export type Binding = Extract<Term, { kind: 'bind' }>;

export const isLambda = (term: Term): term is Binding & { binder: 'λ' } =>
  term.kind === 'bind' && term.binder === 'λ';
export const isQuantifier = (term: Term): term is Binding & { binder: Exclude<Binder, 'λ'> } =>
  term.kind === 'bind' && term.binder !== 'λ';

/** One letter, perhaps with digits or primes. Any longer name is a constant, unless it is bound. */
export const isVariable = (name: string): boolean => /^\p{LC}\d*'*$/u.test(name);

export const isConnective = (term: Term): boolean =>
  term.kind === 'operation' && OPERATORS[term.operator].strength < NOT_STRENGTH;

export function isRedex(term: Shape): boolean {
  if (term.kind === 'apply') return isLambda(term.parts[0]);
  return (
    term.kind === 'operation' &&
    OPERATORS[term.operator].strength >= OPERATORS['+'].strength &&
    term.parts.every(({ kind }) => kind === 'number')
  );
}

function make(shape: Shape): Term {
  const term = shape as Term;
  term.parts ??= [];
  term.size = 1;
  term.free = shape.kind === 'name' ? [shape.name] : [];
  term.isNormal = !isRedex(shape);
  for (const { size, free, isNormal } of term.parts as Term[]) {
    const known = term.free;
    term.size += size;
    term.free = known.length === 0 ? free : known.concat(free.filter((it) => !known.includes(it)));
    term.isNormal &&= isNormal;
  }
  if (shape.kind === 'bind') term.free = term.free.filter((name) => name !== shape.variable);
  return term;
}

export const named = (name: string) => make({ kind: 'name', name });
export const numeral = (value: number) => make({ kind: 'number', value });
export const applied = (head: Term, argument: Term) =>
  make({ kind: 'apply', parts: [head, argument] });
export const negated = (body: Term, isAlone = false) =>
  make({ kind: 'not', isAlone, parts: [body] });
export const joined = (operator: Operator, left: Term, right: Term) =>
  make({ kind: 'operation', operator, parts: [left, right] });
export const bound = (binder: Binder, variable: string, body: Term, liked = variable) =>
  make({ kind: 'bind', binder, variable, liked, parts: [body] });

/** The same kind of term over other parts. */
export function withParts(term: Term, [first, second]: Term[]): Term {
  if (term.kind === 'bind') return bound(term.binder, term.variable, first, term.liked);
  if (term.kind === 'operation') return joined(term.operator, first, second);
  if (term.kind === 'apply') return applied(first, second);
  return term.kind === 'not' ? negated(first, term.isAlone) : term;
}

export function subterms(term: Term, found: Term[] = []): Term[] {
  found.push(term);
  for (const part of term.parts) subterms(part, found);
  return found;
}

const INDIVIDUALS = ['x', 'y', 'z', 'w', 'u', 'v'];

/** `name` if it is free to take. Else the next of x, y, z… for an individual, or it with a number. */
export function freshName(name: string, isTaken: (name: string) => boolean): string {
  if (!isTaken(name)) return name;
  const stem = name.replace(/\d*'*$/, '');
  const letter = INDIVIDUALS.includes(stem) && INDIVIDUALS.find((other) => !isTaken(other));
  if (letter) return letter;
  for (let number = 1; ; number++) if (!isTaken(`${stem}${number}`)) return `${stem}${number}`;
}

/** Puts each value for its name, all at once. A binder that would capture is renamed, and says so. */
export function substitute(
  term: Term,
  values: ReadonlyMap<string, Term>,
  onRename?: (from: string, to: string) => void,
): Term {
  if (!term.free.some((name) => values.has(name))) return term;
  if (term.kind === 'name') return values.get(term.name) as Term;
  if (term.kind !== 'bind') {
    return withParts(
      term,
      term.parts.map((part: Term) => substitute(part, values, onRename)),
    );
  }
  const inner = new Map([...values].filter(([name]) => term.free.includes(name)));
  const incoming = [...inner.values()].flatMap(({ free }) => free);
  let { variable } = term;
  if (incoming.includes(variable)) {
    variable = freshName(variable, (name) => incoming.includes(name) || term.free.includes(name));
    inner.set(term.variable, named(variable));
    onRename?.(term.variable, variable);
  }
  return bound(term.binder, variable, substitute(term.parts[0], inner, onRename), term.liked);
}

/** Gives each quantifier the variable that it likes. A λ makes way for those inside it. */
export function tidied(term: Term): Term {
  if (term.kind !== 'bind') return withParts(term, term.parts.map(tidied));
  const [body] = term.parts;
  const inner = isLambda(term) ? subterms(body) : [];
  const wanted = inner.filter(isQuantifier).map(({ liked }) => liked);
  const name = freshName(term.liked, (it) => term.free.includes(it) || wanted.includes(it));
  const renamed =
    name === term.variable ? body : substitute(body, new Map([[term.variable, named(name)]]));
  return bound(term.binder, name, tidied(renamed), term.liked);
}
