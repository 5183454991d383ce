import { z } from 'zod';
import type { Place, Placement, Site } from '../attachment/cases.ts';
import type { MethodName, Reasons } from '../attachment/method.ts';
import { call, corpusPart, id } from './call.ts';
import { ticket, type SavedFile } from './files.ts';

/** How many cases a source has, and how its answers place them. */
export interface CaseCount {
  name: string;
  cases: number;
  verb: number;
  noun: number;
  other: number;
}

/** Of a method or a layer. */
export interface AttachmentScore {
  /** A method's name, or `layer-ID`. */
  key: string;
  title: string;
  help: string;
  layerId?: number;
  /** A percentage, with its 95% interval. Null if nothing could be scored. */
  accuracy: number | null;
  interval: [number, number] | null;
  correct: number;
  scored: number;
}

export interface AttachmentReport {
  train: CaseCount;
  test: CaseCount;
  /** How the forms of a word are pooled. */
  pooling: 'lemmas' | 'stems';
  /** The layer that gives the test's answers. */
  answerLayerId?: number;
  scores: AttachmentScore[];
  notes: string[];
}

export interface Verdict extends Reasons {
  method: MethodName;
  site: Site;
}

export interface Explanation {
  forms: string[];
  /** What the words are counted as. */
  keys: string[];
  verdicts: Verdict[];
}

export interface ListedCase {
  /** Among the test's cases. */
  index: number;
  position: number;
  forms: string[];
  place?: Place;
  answer: Placement | null;
  /** By the key of each score. */
  decisions: Record<string, Placement | null>;
}

export interface LearnedRule {
  text: string;
  mended: number;
  spoiled: number;
}

export const CASES_A_PAGE = 50;

/** `layerId` gives the answers; without it, gold does, with its corrections. */
const source = z.union([corpusPart.extend({ layerId: id.optional() }), z.object({ ticket })]);
export type CaseSource = z.infer<typeof source>;

const study = { train: source, test: source };
const filter = z.object({
  /** The key of a score. */
  wrongIn: z.string().optional(),
  /** Each must be one of the case's words. */
  words: z.string().max(200).optional(),
});
export type CaseFilter = z.infer<typeof filter>;

export const attachmentCalls = {
  /** It stops work on any other pair of sources. */
  'attachment.report': call<AttachmentReport>()(study),
  'attachment.cases': call<{ total: number; cases: ListedCase[] }>()({
    ...study,
    filter,
    page: z.int().nonnegative(),
  }),
  /** A test case by its index, or a typed one. */
  'attachment.explain': call<Explanation>()({
    ...study,
    which: z.union([z.int().nonnegative(), z.string().max(5000)]),
  }),
  'attachment.rules': call<LearnedRule[]>()(study),
  /** As CSV. Null if the user dismisses the dialog. */
  'attachment.export': call<SavedFile | null>()({ ...study, filter }),
};
