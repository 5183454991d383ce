import type { Random } from '../../../src-shared/random.ts';
import { LONGEST_SAMPLE } from '../model.ts';
import type { Decoder } from './decoder.ts';
import { STOP, treeOfActions } from './transitions.ts';

/** A sentence and its tree, drawn from the decoder alone. */
export function generate(decoder: Decoder, random: Random) {
  const symbols: number[] = [];
  const actions: number[] = [];
  while (actions.at(-1) !== STOP) {
    const { action, symbol } = decoder.drawNext(symbols, actions, random);
    actions.push(action);
    if (symbol !== undefined && symbols.push(symbol) > LONGEST_SAMPLE) return undefined;
  }
  return { symbols, heads: treeOfActions(actions) };
}
