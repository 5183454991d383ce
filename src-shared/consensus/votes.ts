import type { Random } from '../random.ts';

export interface Outcome<Tree> {
  tree: Tree;
  /** Another tree had as many votes, and the lot chose between them. */
  isTied: boolean;
}

/**
 * The parts (spans or arcs) of a tree with the most votes. `best` gives the parts of a tree with the
 * largest sum of scores, of which it has at most `size`.
 *
 * A chart breaks ties by position, which would favour left or right branching. So each part gets a
 * random bonus, too small for a tree's bonuses to outweigh a vote. With the bonuses negated, the same
 * parts win only if nothing ties with them.
 */
export function mostVoted(
  votes: Float64Array,
  size: number,
  random: Random,
  best: (scores: Float64Array) => number[],
): Outcome<number[]> {
  const bonuses = votes.map((count) => (count > 0 ? random.uniform() / (size + 1) : 0));
  const winners = (sign: number) =>
    best(votes.map((count, part) => count + sign * bonuses[part]))
      .filter((part) => votes[part] > 0)
      .sort((first, second) => first - second);
  const tree = winners(1);
  return { tree, isTied: `${tree}` !== `${winners(-1)}` };
}

/** The lot breaks a tie, whatever the order of the labels. Undefined if there are none. */
export function commonest(labels: string[], random: Random): string | undefined {
  const groups = [...Map.groupBy(labels.toSorted(), (label) => label).values()];
  const most = Math.max(...groups.map(({ length }) => length));
  const tied = groups.filter(({ length }) => length === most);
  return tied[random.below(tied.length)]?.[0];
}
