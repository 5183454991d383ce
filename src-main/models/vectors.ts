/** `scores += factor * extra`, entry by entry. */
export function addInto(scores: Float64Array, extra?: ArrayLike<number>, factor = 1): Float64Array {
  if (extra)
    for (let index = 0; index < extra.length; index++) scores[index] += factor * extra[index];
  return scores;
}

export function dot(first: Float64Array, second: Float64Array): number {
  let total = 0;
  for (let index = 0; index < first.length; index++) total += first[index] * second[index];
  return total;
}
