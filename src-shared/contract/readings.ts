import { z } from 'zod';
import { call } from './call.ts';
import type { GrammarFile } from './grammars.ts';

export interface ReductionStep {
  /** The term before the step: left of the part that is reduced, that part, and right of it. */
  text: [string, string, string];
  action: string;
}

export interface Reduction {
  steps: ReductionStep[];
  /** The normal form, if one was reached. */
  result?: string;
  problem?: string;
}

export interface StoreEntry {
  variable: string;
  quantifier: string;
  /** What was in store when it was put there. It comes out only after this one has. */
  nested: StoreEntry[];
}

export interface DerivationNode {
  category: string;
  /** Storing and retrieving are steps of their own, each over one child. */
  operation: 'rule' | 'store' | 'retrieve';
  /** The variable that is stored or retrieved, or else the rule and its meaning. */
  detail: string;
  words: string;
  formula: string;
  store: StoreEntry[];
  /** How the formula comes from the children's. */
  steps: ReductionStep[];
  /** A string is a word. */
  children: (DerivationNode | string)[];
}

export interface Reading {
  formula: string;
  /** Such as "every student > a course". Empty where there is no scope to speak of. */
  scope: string;
  /** Which of the sentence's parses it first came from, from 1. */
  parse: number;
}

export interface Readings {
  words: string[];
  parses: number;
  readings: Reading[];
}

/** A word that the grammar lacks, and lines that would add it. */
export interface MissingWord {
  problem: string;
  additions: { category: string; line: string }[];
}

const MAX_MEANINGS_CHARACTERS = 1_000_000;

const sentence = { grammar: z.string().max(MAX_MEANINGS_CHARACTERS), sentence: z.string() };
const reading = { ...sentence, index: z.int().nonnegative() };

export const readingCalls = {
  /** The one that ships. */
  'readings.grammar': call<GrammarFile>()({}),
  /** With the derivation of the reading at `index`, or else of the first. */
  'readings.find': call<(Readings & { index: number; derivation: DerivationNode }) | MissingWord>()(
    reading,
  ),
  /** Every reading, and the derivation of one. */
  'readings.write': call<string>()({ ...reading, format: z.enum(['text', 'latex']) }),
  'readings.reduce': call<Reduction>()({ term: z.string() }),
};
