/** Stands for a sentence's edge or a punctuation mark, among words and among classes. */
export const BOUNDARY = 0;

const MAX_SWEEPS = 12;
/** A sweep that moves fewer words than this share is the last. */
const SETTLED_SHARE = 0.01;
/** Added to the count of each ending in each class. */
export const ENDING_SMOOTHING = 0.05;

export interface ExchangeInput {
  /** Word ids, from 1 and the commonest first. It starts and ends with BOUNDARY. */
  text: Int32Array;
  /** For each word id, the ids of its endings: one of each kind. */
  endings: number[][];
  /** How many different endings there are, of all kinds. */
  endingCount: number;
  classCount: number;
}

/** For each word, the words on one side of it, once for each occurrence. */
function neighbours(text: Int32Array, words: number, step: number): number[][] {
  const lists = Array.from({ length: words }, (): number[] => []);
  text.forEach((word, at) => word !== BOUNDARY && lists[word].push(text[at + step]));
  return lists;
}

/**
 * The class, from 1, of each word id. Each word in turn moves to the class under which the text is
 * likeliest (Kneser and Ney's exchange algorithm). Classes also generate the endings of their
 * words, as in Clark's variant, which places the rare ones. With f(n) = n log n, the text's part is
 *
 *   sum f(pairs[a, b]) - 2 sum f(tokens[a])
 */
export function exchange({ text, endings, endingCount, classCount }: ExchangeInput): Int32Array {
  const words = endings.length;
  const size = classCount + 1;
  const sides = [neighbours(text, words, -1), neighbours(text, words, 1)];
  const f = Float64Array.from({ length: text.length + 1 }, (_, n) => n && n * Math.log(n));
  const logEnding = Float64Array.from({ length: words + 1 }, (_, n) =>
    Math.log(n + ENDING_SMOOTHING),
  );
  const kinds = endings.at(-1)?.length ?? 0;
  const unseenEndings = (ENDING_SMOOTHING * endingCount) / kinds || 1;
  const logSize = Float64Array.from(
    { length: words + 1 },
    (_, n) => Math.log(n + 1) - kinds * Math.log(n + unseenEndings),
  );

  // The commonest words start in a class each, and all others together in the last.
  const classOf = Int32Array.from({ length: words }, (_, word) => Math.min(word, classCount));
  const pairs = new Int32Array(size * size);
  const tokens = new Int32Array(size);
  const types = new Int32Array(size);
  /** [ending, class] */
  const withEnding = new Int32Array(endingCount * size);
  for (let at = 1; at < text.length; at++) {
    pairs[classOf[text[at - 1]] * size + classOf[text[at]]]++;
    tokens[classOf[text[at]]]++;
  }
  const countType = (word: number, sign: number) => {
    types[classOf[word]] += sign;
    for (const ending of endings[word]) withEnding[ending * size + classOf[word]] += sign;
  };
  for (let word = 1; word < words; word++) countType(word, 1);

  // Of the word at hand: how often each class stands before and after it, and it beside itself.
  const [before, after] = [new Int32Array(size), new Int32Array(size)];
  let [befores, afters]: number[][] = [];
  let repeats = 0;
  const gather = (word: number, side: number, counts: Int32Array) => {
    const seen: number[] = [];
    counts.fill(0);
    repeats = 0;
    for (const other of sides[side][word]) {
      if (other === word) repeats++;
      else if (counts[classOf[other]]++ === 0) seen.push(classOf[other]);
    }
    return seen;
  };
  const count = (word: number, sign: number) => {
    const own = classOf[word];
    for (const other of befores) pairs[other * size + own] += sign * before[other];
    for (const other of afters) pairs[own * size + other] += sign * after[other];
    pairs[own * size + own] += sign * repeats;
    tokens[own] += sign * sides[0][word].length;
    countType(word, sign);
  };
  const rise = (from: number, by: number) => f[from + by] - f[from];
  const gain = (word: number, own: number) => {
    let total = logSize[types[own]] - 2 * rise(tokens[own], sides[0][word].length);
    total += rise(pairs[own * size + own], before[own] + after[own] + repeats);
    for (const k of befores) if (k !== own) total += rise(pairs[k * size + own], before[k]);
    for (const k of afters) if (k !== own) total += rise(pairs[own * size + k], after[k]);
    for (const ending of endings[word]) total += logEnding[withEnding[ending * size + own]];
    return total;
  };

  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    let moved = 0;
    for (let word = 1; word < words; word++) {
      const old = classOf[word];
      [befores, afters] = [gather(word, 0, before), gather(word, 1, after)];
      count(word, -1);
      let best = -Infinity;
      for (let own = 1; own < size; own++) {
        const score = gain(word, own);
        if (score > best) [best, classOf[word]] = [score, own];
      }
      count(word, 1);
      if (classOf[word] !== old) moved++;
    }
    if (moved < SETTLED_SHARE * words) break;
  }
  return classOf;
}
