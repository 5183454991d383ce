import { logAt, placeOf, rescaled, type Cell, type Chart } from './cky.ts';

/** How often a symbol spans these words, on average over all parses. */
export interface Posterior {
  symbol: number;
  start: number;
  end: number;
  count: number;
}

/** The entry at `place` divided by the one at `whole`. */
const ratio = ({ values, scales }: Cell, place: number, whole: number) =>
  rescaled(values[place] / values[whole], scales[place] - scales[whole]);

/**
 * The outside pass over a chart of sums, widest spans first. It hands down expected counts, each
 * shared among an entry's ways in proportion to their inside probabilities, so it needs no scales
 * of its own. Counts of at most `floor` are not followed, which leaves most of the chart untouched.
 */
export function posteriors(chart: Chart, floor = 0): Posterior[] {
  if (chart.logProbability === -Infinity) return [];
  const { grammar, words } = chart;
  const { names, rules, rulesOf, stateOfRule, prefixOf, lastOf } = grammar;
  const chains = grammar.unaryChains('sum');
  const found: Posterior[] = [];
  /** By cell and place: how often the entry is part of something wider. */
  const handed: Float64Array[] = [];
  const hand = (start: number, end: number, place: number, count: number) => {
    const { length } = chart.cell(start, end).states;
    (handed[chart.indexOf(start, end)] ??= new Float64Array(length))[place] += count;
  };
  const places = new Int32Array(grammar.stateCount).fill(-1);

  function shareSymbol(cell: Cell, counts: Float64Array, place: number): number {
    const symbol = cell.states[place];
    let count = counts[place];
    for (let at = chains.starts[symbol]; at < chains.starts[symbol + 1]; at++) {
      const top = places[chains.targets[at]];
      if (counts[top] > 0) count += counts[top] * chains.weights[at] * ratio(cell, place, top);
    }
    if (count <= floor) return 0;
    for (const rule of rulesOf[symbol]) {
      const state = stateOfRule[rule];
      if (state < names.length || places[state] < 0) continue;
      counts[places[state]] += count * rules[rule].probability * ratio(cell, places[state], place);
    }
    return count;
  }

  function shareSequence(start: number, end: number, place: number, count: number): void {
    const { states, values, scales } = chart.cell(start, end);
    for (let split = start + 1; split < end; split++) {
      const right = chart.cell(split, end);
      const last = placeOf(right, lastOf[states[place]]);
      if (last < 0) continue;
      const left = chart.cell(start, split);
      const prefix = placeOf(left, prefixOf[states[place]]);
      if (prefix < 0) continue;
      const share = rescaled(
        (left.values[prefix] * right.values[last]) / values[place],
        left.scales[prefix] + right.scales[last] - scales[place],
      );
      hand(start, split, prefix, count * share);
      hand(split, end, last, count * share);
    }
  }

  hand(0, words.length, placeOf(chart.cell(0, words.length), grammar.start), 1);
  for (let end = words.length; end > 0; end--) {
    for (let start = 0; start < end; start++) {
      const counts = handed[chart.indexOf(start, end)];
      if (!counts?.some((count) => count > floor)) continue;
      const cell = chart.cell(start, end);
      const { states } = cell;
      for (let place = 0; place < states.length; place++) places[states[place]] = place;
      for (let place = 0; place < states.length; place++) {
        if (states[place] < names.length) {
          const count = shareSymbol(cell, counts, place);
          if (count > 0) found.push({ symbol: states[place], start, end, count });
        } else if (counts[place] > floor) shareSequence(start, end, place, counts[place]);
      }
      for (let place = 0; place < states.length; place++) places[states[place]] = -1;
    }
  }
  return found;
}

/** A rule of one or two children at one place. A unary rule's `split` is its end. */
export interface RuleUse {
  rule: number;
  split: number;
}

/** The uses under one constituent whose expected count exceeds `floor`. No rule may be longer. */
export function ruleUses(chart: Chart, { symbol, start, end, count }: Posterior, floor: number) {
  const { rules, rulesOf, stateOfRule } = chart.grammar;
  const cell = chart.cell(start, end);
  const least = Math.log(floor / count) + chart.logOf(symbol, start, end);
  const uses: RuleUse[] = [];
  for (const rule of rulesOf[symbol]) {
    const place = placeOf(cell, stateOfRule[rule]);
    if (place < 0) continue;
    const { children, probability } = rules[rule];
    const needed = least - Math.log(probability);
    if (logAt(cell, place) <= needed) continue;
    if (children.length === 1) uses.push({ rule, split: end });
    for (let split = start + 1; split < end && children.length === 2; split++) {
      const inside = chart.logOf(children[0], start, split) + chart.logOf(children[1], split, end);
      if (inside > needed) uses.push({ rule, split });
    }
  }
  return uses;
}
