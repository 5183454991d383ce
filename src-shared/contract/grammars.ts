import { z } from 'zod';
import type { WordTree } from '../grammar/fragments.ts';
import { call, id } from './call.ts';
import { ticket } from './files.ts';

/** `probability` is 0 where a number is too small for floating point; its natural log never is. */
export interface Likelihood {
  probability: number;
  logProbability: number;
}

export interface DopDerivation extends Likelihood {
  /** Each is substituted at the leftmost open label. */
  fragments: { structure: WordTree; tree: string; probability: number }[];
}

export interface ChartParse extends Likelihood {
  /** In brackets. */
  tree: string;
  structure: WordTree;
  /** Its probability given the sentence. */
  share: number;
  /** Under a PCFG: from the top down. */
  rules?: { rule: string; probability: number; start: number; end: number }[];
  /** Under DOP: the likeliest of them, and how many were found. */
  derivations?: DopDerivation[];
  derivationCount?: number;
}

export interface ChartEntry {
  symbol: string;
  /** Over all the ways to build it, and of the best. */
  logSum: number;
  logBest: number;
  /** How often a parse of the sentence has it, on average. */
  posterior: number;
}

export interface ChartCell {
  start: number;
  end: number;
  /** The most used first. */
  entries: ChartEntry[];
  /** How many more there are. */
  others: number;
}

export interface ChartResult {
  words: string[];
  /** Of the sentence, over all its parses. Null if it has none, and then `noParse` says why. */
  total: Likelihood | null;
  noParse?: string;
  parses: ChartParse[];
  hasMoreParses: boolean;
  /** Those that hold something. Null past LONGEST_CHARTED words. */
  cells: ChartCell[] | null;
  kind: 'pcfg' | 'dop';
  ruleCount: number;
  notes: string[];
}

export interface GrammarFile {
  title: string;
  text: string;
  /** To try it on. */
  sentences: string[];
}

export const MOST_PARSES = 1000;
export const LONGEST_CHARTED = 40;
export const MAX_GRAMMAR_CHARACTERS = 20_000_000;

const text = z.string().max(MAX_GRAMMAR_CHARACTERS);

/** What the user has opened and typed for one grammar. In a change, null clears a field. */
const draft = z.object({
  file: z.object({ title: z.string(), text, sentences: z.array(z.string()) }).nullish(),
  text: text.nullish(),
  sentence: z.string().nullish(),
});
export type Draft = z.infer<typeof draft>;

export const grammarCalls = {
  'grammars.drafts': call<Record<string, Draft>>()({}),
  'grammars.keep': call<null>()({ key: z.string().max(100), change: draft }),
  'grammars.examples': call<GrammarFile[]>()({}),
  'grammars.read': call<GrammarFile>()({ ticket }),
  /** The grammar of a run of `pcfg`, in NLTK's notation. */
  'grammars.learned': call<GrammarFile>()({ runId: id }),
  /** `grammar` is a PCFG or, in brackets, a DOP corpus. Asking again cancels the last question. */
  'grammars.parse': call<ChartResult>()({
    grammar: text,
    sentence: z.string(),
    count: z.int().min(1).max(MOST_PARSES),
  }),
};
