/** Every matrix made since the outermost open scope began. */
const live: Matrix[] = [];

/**
 * A float32 matrix in a backend's memory, which the garbage collector cannot see. It is freed when
 * the scope in which it was made ends, or sooner by `free`.
 */
export class Matrix<Handle = unknown> {
  readonly rows: number;
  readonly columns: number;
  readonly handle: Handle;
  #release?: (handle: never) => void;

  constructor(rows: number, columns: number, handle: Handle, release: (handle: Handle) => void) {
    this.rows = rows;
    this.columns = columns;
    this.handle = handle;
    this.#release = release;
    live.push(this);
  }

  free(): void {
    this.#release?.(this.handle as never);
    this.#release = undefined;
  }
}

/** Frees every matrix that `work` makes, except those that `keep` picks from its result. */
export function scoped<Result>(work: () => Result, keep?: (result: Result) => Matrix[]): Result {
  const start = live.length;
  let kept: Matrix[] = [];
  try {
    const result = work();
    kept = keep?.(result) ?? kept;
    return result;
  } finally {
    for (const matrix of live.splice(start)) {
      if (kept.includes(matrix)) live.push(matrix);
      else matrix.free();
    }
  }
}

/** Frees all but the result. Memory that is reused at once is still in the cache. */
export function onlyResult(work: () => Matrix): Matrix {
  return scoped(work, (result) => [result]);
}

/** A matrix that no scope frees: its owner must. */
export function unscoped(work: () => Matrix): Matrix {
  const result = onlyResult(work);
  live.pop();
  return result;
}
