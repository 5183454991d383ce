import type { Consensus, Voter } from '../contract/corpora.ts';
import { counted } from '../wording.ts';

export const GOLD_VOTED = 'Gold voted, so no score counts the sentences that it has trees for.';

export const voterNames = (voters: Voter[]): string => voters.map(({ name }) => name).join(', ');

/** What the user should know of a vote, in sentences. */
export function describeVote({ layer, sentences, tied, short, alone }: Consensus): string[] {
  const count = (number: number) => counted(number, 'sentence');
  const kind = layer.structure === 'bracket' ? 'Brackets' : 'Dependency trees';
  const single = alone > 0 ? ` (in ${alone.toLocaleString('en-US')}, a single layer did)` : '';
  return [
    `${kind} for ${count(sentences)}, by the votes of ${voterNames(layer.voters)}.`,
    tied > 0 && `In ${count(tied)}, trees tied for the most votes and one was drawn by lot.`,
    short > 0 && `For ${count(short)}, some layers had no whole tree and the rest voted${single}.`,
    layer.voters.some(({ isGold }) => isGold) && GOLD_VOTED,
  ].filter((line) => line !== false);
}
