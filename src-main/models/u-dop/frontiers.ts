import { Trie } from '../spans/trie.ts';

export interface FragmentLimits {
  /** The most leaves of a fragment, terminals and substitution sites together. */
  leaves: number;
  sites: number;
}

/** By the option `fragments`. `all` has room for every fragment of a sentence of 10 words. */
export const FRAGMENT_LIMITS = {
  rules: { leaves: 2, sites: 2 },
  small: { leaves: 4, sites: 2 },
  all: { leaves: 10, sites: 5 },
};

/** Bounds the memory of collecting. Later frontiers are left out. */
const MOST_FRONTIERS = 2_000_000;
/** Bounds the time and the memory of one sentence. */
const MOST_MATCHES = 250_000;

/**
 * Calls `visit` for every way to cut a span into the leaves of a known frontier. A leaf of one word
 * is its terminal, and a longer one a substitution site. `cuts` holds the leaves' edges.
 */
export function matchFrontiers(
  tokens: readonly number[],
  site: number,
  limits: FragmentLimits,
  extend: (frontier: number, symbol: number) => number | undefined,
  visit: (frontier: number, cuts: Int32Array, leaves: number) => void,
): void {
  const { length } = tokens;
  const cuts = new Int32Array(limits.leaves + 1);
  function grow(frontier: number, leaves: number, sites: number): void {
    const at = cuts[leaves];
    if (leaves >= 2) visit(frontier, cuts, leaves);
    if (leaves === limits.leaves || at === length) return;
    const withTerminal = extend(frontier, tokens[at]);
    cuts[leaves + 1] = at + 1;
    if (withTerminal) grow(withTerminal, leaves + 1, sites);
    const withSite = sites < limits.sites && at + 2 <= length && extend(frontier, site);
    for (let end = at + 2; withSite && end <= length; end++) {
      cuts[leaves + 1] = end;
      grow(withSite, leaves + 1, sites + 1);
    }
  }
  for (let start = 0; start < length; start++) {
    cuts[0] = start;
    grow(0, 0, 0);
  }
}

/** The frontiers of two leaves are the grammar's rules, and have the numbers below this. */
export const ruleLimit = (terminals: number): number => 1 + (terminals + 1) * (terminals + 2);

/**
 * Every rule, and the longer frontiers that at least `fewest` sentences hold. The symbol for a site
 * follows the terminals. The empty frontier comes first, then those of one leaf, then the rules.
 */
export function collectFrontiers(
  sentences: readonly number[][],
  terminals: number,
  limits: FragmentLimits,
  fewest: number,
  progress: (fraction: number) => void,
): { frontiers: Trie; isFull: boolean } {
  const all = new Trie(terminals + 1);
  for (let prefix = 0; prefix <= terminals + 1; prefix++)
    for (let symbol = 0; symbol <= terminals; symbol++) all.add(prefix, symbol);
  const [holders, lastHolder] = [0, -1].map((start) => new Int32Array(MOST_FRONTIERS).fill(start));
  const extend = (frontier: number, symbol: number) =>
    all.size < MOST_FRONTIERS ? all.add(frontier, symbol) : all.next(frontier, symbol);
  sentences.forEach((tokens, index) => {
    progress(index / sentences.length);
    matchFrontiers(tokens, terminals, limits, extend, (frontier) => {
      holders[frontier] += Number(lastHolder[frontier] !== index);
      lastHolder[frontier] = index;
    });
  });
  return {
    frontiers: all.keeping((own) => own < ruleLimit(terminals) || holders[own] >= fewest),
    isFull: all.size === MOST_FRONTIERS,
  };
}

function choose(from: number, count: number): number {
  return count === 0 ? 1 : from < count ? 0 : (choose(from - 1, count - 1) * from) / count;
}

/** The longest sentence whose spans can be cut in few enough ways. */
export function longestWithin(limits: FragmentLimits): number {
  // Once each site has one word, the rest go to the sites (at least one each) and to both margins.
  const matches = (length: number) => {
    let total = 0;
    for (let leaves = 2; leaves <= limits.leaves; leaves++)
      for (let sites = 0; sites <= Math.min(leaves, limits.sites); sites++)
        total += choose(leaves, sites) * choose(length - leaves + 1, sites + 1);
    return total;
  };
  let longest = 2;
  while (matches(longest + 1) <= MOST_MATCHES) longest++;
  return longest;
}
