const scaledCounts = [0, 1];
const counts = [1];

/** The number of binary trees over n leaves divided by 4ⁿ⁻¹, which keeps it in range at any length. */
export function scaledTreeCount(leaves: number): number {
  for (let n = scaledCounts.length; n <= leaves; n++)
    scaledCounts.push((scaledCounts[n - 1] * (2 * n - 3)) / (2 * n));
  return scaledCounts[leaves];
}

/** The number of binary trees over so many leaves. */
export function treeCount(leaves: number): number {
  return (counts[leaves] ??= scaledTreeCount(leaves) * 2 ** (2 * leaves - 2));
}
