import { LineError } from '../errors.ts';
import { MAX_LINE_CHARACTERS } from '../limits.ts';

/** Decoded text, in pieces of any size. */
export type TextChunks = AsyncIterable<string> | Iterable<string>;

const LINE_END = /\r{0,2}\n|\r/;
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
    return line.startsWith(BYTE_ORDER_MARK) ? line.replace(/^\uFEFF+/, '') : line;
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

/** Enough of a file to show its layout. */
const OPENING_CHARACTERS = 60_000;

/** The whole lines at the start of a text, and the text again from its very start. */
export async function peek(text: TextChunks): Promise<{ opening: string[]; text: TextChunks }> {
  const rest = (async function* () {
    yield* text;
  })();
  let start = '';
  let isWhole = false;
  while (!isWhole && start.length <= OPENING_CHARACTERS) {
    const next = await rest.next();
    if (next.done) isWhole = true;
    else start += next.value;
  }
  const opening = start
    .slice(0, OPENING_CHARACTERS)
    .replaceAll(BYTE_ORDER_MARK, '')
    .split(LINE_END);
  if (start.length > OPENING_CHARACTERS && opening.length > 1) opening.pop();
  async function* again() {
    try {
      yield start;
      yield* rest;
    } finally {
      await rest.return();
    }
  }
  return { opening, text: again() };
}

/** Each line with its number from 1, for readers whose own work outweighs the cost of that. */
export async function* numberedLines(text: TextChunks): AsyncGenerator<[string, number]> {
  let lineNumber = 0;
  for await (const lines of lineBatches(text)) for (const line of lines) yield [line, ++lineNumber];
}
