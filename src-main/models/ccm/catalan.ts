const logs = [0, 0];

/** The log of the number of binary trees over so many leaves. */
export function logTreeCount(leaves: number): number {
  for (let known = logs.length; known <= leaves; known++)
    logs.push(logs[known - 1] + Math.log((4 * known - 6) / known));
  return logs[leaves];
}
