// Cooper's quantifier storage, nested as Keller (1988) has it: a quantifier goes into store together
// with the store that it has itself, so what it holds can come out only after it has.
import { LineError, UserError } from '../errors.ts';
import type { RuleTree } from '../grammar/word-grammar.ts';
import { counted, quoted } from '../wording.ts';
import type { MeaningGrammar, MeaningRule } from './grammar.ts';
import { termKey } from './print.ts';
import { normalForm } from './reduction.ts';
import {
  applied,
  bound,
  freshName,
  isLambda,
  isQuantifier,
  named,
  negated,
  substitute,
  subterms,
  withParts,
  type Term,
} from './term.ts';

export const MOST_READINGS = 1000;
/** The parts of all the terms that a sentence may build, so that a refusal is quick too. */
const MOST_WORK = 5_000_000;
const MOST_COMBINATIONS = 20_000;

export type Parse = RuleTree<MeaningRule>;

export interface Stored {
  /** Unique in the sentence. A phrase's meanings all differ, so equal entries are one entry. */
  id: number;
  variable: string;
  quantifier: Term;
  nested: Stored[];
}

/** One meaning of a phrase, and how it came about. */
export interface Analysis {
  tree: Parse;
  term: Term;
  store: Stored[];
  operation: 'rule' | 'store' | 'retrieve';
  /** What it stored or retrieved. */
  entry?: Stored;
  /** For a rule, one for each child that is no word. */
  below: Analysis[];
  /** How many quantifiers were stored on the way. */
  moves: number;
}

export const tooManyReadings = () =>
  new UserError(
    `The sentence has too many readings to list: each quantifier multiplies them, and the limit is ${counted(MOST_READINGS, 'reading')}. Use fewer quantifiers.`,
  );

class TooMuchWork extends UserError {
  constructor() {
    super(
      'The sentence has too many readings, or too long ones, to work out. Use fewer quantifiers.',
    );
  }
}

/** Q(λz.φ). In a property, such as a relative clause, the quantifier goes under the λ. */
export function quantifiedIn(
  { variable, quantifier }: Pick<Stored, 'variable' | 'quantifier'>,
  term: Term,
): Term {
  if (!isLambda(term)) return applied(quantifier, bound('λ', variable, term));
  const name = freshName(
    term.variable,
    (it) => it === variable || quantifier.free.includes(it) || term.free.includes(it),
  );
  const body = substitute(term.parts[0], new Map([[term.variable, named(name)]]));
  return bound('λ', name, quantifiedIn({ variable, quantifier }, body), term.liked);
}

/** A name, λP.P(Frank), means the same wherever it takes scope. */
function hasScope(term: Term): boolean {
  if (!isLambda(term)) return false;
  const [body] = term.parts;
  const [head] = body.parts;
  return !(body.kind === 'apply' && head.kind === 'name' && head.name === term.variable);
}

const shortened = (words: string) => words.replace(/^(\S+ \S+) \S+ .*/, '$1…');

const storeKey = (store: Stored[]) =>
  store
    .map(({ id }) => id)
    .sort()
    .join();

/** Finds the meanings of one sentence's parses. */
export class Interpreter {
  readonly #grammar: MeaningGrammar;
  readonly #words: string[];
  /** Parses share their phrases. */
  readonly #known = new Map<string, Analysis[]>();
  readonly #meanings = new Map<string, Term>();
  readonly #variables = new Map<string, string>();
  /** The words whose quantifier likes each variable. */
  readonly #owners = new Map<string, string>();
  #entries = 0;
  #work = 0;

  constructor(grammar: MeaningGrammar, words: string[]) {
    this.#grammar = grammar;
    this.#words = words;
  }

