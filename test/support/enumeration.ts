// Brute force, written without any of the product's charts.

function isProjectiveTree(heads) {
  const descends = (word, ancestor) => {
    for (let steps = 0; steps <= heads.length; steps++, word = heads[word - 1]) {
      if (word === ancestor) return true;
      if (word === 0) return false;
    }
    return false;
  };
  return (
    heads.filter((head) => head === 0).length === 1 &&
    heads.every((head, index) => {
      const [from, to] = [Math.min(head, index + 1), Math.max(head, index + 1)];
      for (let word = from + 1; word < to; word++) if (!descends(word, head)) return false;
      return descends(index + 1, 0);
    })
  );
}

/** Every list of `length` numbers below `base`. */
export function allTuples(length, base) {
  if (length === 0) return [[]];
  return allTuples(length - 1, base).flatMap((start) =>
    Array.from({ length: base }, (_, last) => [...start, last]),
  );
}

const treesByLength = [];

/** The heads of every projective tree with one root. */
export function allTrees(length) {
  return (treesByLength[length] ??= allTuples(length, length + 1).filter(isProjectiveTree));
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export function logSumExp(values) {
  const top = Math.max(...values);
  return top === -Infinity
    ? top
    : top + Math.log(sum(values.map((value) => Math.exp(value - top))));
}

export const arcsOf = (heads) => heads.map((head, index) => head * (heads.length + 1) + index + 1);
export const treeScore = (scores, heads) => sum(arcsOf(heads).map((arc) => scores[arc]));

/** The distribution in which a tree's log-weight is `weigh(heads)`. */
export function enumerate(length, weigh) {
  const trees = allTrees(length);
  const weights = trees.map(weigh);
  const logPartition = logSumExp(weights);
  const probabilities = weights.map((weight) => Math.exp(weight - logPartition));
  const marginals = new Float64Array((length + 1) ** 2);
  trees.forEach((heads, k) => arcsOf(heads).forEach((arc) => (marginals[arc] += probabilities[k])));
  const entropy = -sum(probabilities.map((p) => (p > 0 ? p * Math.log(p) : 0)));
  return { trees, weights, probabilities, logPartition, marginals, entropy };
}

/** Every binary tree over these words, as its spans `[start, end]`, single words included. */
export function allBinaryTrees(end, start = 0) {
  if (end - start === 1) return [[[start, end]]];
  const trees = [];
  for (let split = start + 1; split < end; split++)
    for (const left of allBinaryTrees(split, start))
      for (const right of allBinaryTrees(end, split)) trees.push([[start, end], ...left, ...right]);
  return trees;
}
