import type { Chart } from './cky.ts';

/** A symbol over some words, and how it was built. */
export interface Derivation {
  symbol: number;
  start: number;
  end: number;
  /** Its number in the grammar; none for a word's reading. */
  rule?: number;
  /** Which of the word's readings it is. */
  reading?: number;
  probability: number;
  children: Derivation[];
}

export interface RankedParse {
  root: Derivation;
  logProbability: number;
}

type Item = [state: number, start: number, end: number];

/** One way to build an item, and the log-probability of the best tree that begins so. */
interface Way extends Pick<Derivation, 'rule' | 'reading' | 'probability'> {
  parts: Item[];
  best: number;
}

function waysOf(chart: Chart, [state, start, end]: Item): Way[] {
  const { grammar, words } = chart;
  const ways: Way[] = [];
  if (state >= grammar.names.length) {
    for (let split = start + 1; split < end; split++) {
      const prefix: Item = [grammar.prefixOf[state], start, split];
      const last: Item = [grammar.lastOf[state], split, end];
      const best = chart.logOf(...prefix) + chart.logOf(...last);
      if (best > -Infinity) ways.push({ probability: 1, parts: [prefix, last], best });
    }
  } else {
    for (const rule of grammar.rulesOf[state]) {
      const below = chart.logOf(grammar.stateOfRule[rule], start, end);
      if (below === -Infinity) continue;
      const { probability } = grammar.rules[rule];
      const parts: Item[] = [[grammar.stateOfRule[rule], start, end]];
      ways.push({ rule, probability, parts, best: below + Math.log(probability) });
    }
    if (end - start === 1) {
      words[start].forEach(({ symbol, probability }, reading) => {
        if (symbol !== state || probability === 0) return;
        ways.push({ reading, probability, parts: [], best: Math.log(probability) });
      });
    }
  }
  return ways.sort((first, second) => second.best - first.best);
}

/** A parse not yet built: it chooses as `ranks` does before `at`, then `rank`, then the best. */
interface Candidate {
  ranks: number[];
  at: number;
  rank: number;
  logProbability: number;
}

/**
 * The likeliest parses in order, from a chart of best probabilities. A parse is the list of ranks
 * of the ways that it takes, from the top down and left to right. Each one found offers those that
 * first differ from it at one later choice (Lawler's method), so unary cycles and ties cost nothing.
 */
export function bestParses(chart: Chart, count: number): RankedParse[] {
  const { logProbability, grammar, words } = chart;
  if (logProbability === -Infinity) return [];
  const known = new Map<string, Way[]>();
  const parses: RankedParse[] = [];
  let candidates: Candidate[] = [{ ranks: [], at: 0, rank: 0, logProbability }];

  while (parses.length < count && candidates.length > 0) {
    const [chosen, ...others] = candidates;
    const ranks: number[] = [];
    const build = (item: Item): Derivation[] => {
      const key = item.join();
      const ways = known.get(key) ?? waysOf(chart, item);
      known.set(key, ways);
      const at = ranks.length;
      const rank = at < chosen.at ? chosen.ranks[at] : at === chosen.at ? chosen.rank : 0;
      ranks.push(rank);
      const { parts, best, ...made } = ways[rank];
      if (at >= chosen.at && rank + 1 < ways.length) {
        const loss = best - ways[rank + 1].best;
        others.push({ ranks, at, rank: rank + 1, logProbability: chosen.logProbability - loss });
      }
      const children: Derivation[] = [];
      for (const part of parts) children.push(...build(part));
      const [symbol, start, end] = item;
      return symbol < grammar.names.length ? [{ symbol, start, end, ...made, children }] : children;
    };
    const [root] = build([grammar.start, 0, words.length]);
    parses.push({ root, logProbability: chosen.logProbability });
    others.sort((first, second) => second.logProbability - first.logProbability);
    candidates = others.slice(0, count - parses.length);
  }
  return parses;
}
