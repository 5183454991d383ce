import type { Reduction, ReductionStep } from '../contract/readings.ts';
import { UserError } from '../errors.ts';
import { counted, quoted } from '../wording.ts';
import { termKey, termText, textAround } from './print.ts';
import {
  isConnective,
  isLambda,
  isQuantifier,
  isRedex,
  numeral,
  substitute,
  subterms,
  withParts,
  type Binding,
  type Term,
} from './term.ts';

const MOST_STEPS = 1000;
const LARGEST_TERM = 2000;
/** Of a reduction that fails, only the beginning is shown. */
const SHOWN_OF_ENDLESS = 4;

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '−': (left, right) => left - right,
  '×': (left, right) => left * right,
  '/': (left, right) => left / right,
  '^': (left, right) => left ** right,
};

type OnRename = Parameters<typeof substitute>[2];

function contract(redex: Term, onRename?: OnRename): Term {
  if (redex.kind !== 'operation') {
    const [{ variable, parts }, argument] = redex.parts as [Binding, Term];
    return substitute(parts[0], new Map([[variable, argument]]), onRename);
  }
  const [left, right] = redex.parts.map((part: Term) =>
    part.kind === 'number' ? part.value : NaN,
  );
  const value = ARITHMETIC[redex.operator](left, right);
  if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) {
    throw new UserError(`${quoted(termText(redex))} has no value, or one too large to be exact.`);
  }
  // Rounding hides the last bits' noise, so 0.1 + 0.2 is 0.3.
  return numeral(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
}

const firstOpen = ({ parts }: Term) => parts.findIndex(({ isNormal }: Term) => !isNormal);

/** The leftmost outermost one. Taking it each time finds a normal form if there is any. */
const redexOf = (term: Term): Term => (isRedex(term) ? term : redexOf(term.parts[firstOpen(term)]));

function stepped(term: Term, onRename?: OnRename): Term {
  if (isRedex(term)) return contract(term, onRename);
  const at = firstOpen(term);
  return withParts(term, (term.parts as Term[]).with(at, stepped(term.parts[at], onRename)));
}

function checkProgress({ size }: Term, steps: number): void {
  if (size > LARGEST_TERM) {
    throw new UserError(
      `The term keeps growing: after ${counted(steps, 'step')} it has more than ${counted(LARGEST_TERM, 'part')}. It may never stop reducing.`,
    );
  }
  if (steps > MOST_STEPS) {
    throw new UserError(
      `The term has not stopped reducing after ${counted(MOST_STEPS, 'step')}. It may never stop.`,
    );
  }
}

/** `onStep` may throw to give up. */
export function normalForm(term: Term, onStep?: (term: Term) => void): Term {
  for (let steps = 1; !term.isNormal; steps++) {
    onStep?.(term);
    checkProgress((term = stepped(term)), steps);
  }
  return term;
}

/** Terms have no types, but a normal form shows the slips that types would have caught. */
export function misuseIn(normal: Term): string | undefined {
  for (const term of subterms(normal)) {
    const [first] = term.parts;
    if (term.kind === 'apply' && first.kind !== 'name' && first.kind !== 'apply') {
      if (first.kind === 'bind' && first.binder === 'ι') continue;
      return `${quoted(termText(first))} is no function, but it is given an argument. A λ reaches as far right as it can, so put a function in brackets before its argument.`;
    }
    const joinsFormulas = isConnective(term) || term.kind === 'not' || isQuantifier(term);
    for (const part of joinsFormulas ? (term.parts as Term[]) : []) {
      const slip = isLambda(part)
        ? 'still lacks an argument'
        : part.kind === 'number' && 'is a number';
      if (slip) return `${quoted(termText(part))} ${slip}, but stands where a formula should.`;
    }
    const isPower = term.kind === 'operation' && term.operator === '^';
    if (isPower && term.parts.every(({ kind }: Term) => kind === 'apply' || kind === 'bind')) {
      return `${quoted(termText(term))} is a power. For “and”, write & or ∧.`;
    }
  }
  return undefined;
}

/** Every step to the normal form, or the first few and the reason why there is none. */
export function reduce(term: Term): Reduction {
  const taken: { term: Term; renamed: string[] }[] = [];
  // Only a term of a size that has come before can be one that has, and a key takes a whole walk.
  const sizes = new Set<number>();
  const seen = new Map<string, number>();
  const shown = (count: number) =>
    taken.slice(0, count).map(({ term: before, renamed }): ReductionStep => {
      const redex = redexOf(before);
      const [head, argument] = redex.parts;
      const action = isLambda(head) ? `β: ${head.variable} := ${termText(argument)}` : 'arithmetic';
      return { text: textAround(before, redex), action: [...new Set(renamed), action].join('; ') };
    });
  try {
    while (!term.isNormal) {
      const key = sizes.has(term.size) ? termKey(term) : '';
      const earlier = key ? seen.get(key) : undefined;
      if (earlier !== undefined) {
        const period = taken.length - earlier;
        throw new UserError(
          `The term never stops reducing: it comes back to the same form ${period === 1 ? 'at every step' : `every ${period} steps`}.`,
        );
      }
      sizes.add(term.size);
      seen.set(key, taken.length);
      const renamed: string[] = [];
      taken.push({ term, renamed });
      term = stepped(term, (from, to) =>
        renamed.push(`α: ${from} becomes ${to}, to avoid capture`),
      );
      checkProgress(term, taken.length);
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { steps: shown(SHOWN_OF_ENDLESS), problem: error.message };
  }
  const misuse = misuseIn(term);
  const problem = misuse && `The result is ill-formed: ${misuse}`;
  return { steps: shown(taken.length), result: termText(term), problem };
}
