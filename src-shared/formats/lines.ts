import { LineError } from '../errors.ts';
import { MAX_LINE_CHARACTERS } from '../limits.ts';

/** Decoded text, in pieces of any size. */
export type TextChunks = AsyncIterable<string> | Iterable<string>;

const LINE_END = /\r*\n|\r/;
const BYTE_ORDER_MARK = '\uFEFF';

/** The lines of a text in batches, without their ends and without byte-order marks. */
export async function* lineBatches(text: TextChunks): AsyncGenerator<string[]> {
  let linesBefore = 0;
  let unfinished = '';
  const clean = (line: string, index: number) => {
    if (line.length > MAX_LINE_CHARACTERS) {
      const limit = MAX_LINE_CHARACTERS.toLocaleString('en-US');
      throw new LineError(linesBefore + index + 1, `a line may have at most ${limit} characters.`);
    }
    return line.startsWith(BYTE_ORDER_MARK) ? line.slice(1) : line;
  };
  for await (const chunk of text) {
    const joined = unfinished + chunk;
    // Carriage returns at the end may belong to a line feed in the next chunk.
    let end = joined.length;
    while (joined[end - 1] === '\r') end--;
    const lines = joined.slice(0, end).split(joined.includes('\r') ? LINE_END : '\n');
    unfinished = clean(`${lines.pop()}${joined.slice(end)}`, lines.length);
    yield lines.map(clean);
    linesBefore += lines.length;
  }
  if (unfinished !== '') yield unfinished.split(LINE_END).map(clean);
}
