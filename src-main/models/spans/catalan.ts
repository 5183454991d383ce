const counts = [1, 1];

/** The number of binary trees over so many leaves. */
export function treeCount(leaves: number): number {
  return (counts[leaves] ??= (treeCount(leaves - 1) * (4 * leaves - 6)) / leaves);
}