  /** The rule's meaning here. Each quantifier of a sentence keeps one variable in all readings. */
  meaningAt({ rule, start, end }: Parse, owner = this.#words.slice(start, end).join(' ')): Term {
    const key = `${rule.line} ${rule.meaning.free} ${start} ${end}`;
    const own = (term: Term, isInner: boolean): Term => {
      if (term.kind === 'not' && !isInner && !subterms(term).some(isQuantifier)) {
        return negated(term.parts[0], true);
      }
      if (!isQuantifier(term)) {
        return withParts(
          term,
          term.parts.map((part: Term) => own(part, isInner)),
        );
      }
      const liked = freshName(term.liked, (name) => this.#owners.has(name) || /^z\d/.test(name));
      this.#owners.set(liked, isInner ? '' : shortened(owner));
      return bound(term.binder, term.variable, own(term.parts[0], true), liked);
    };
    const meaning = this.#meanings.get(key) ?? own(rule.meaning, false);
    this.#meanings.set(key, meaning);
    return meaning;
  }

  /** Before reduction. */
  combined(tree: Parse, terms: Term[]): Term {
    const values = new Map(tree.rule.names.map((name, at) => [name, terms[at]]));
    return substitute(this.meaningAt(tree), values);
  }

  #reduced(term: Term, { rule, start, end }: Parse): Term {
    const spend = ({ size }: Term) => {
      if ((this.#work += size) > MOST_WORK) throw new TooMuchWork();
    };
    try {
      spend(term);
      return normalForm(term, spend);
    } catch (error) {
      if (!(error instanceof UserError) || error instanceof TooMuchWork) throw error;
      const words = quoted(this.#words.slice(start, end).join(' '));
      throw new LineError(rule.line, `The meaning of ${words} cannot be found. ${error.message}`);
    }
  }

  /** Its meanings with an empty store. Those with fewer moves come first. */
  readingsOf(parse: Parse): Analysis[] {
    return this.#analyses(parse, true);
  }

  #analyses(tree: Parse, isWhole: boolean, owner?: string): Analysis[] {
    const key = `${isWhole} ${shapeOf(tree)}`;
    const known = this.#known.get(key);
    if (known) return known;
    const { rule, start, end, parts } = tree;
    const { store, retrieve, island } = this.#grammar;
    // A determiner's quantifier goes by its whole noun phrase.
    if (store.has(rule.parent)) owner = this.#words.slice(start, end).join(' ');
    const phrases = parts.filter((part) => typeof part !== 'number');
    const choices = phrases.map((part) =>
      this.#analyses(part, false, part.rule.names.length === 0 ? owner : undefined),
    );
    this.meaningAt(tree, owner);

    const isClosed = isWhole || island.has(rule.parent);
    const found = new Map<string, Analysis>();
    let complete = 0;
    const add = (analysis: Analysis) => {
      const identity = `${termKey(analysis.term)} ${storeKey(analysis.store)}`;
      if (found.has(identity)) return;
      found.set(identity, analysis);
      if (analysis.store.length === 0 && ++complete > MOST_READINGS) throw tooManyReadings();
      if (isClosed || retrieve.has(rule.parent)) this.#retrievals(analysis).forEach(add);
    };
    for (const below of this.#combinations(choices)) {
      const term = this.#reduced(
        this.combined(
          tree,
          below.map((it) => it.term),
        ),
        tree,
      );
      const moves = below.reduce((total, it) => total + it.moves, 0);
      add({ tree, term, store: below.flatMap((it) => it.store), operation: 'rule', below, moves });
    }
    const analyses = [...found.values()].filter((it) => !isClosed || it.store.length === 0);
    if (store.has(rule.parent) && !isClosed) {
      analyses.push(...analyses.filter(({ term }) => hasScope(term)).map((it) => this.#stored(it)));
    }
    this.#known.set(key, analyses);
    return analyses;
  }

  #combinations(choices: Analysis[][]): Analysis[][] {
    if (choices.reduce((product, { length }) => product * length, 1) > MOST_COMBINATIONS) {
      throw new TooMuchWork();
    }
    const movesOf = (below: Analysis[]) => below.reduce((total, { moves }) => total + moves, 0);
    return choices
      .reduce<Analysis[][]>(
        (rows, own) => rows.flatMap((row) => own.map((it) => [...row, it])),
        [[]],
      )
      .sort((first, second) => movesOf(first) - movesOf(second));
  }

  #stored(analysis: Analysis): Analysis {
    const { tree, term, store, moves } = analysis;
    const span = `${tree.rule.parent} ${tree.start} ${tree.end}`;
    const variable = this.#variables.get(span) ?? `z${this.#variables.size + 1}`;
    this.#variables.set(span, variable);
    const entry = { id: this.#entries++, variable, quantifier: term, nested: store };
    return {
      ...{ tree, entry, store: [entry], operation: 'store', below: [analysis], moves: moves + 1 },
      term: bound('λ', 'P', applied(named('P'), named(variable))),
    };
  }

  /** The later quantifier comes out first, which leaves the earlier one on top, as it is said. */
  #retrievals(analysis: Analysis): Analysis[] {
    const { tree, term, store, moves } = analysis;
    return store.toReversed().map((entry) => ({
      ...{ tree, entry, moves, operation: 'retrieve', below: [analysis] },
      term: this.#reduced(quantifiedIn(entry, term), tree),
      store: store.flatMap((other) => (other === entry ? entry.nested : other)),
    }));
  }

  /** The outermost quantifiers and negations of a term, each with those in its scope. */
  #scopes(term: Term): string[] {
    const inner = (term.parts as Term[]).flatMap((part) => this.#scopes(part));
    const isNegation = term.kind === 'not' && term.isAlone;
    const owner = isNegation ? 'not' : isQuantifier(term) && this.#owners.get(term.liked);
    if (!owner) return inner;
    if (inner.length === 0) return [owner];
    return [`${owner} > ${inner.length > 1 ? `(${inner.join(', ')})` : inner[0]}`];
  }

  /** Such as "every student > a course". Empty if nothing is in the scope of anything else. */
  scopeOf(term: Term): string {
    const scopes = this.#scopes(term);
    return scopes.some((scope) => scope.includes(' > ')) ? scopes.join('; ') : '';
  }
}

function shapeOf({ rule, start, parts }: Parse): string {
  const below = parts.map((part) => (typeof part === 'number' ? part : shapeOf(part)));
  return `(${rule.line} ${rule.children[0].text} ${start} ${below.join(' ')})`;
}
