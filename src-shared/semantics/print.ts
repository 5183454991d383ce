import { texText } from '../formats/tex.ts';
import { isConnective, NOT_STRENGTH, OPERATORS, type Operator, type Term } from './term.ts';

interface Style {
  name(name: string): string;
  binder(binder: string, variable: string): string;
  operator(operator: Operator): string;
  not: string;
  minus: string;
  /** Shows a bound variable by how many binders stand above its own. */
  isNameless?: boolean;
}

const TEXT: Style = {
  name: (name) => name,
  binder: (binder, variable) => `${binder}${binder.length > 1 ? ' ' : ''}${variable}.`,
  operator: (operator) => (operator === '^' ? operator : ` ${operator} `),
  not: '¬',
  minus: '−',
};

const TEX_BINDERS: Record<string, string> = {
  λ: 'lambda',
  '∀': 'forall',
  '∃': 'exists',
  ι: 'iota',
};

const TEX: Style = {
  name(name) {
    const [, letter, digits, primes] = /^([a-zA-Z])(\d*)('*)$/.exec(name) ?? [];
    return letter ? `${letter}${digits && `_{${digits}}`}${primes}` : `\\mbox${texText(name)}`;
  },
  binder: (binder, variable) =>
    `\\${TEX_BINDERS[binder[0]]}${binder.length > 1 ? `_{\\geq ${binder.slice(2)}}` : ''} ${variable}.\\allowbreak `,
  operator: (operator) => ` ${OPERATORS[operator].tex} `,
  not: '\\neg ',
  minus: '-',
};

const ATOM = 10;
/** No name holds these. */
const [OPEN_MARK, CLOSE_MARK] = ['⟦', '⟧'];

function print(whole: Term, style: Style, marked?: Term): string {
  const scope: string[] = [];
  function nameOf(name: string): string {
    const depth = style.isNameless ? scope.lastIndexOf(name) : -1;
    return depth < 0 ? style.name(name) : `#${depth}`;
  }

  /** `isLast`: nothing follows that a binder's body could swallow. */
  function visit(term: Term, least: number, isLast: boolean): string {
    if (term === marked) {
      marked = undefined;
      return `${OPEN_MARK}${visit(term, least, isLast)}${CLOSE_MARK}`;
    }
    const enclosed = () => `(${visit(term, 0, true)})`;
    switch (term.kind) {
      case 'name':
        return nameOf(term.name);
      case 'number': {
        const digits = Math.abs(term.value).toLocaleString('en-US', DIGITS);
        if (term.value >= 0) return digits;
        return least > 0 ? enclosed() : `${style.minus}${digits}`;
      }
      case 'bind': {
        if (!isLast) return enclosed();
        scope.push(term.variable);
        const [body] = term.parts;
        const text = visit(body, isConnective(body) ? NOT_STRENGTH : 0, true);
        const head = style.binder(term.binder, nameOf(term.variable));
        scope.pop();
        return head + text;
      }
      case 'not':
        if (least > NOT_STRENGTH) return enclosed();
        return style.not + visit(term.parts[0], term.parts[0].kind === 'not' ? 0 : ATOM, isLast);
      case 'operation': {
        const { strength, isRight } = OPERATORS[term.operator];
        if (strength < least) return enclosed();
        // Brackets in a chain of ∧ or of ∨ mean nothing. Between two different connectives they help.
        const sides = term.parts.map((part: Term, side) => {
          const isSame = part.kind === 'operation' && part.operator === term.operator;
          const isChain = isSame && '∧∨'.includes(term.operator);
          const tight = isChain || (!isConnective(term) && +isRight === side) ? 0 : 1;
          const needed = isConnective(part) && !isChain ? NOT_STRENGTH : strength + tight;
          return visit(part, needed, isLast && side === 1);
        });
        return sides.join(style.operator(term.operator));
      }
      case 'apply': {
        const given: Term[] = [];
        let head: Term = term;
        for (; head.kind === 'apply' && head !== marked; head = head.parts[0]) {
          given.unshift(head.parts[1]);
        }
        const front = visit(head, ATOM, false);
        const texts = given.map((argument) => visit(argument, 0, true));
        return `${front}(${texts.join(head.kind === 'name' ? ', ' : ')(')})`;
      }
    }
  }
  return visit(whole, 0, true);
}

const DIGITS = { useGrouping: false, maximumSignificantDigits: 16 };

export const termText = (term: Term): string => print(term, TEXT);
export const termTex = (term: Term): string => print(term, TEX);

const NAMELESS = { ...TEXT, isNameless: true };

/** Equal for terms that differ only in their bound variables, or in the grouping of ∧ or ∨. */
export const termKey = (term: Term): string => print(term, NAMELESS);

/** The text before the first occurrence of a part, of it, and after it. */
export function textAround(term: Term, part: Term): [string, string, string] {
  const [before, inside, after] = print(term, TEXT, part).split(/[⟦⟧]/);
  return [before, inside, after];
}
