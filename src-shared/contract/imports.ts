import { z } from 'zod';
import type { Question } from '../formats/choices.ts';
import type { Sentence } from '../treebank/sentence.ts';
import { call, corpusPart, id } from './call.ts';
import type { CorpusInfo, LayerInfo } from './corpora.ts';
import { ticket } from './files.ts';
import type { Started } from './jobs.ts';

export interface Preview {
  /** The choices that this file leaves, with their present answers. */
  questions: Question[];
  /** Its first sentences, read that way. */
  sentences: Sentence[];
  /** Its first lines as they stand, to look at while it cannot be read. */
  opening: string[];
  /** Why it cannot be imported like this. */
  problem?: string;
}

export interface Revised {
  corpus: CorpusInfo;
  /** Sentences whose corrections, flags and notes were carried over. */
  carried: number;
  /** Those whose words changed, by their number from 1 in the old corpus, which keeps them. */
  left: { sentence: number; text: string }[];
}

const answers = z.record(z.string(), z.string()).default({});
const files = { tickets: z.array(ticket).min(1), answers, name: z.string().optional() };
const percent = z.number().min(0).max(100);
const splitPlan = z
  .object({ dev: percent, test: percent, seed: z.int().min(0) })
  .refine(({ dev, test }) => dev + test < 100, 'Dev and test must leave sentences to train on.');

export const importCalls = {
  'imports.preview': call<Preview>()({ ticket, answers }),
  'corpora.import': call<Started<CorpusInfo>>()({
    folder: z.string().optional(),
    ...files,
    split: splitPlan.optional(),
  }),
  'corpora.revise': call<Started<Revised>>()({
    ...files,
    split: splitPlan.optional(),
    corpusId: id,
  }),
  /** Another parser's trees for the same words. Without a split, the file shows which it covers. */
  'layers.import': call<Started<LayerInfo>>()({ ...files, part: corpusPart }),
};
