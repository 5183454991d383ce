/** The different numbers among `rows`, all below `bound`, and the place of each row among those. */
export function distinctRows(rows: ArrayLike<number>, bound: number) {
  const places = new Int32Array(bound).fill(-1);
  const placeOf = new Int32Array(rows.length);
  const distinct: number[] = [];
  for (let k = 0; k < rows.length; k++) {
    if (places[rows[k]] < 0) places[rows[k]] = distinct.push(rows[k]) - 1;
    placeOf[k] = places[rows[k]];
  }
  return { distinct: new Int32Array(distinct), placeOf };
}

/** Like `Int32Array.from({ length }, …)`, which is several times slower. */
export function numbered(length: number, pick: (index: number) => number): Int32Array {
  const rows = new Int32Array(length);
  for (let index = 0; index < length; index++) rows[index] = pick(index);
  return rows;
}

export function indexed(ids: ArrayLike<number>, pick: (id: number) => number): Int32Array {
  return numbered(ids.length, (index) => pick(ids[index]));
}
