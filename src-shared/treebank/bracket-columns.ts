import type { BracketTree } from './bracket-tree.ts';
import { TREE_STATES, type Columns } from './columns.ts';
import { asBrackets } from './implied-brackets.ts';

export type BracketSource = (position: number) => BracketTree | undefined;

const sources = new WeakMap<Columns, BracketSource>();

/** A layer's sound trees as brackets, each made when it is first wanted. */
export function bracketsIn(columns: Columns): BracketSource {
  const known = sources.get(columns);
  if (known) return known;
  const [starts, states] = [columns('start').ids, columns('state').ids];
  const stored = columns('brackets');
  const trees = new Array<BracketTree | undefined>(states.length);
  function make(position: number): BracketTree | undefined {
    if (states[position] !== TREE_STATES.sound) return undefined;
    if (stored.ids[position] > 0) return JSON.parse(stored.strings[stored.ids[position]]);
    const heads = [...columns('head').ids.subarray(starts[position], starts[position + 1])];
    const [upos, xpos] = [columns('upos'), columns('xpos')];
    const tags = heads.map((_, index) => {
      const { ids, strings } = xpos.ids[starts[position] + index] > 0 ? xpos : upos;
      return strings[ids[starts[position] + index]];
    });
    return asBrackets({ heads }, tags);
  }
  const source: BracketSource = (position) => (trees[position] ??= make(position));
  sources.set(columns, source);
  return source;
}
