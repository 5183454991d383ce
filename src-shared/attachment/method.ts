import type { Site } from './cases.ts';
import type { Keys } from './lexicon.ts';

export const METHODS = {
  'hindle-rooth': {
    title: 'Hindle & Rooth',
    help: 'Lexical association, learned without answers.',
  },
  'brill-resnik': {
    title: 'Brill & Resnik',
    help: 'Learned rules, applied in order.',
  },
  'back-off': {
    title: 'Backing off',
    help: 'The most similar training cases vote.',
  },
  preposition: { title: 'By preposition', help: 'Baseline: each preposition’s commoner answer.' },
  noun: { title: 'Always the noun', help: 'Baseline: the nearer word.' },
};
export type MethodName = keyof typeof METHODS;
export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];

/** Why a method decides as it does. */
export interface Reasons {
  summary: string;
  /** Its first row names the columns. All but the first column hold numbers. */
  table?: string[][];
}

export interface Method {
  decide(keys: Keys): Site;
  explain(keys: Keys): Reasons;
}

export interface Example {
  keys: Keys;
  answer: Site;
}

/** A pattern keeps some of a case's words. */
export const patternOf = (keys: Keys, slots: number[]): string =>
  keys.map((key, slot) => (slots.includes(slot) ? key : '…')).join(' ');
