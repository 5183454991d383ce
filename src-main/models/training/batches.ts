/** Bounds a batch's memory, which grows with the square of the sentences' length. */
const MOST_ARCS = 1 << 18;

/** A sentence, as tokens or as their numbers, with whatever else a step needs of it. */
export interface Example {
  tokens: { length: number };
}

/** Batches in which nothing is padded. Within a length, the order is kept. */
export function equalLengthBatches<Item extends Example>(
  items: readonly Item[],
  size: number,
): Item[][] {
  const batches: Item[][] = [];
  for (const [length, group] of Map.groupBy(items, ({ tokens }) => tokens.length)) {
    const step = Math.min(size, Math.ceil(MOST_ARCS / (length * length)));
    for (let start = 0; start < group.length; start += step) {
      batches.push(group.slice(start, start + step));
    }
  }
  return batches;
}

/** Sentences of any lengths, worked on in batches of one length. The results keep their order. */
export function mapByLength<Sentence extends { length: number }, Result>(
  sentences: readonly Sentence[],
  size: number,
  work: (batch: Sentence[]) => Result[],
): Result[] {
  const results = new Array<Result>(sentences.length);
  const numbered = sentences.map((tokens, index) => ({ tokens, index }));
  for (const batch of equalLengthBatches(numbered, size)) {
    work(batch.map(({ tokens }) => tokens)).forEach(
      (result, k) => (results[batch[k].index] = result),
    );
  }
  return results;
}
