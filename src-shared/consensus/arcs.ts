import { bestLeaves } from '../charts/best.ts';
import { arcCount, eisner, headsOf } from '../charts/eisner.ts';
import type { Random } from '../random.ts';
import { UNLABELLED, type DependencyTree } from '../treebank/dependency-tree.ts';
import { BLANK, ROOT } from '../treebank/sentence.ts';
import { crossingArcCount } from '../treebank/statistics.ts';
import { bestCrossingArcs } from './arborescence.ts';
import { commonest, mostVoted, type Outcome } from './votes.ts';

/**
 * Of the trees made of the voters' arcs, that with the most votes in all. Its arcs may cross only if
 * some voter's do. An arc's confidence is its share of the voters.
 */
export function consensusArcs(trees: DependencyTree[], random: Random): Outcome<DependencyTree> {
  const { length } = trees[0].heads;
  const votes = new Float64Array(arcCount(length)).fill(-Infinity);
  for (const { heads } of trees) {
    heads.forEach((head, index) => {
      const arc = head * (length + 1) + index + 1;
      votes[arc] = Math.max(votes[arc], 0) + 1;
    });
  }
  const mayCross = trees.some(({ heads }) => crossingArcCount(heads) > 0);
  const { tree: arcs, isTied } = mostVoted(votes, length, random, (scores) =>
    mayCross ? bestCrossingArcs(scores, length) : bestLeaves(eisner(length), scores),
  );

  const heads = headsOf(arcs, length);
  const backers = heads.map((head, index) => trees.filter((tree) => tree.heads[index] === head));
  const labels = backers.map((own, index) => {
    const given = own.flatMap((tree) => tree.labels?.[index] ?? []);
    const named = given.filter((label) => label !== UNLABELLED && label !== BLANK);
    return commonest(named, random) ?? (heads[index] === ROOT ? 'root' : UNLABELLED);
  });
  const confidences = backers.map((own) => own.length / trees.length);
  return { tree: { heads, labels, confidences }, isTied };
}
