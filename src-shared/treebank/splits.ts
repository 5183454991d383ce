export const SPLITS = ['train', 'dev', 'test'] as const;
export type Split = (typeof SPLITS)[number];

/** The number of sentences in a corpus or in one of its splits. */
export function partSize(
  corpus: { sentences: number; splits: Partial<Record<Split, number>> },
  split?: Split,
): number {
  return split ? (corpus.splits[split] ?? 0) : corpus.sentences;
}
