/** About 20 ms of writing, so that an edit never waits long for the lock. */
const WORDS_PER_TRANSACTION = 15_000;

/** Groups items into what one transaction may write. */
export async function* inBatches<Item>(
  items: AsyncIterable<Item> | Iterable<Item>,
  wordsOf: (item: Item) => number,
): AsyncGenerator<Item[]> {
  let batch: Item[] = [];
  let words = 0;
  for await (const item of items) {
    batch.push(item);
    words += wordsOf(item);
    if (words < WORDS_PER_TRANSACTION) continue;
    yield batch;
    [batch, words] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
