import { bestSpans, spanCount } from '../charts/spans.ts';
import type { Random } from '../random.ts';
import {
  bareLabel,
  hasWrapper,
  pruned,
  spansOf,
  treeOfSpans,
  UNLABELLED_PHRASE,
  type BracketTree,
} from '../treebank/bracket-tree.ts';
import { contentPositions } from '../treebank/punctuation.ts';
import { commonest, mostVoted, type Outcome } from './votes.ts';

export interface Leaves {
  /** Which words are punctuation. */
  mask: readonly boolean[];
  tags: readonly string[];
}

/** No label holds one, so it can join those of a unary chain. */
const JOINT = '\t';

/** A tree's spans without punctuation, as indices into a SpanMatrix, each with its chain of labels. */
function ballotOf(tree: BracketTree, mask: readonly boolean[], row: number): Map<number, string> {
  const ballot = new Map<number, string>();
  for (const { label, start, end } of spansOf(pruned(tree, mask)).slice(Number(hasWrapper(tree)))) {
    const above = ballot.get(start * row + end);
    ballot.set(start * row + end, (above === undefined ? '' : above + JOINT) + bareLabel(label));
  }
  return ballot;
}

/**
 * The tree whose spans have the most votes in all. It holds no phrase that nobody voted for, and
 * punctuation hangs as high as it can. With `isLabelled`, each phrase takes its commonest labels.
 */
export function consensusBrackets(
  trees: BracketTree[],
  { mask, tags }: Leaves,
  random: Random,
  isLabelled = false,
): Outcome<BracketTree> {
  const positions = contentPositions(mask);
  const { length } = positions;
  if (length === 0) return { tree: treeOfSpans([], tags), isTied: false };
  const row = length + 1;
  const whole = length;
  const ballots = trees.map((tree) => ballotOf(tree, mask, row));
  const votes = new Float64Array(spanCount(length));
  for (const ballot of ballots) for (const span of ballot.keys()) votes[span]++;
  const { tree: chosen, isTied } = mostVoted(votes, 2 * length, random, (scores) =>
    bestSpans(scores, length),
  );

  const spans = chosen.flatMap((span) => {
    const [first, last] = [Math.floor(span / row), (span % row) - 1];
    const [start, end] =
      span === whole ? [0, mask.length] : [positions[first] - 1, positions[last]];
    if (!isLabelled) return first < last ? { label: UNLABELLED_PHRASE, start, end } : [];
    // A phrase of one word crosses nothing, so it must also outvote having none.
    const chains = ballots.flatMap((ballot) => ballot.get(span) ?? (first < last ? [] : ''));
    const labels = commonest(chains, random)?.split(JOINT) ?? [];
    return labels.filter(Boolean).map((label) => ({ label, start, end }));
  });
  const wrappers = isLabelled ? trees.filter(hasWrapper).map(({ label }) => label) : [];
  const wrapper = commonest(wrappers, random);
  if (wrapper !== undefined) spans.unshift({ label: wrapper, start: 0, end: mask.length });
  return { tree: treeOfSpans(spans, tags), isTied };
}
