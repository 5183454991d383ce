import type { Posterior } from '../../../src-shared/charts/cky-posteriors.ts';
import type { Span } from '../../../src-shared/treebank/bracket-tree.ts';
import type { RuleCounts } from './treebank-grammar.ts';

/** A sentence's phrases below the top, with the outer of equal spans first, and its tags. */
export interface Analysis {
  spans: Span[];
  tags: string[];
}

/** A bracket raises the expected F1 if its probability exceeds half of that F1, which is about 0.8. */
const WORTHWHILE = 0.4;

function likeliestTags({ categories }: RuleCounts, found: Posterior[]): string[] {
  const counts: Map<string, number>[] = [];
  for (const { symbol, start, count } of found) {
    const { kind, label } = categories[symbol];
    if (kind !== 'tag') continue;
    const ofWord = (counts[start] ??= new Map());
    ofWord.set(label, (ofWord.get(label) ?? 0) + count);
  }
  return counts.map((ofWord) => [...ofWord].reduce((a, b) => (b[1] > a[1] ? b : a))[0]);
}

function phrasesOf({ categories }: RuleCounts, found: Posterior[]) {
  return found
    .filter(({ symbol }) => symbol !== 0 && categories[symbol].kind === 'phrase')
    .map(({ symbol, ...place }) => ({ ...place, label: categories[symbol].label }));
}

export function analysisOfParse(counts: RuleCounts, parse: Posterior[]): Analysis {
  return { spans: phrasesOf(counts, parse), tags: likeliestTags(counts, parse) };
}

/** Sorts labels over the same words as the treebank's unary rules most often do. */
function chainOrder({ categories, rules }: RuleCounts): (first: Span, second: Span) => number {
  const counts = new Map<string, number>();
  const above = (upper: string, lower: string) => counts.get(`${upper}\n${lower}`) ?? 0;
  for (const [count, ...symbols] of rules.filter(({ length }) => length === 3)) {
    const [upper, lower] = symbols.map((symbol) => categories[symbol].label);
    counts.set(`${upper}\n${lower}`, above(upper, lower) + count);
  }
  return (first, second) => above(second.label, first.label) - above(first.label, second.label);
}

/** Goodman's decoding: the tree with the most expected correct constituents, less a price for each. */
export function constituentDecoder(counts: RuleCounts) {
  const order = chainOrder(counts);
  return (found: Posterior[], length: number): Analysis => {
    const at = (start: number, end: number) => start * (length + 1) + end;
    const merged = new Map<string, Span & { count: number }>();
    for (const phrase of phrasesOf(counts, found)) {
      const key = `${at(phrase.start, phrase.end)} ${phrase.label}`;
      merged.set(key, { ...phrase, count: phrase.count + (merged.get(key)?.count ?? 0) });
    }
    const wholes = [...merged.values()].filter(({ start, end }) => end - start === length);
    const top = wholes.sort((first, second) => second.count - first.count)[0];
    const worthwhile = [...merged.values()].filter((it) => it.count > WORTHWHILE || it === top);
    const bySpan = Map.groupBy(worthwhile, ({ start, end }) => at(start, end));

    const gains = new Float64Array((length + 1) ** 2);
    const splits = new Int32Array(gains.length);
    for (let end = 1; end <= length; end++) {
      for (let start = end - 1; start >= 0; start--) {
        const cell = at(start, end);
        for (let split = start + 1; split < end; split++) {
          const gain = gains[at(start, split)] + gains[at(split, end)];
          if (splits[cell] === 0 || gain > gains[cell]) [gains[cell], splits[cell]] = [gain, split];
        }
        for (const { count } of bySpan.get(cell) ?? []) gains[cell] += count - WORTHWHILE;
      }
    }
    const collect = (start: number, end: number): Span[] => {
      const own = (bySpan.get(at(start, end)) ?? []).sort(order);
      const split = splits[at(start, end)];
      return split === 0 ? own : [...own, ...collect(start, split), ...collect(split, end)];
    };
    return { spans: collect(0, length), tags: likeliestTags(counts, found) };
  };
}
