import { backOff, byPreposition } from './back-off.ts';
import { brillResnik } from './brill-resnik.ts';
import { isSite, type Case, type Source } from './cases.ts';
import { hindleRooth } from './hindle-rooth.ts';
import { Lexicon } from './lexicon.ts';
import type { Example, Method, MethodName } from './method.ts';

const SUPERVISED = {
  'brill-resnik': brillResnik,
  'back-off': backOff,
  preposition: byPreposition,
};
type Supervised = keyof typeof SUPERVISED;

const ALWAYS_NOUN: Method = {
  decide: () => 'N',
  explain: () => ({ summary: 'The noun is nearer.' }),
};

export const needsAnswers = (name: MethodName): name is Supervised => name in SUPERVISED;

/** The methods as one source trains them, each when it is first asked for. */
export class Methods {
  readonly source: Source;
  readonly lexicon: Lexicon;
  readonly examples: Example[];
  readonly #parent?: Methods;
  readonly #trained = new Map<MethodName, Method>();

  /** With `hidden`, these are the parent's methods, but for the answers to some cases. */
  constructor(source: Source, hidden?: { parent: Methods; hides(item: Case): boolean }) {
    this.source = source;
    this.#parent = hidden?.parent;
    this.lexicon = this.#parent?.lexicon ?? new Lexicon(materialOf(source));
    this.examples = source.cases.flatMap((item, at) => {
      const answer = source.answers[at];
      if (!isSite(answer) || hidden?.hides(item)) return [];
      return { keys: this.lexicon.keysOf(item.words), answer };
    });
  }

  get(name: 'brill-resnik'): ReturnType<typeof brillResnik>;
  get(name: MethodName): Method;
  get(name: MethodName): Method {
    if (name === 'noun') return ALWAYS_NOUN;
    const method =
      this.#trained.get(name) ??
      (needsAnswers(name)
        ? SUPERVISED[name](this.examples)
        : (this.#parent?.get(name) ?? hindleRooth(materialOf(this.source), this.lexicon)));
    this.#trained.set(name, method);
    return method;
  }
}

/** Leaves the answers behind. */
const materialOf = ({ cases, sightings }: Source) => ({ cases, sightings });
