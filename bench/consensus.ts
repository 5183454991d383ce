// The processor time of one sentence's vote among random trees, which agree on little: the slowest case.
import { consensusArcs } from '../src-shared/consensus/arcs.ts';
import { consensusBrackets } from '../src-shared/consensus/brackets.ts';
import { Random } from '../src-shared/random.ts';
import { impliedBrackets } from '../src-shared/treebank/implied-brackets.ts';

const VOTERS = 11;
const random = new Random(1);

/** Each word of `order` hangs on one that came before it. */
function headsIn(order: number[], pick: (count: number) => number): number[] {
  const heads = new Array<number>(order.length);
  order.forEach((word, at) => (heads[word - 1] = at === 0 ? 0 : order[pick(at)]));
  return heads;
}

function projective(length: number): number[] {
  const heads = new Array<number>(length);
  const parts = [[1, length, 0]];
  for (const [first, last, head] of parts) {
    if (first > last) continue;
    const word = first + random.below(last - first + 1);
    heads[word - 1] = head;
    parts.push([first, word - 1, word], [word + 1, last, word]);
  }
  return heads;
}

function milliseconds(repeats: number, vote: () => unknown): number {
  const started = process.cpuUsage();
  for (let done = 0; done < repeats; done++) vote();
  return Number((process.cpuUsage(started).user / 1000 / repeats).toPrecision(2));
}

const rows = [25, 100, 1000].map((words) => {
  const repeats = Math.ceil(200_000 / words ** 2);
  const positions = Array.from({ length: words }, (_, index) => index + 1);
  const voters = (make: () => number[]) =>
    Array.from({ length: VOTERS }, () => ({ heads: make() }));
  const nested = voters(() => projective(words));
  const crossing = voters(() =>
    headsIn(random.shuffled(positions), (count) => random.below(count)),
  );
  const leaves = { mask: positions.map(() => false), tags: positions.map(() => 'T') };
  const brackets = nested.map(({ heads }) => impliedBrackets(heads, leaves.tags));
  return {
    words,
    'brackets, ms': milliseconds(repeats, () => consensusBrackets(brackets, leaves, random)),
    'arcs, ms': milliseconds(repeats, () => consensusArcs(nested, random)),
    'crossing arcs, ms': milliseconds(repeats, () => consensusArcs(crossing, random)),
  };
});
console.table(rows);
