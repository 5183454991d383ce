import { Random } from '../random.ts';

export const SPLITS = ['train', 'dev', 'test'] as const;
export type Split = (typeof SPLITS)[number];

/** The number of sentences in a corpus or in one of its splits. */
export function partSize(
  corpus: { sentences: number; splits: Partial<Record<Split, number>> },
  split?: Split,
): number {
  return split ? (corpus.splits[split] ?? 0) : corpus.sentences;
}

/** Percentages of the sentences for dev and test, and the seed that draws them. */
export interface SplitPlan {
  dev: number;
  test: number;
  seed: number;
}

/** The split of each sentence. */
export function drawSplits(sentences: number, { dev, test, seed }: SplitPlan): Split[] {
  const share = (percent: number) => Math.round((sentences * percent) / 100);
  const ordered = Array.from({ length: sentences }, (_, index): Split => {
    if (index >= share(dev + test)) return 'train';
    return index < share(dev) ? 'dev' : 'test';
  });
  return new Random(seed).shuffled(ordered);
}
