import type { Trait } from '../priors/rules.ts';
import { call, id } from './call.ts';
import type { Started } from './jobs.ts';
import { runRequest } from './runs.ts';

export interface ClassLabel {
  /** Few words, each of them frequent. */
  isFunction: boolean;
  /** Its tag unless the user names it. */
  guess: string;
  /** The guess is the commonest tag among its tagged words, and does not rest on distribution. */
  isSpread: boolean;
  /** The user's name for it, and the word by which they gave it. */
  named?: { word: string; tag: string };
}

export interface ClassInfo extends ClassLabel {
  /** The commonest first. */
  examples: string[];
  /** How many different words it has, and how often they occur. */
  words: number;
  occurrences: number;
}

export interface PriorsInfo {
  /** In the syntax of `parseRules`, with the user's changes. */
  rules: string;
  traits: Record<Trait, boolean>;
  /** Empty where the corpus's own tags were enough. */
  classes: ClassInfo[];
}

export const priorCalls = {
  /** The classes that training on this corpus would find. The options are those of the priors. */
  'priors.classes': call<Started<ClassInfo[]>>()({
    part: runRequest.shape.train,
    options: runRequest.shape.options,
  }),
  'priors.ofRun': call<Started<PriorsInfo>>()({ runId: id }),
};
