import { bestSpans, spanCount } from '../charts/spans.ts';
import type { Random } from '../random.ts';
import {
  bareLabel,
  crosses,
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
 * Each ballot is for its own spans, and among binary trees that is all. A flatter tree has fewer
 * spans to vote with, so two rules keep a deep one from overruling it: it votes against a span that
 * it had room for, and a span of most ballots outweighs all others. No two such spans cross.
 */
function tally(ballots: Map<number, string>[], length: number): Float64Array {
  const extentOf = (span: number) => ({
    start: Math.floor(span / (length + 1)),
    end: span % (length + 1),
  });
  const phrases = ballots.map((ballot) =>
    [...ballot.keys()].map(extentOf).filter(({ start, end }) => end - start > 1),
  );
  const areBinary = phrases.every((own) => own.length === length - 1);
  const majority = areBinary ? 0 : 2 * length * ballots.length;
  const votes = new Float64Array(spanCount(length));
  for (const span of new Set(ballots.flatMap((ballot) => [...ballot.keys()]))) {
    const extent = extentOf(span);
    const others = phrases.filter((_, voter) => !ballots[voter].has(span));
    const backers = ballots.length - others.length;
    const against = others.filter((own) => !own.some((each) => crosses(each, extent))).length;
    votes[span] = Math.max(backers - against, 0) + (backers > others.length ? majority : 0);
  }
  return votes;
}

/**
 * The tree whose spans have the most votes in all. It holds no phrase without a vote to spare, and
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
  const votes = tally(ballots, length);
  const { tree: chosen, isTied } = mostVoted(votes, 2 * length, random, (scores) =>
    bestSpans(scores, length),
  );

  const spans = chosen.flatMap((span) => {
    const [first, last] = [Math.floor(span / row), (span % row) - 1];
    const [start, end] =
      span === whole ? [0, mask.length] : [positions[first] - 1, positions[last]];
    if (!isLabelled) return first < last ? { label: UNLABELLED_PHRASE, start, end } : [];
    const chains = ballots.flatMap((ballot) => ballot.get(span) ?? []);
    return (commonest(chains, random)?.split(JOINT) ?? []).map((label) => ({ label, start, end }));
  });
  const wrappers = isLabelled ? trees.filter(hasWrapper).map(({ label }) => label) : [];
  const wrapper = commonest(wrappers, random);
  if (wrapper !== undefined) spans.unshift({ label: wrapper, start: 0, end: mask.length });
  return { tree: treeOfSpans(spans, tags), isTied };
}
