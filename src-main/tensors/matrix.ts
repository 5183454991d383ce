/** Every matrix made since the outermost open scope began. */
const live: Matrix[] = [];

/**
 * A float32 matrix in a backend's memory, which the garbage collector cannot see. It is freed when
 * the scope in which it was made ends, unless it has been `detached`; `free` does it sooner.
 */
export class Matrix<Handle = unknown> {
  readonly rows: number;
  readonly columns: number;
  handle: Handle;
  /** False once it is detached. */
  isScoped = true;
  #release?: (handle: never) => void;

  constructor(rows: number, columns: number, handle: Handle, release: (handle: Handle) => void) {
    this.rows = rows;
    this.columns = columns;
    this.handle = handle;
    this.#release = release;
    live.push(this);
  }

  /** Takes it out of its scope's care: whoever keeps it must free it. */
  detached(): this {
    this.isScoped = false;
    return this;
  }

  free(): void {
    this.#release?.(this.handle as never);
    this.#release = undefined;
  }
}

function freeSince(start: number, except?: Matrix): void {
  while (live.length > start) {
    const matrix = live.pop();
    if (matrix?.isScoped && matrix !== except) matrix.free();
  }
}

/** Frees every matrix that `work` makes. */
export function scoped<Result>(work: () => Result): Result {
  const start = live.length;
  try {
    return work();
  } finally {
    freeSince(start);
  }
}

/** Frees all but the result. Memory that is reused at once is still in the cache. */
export function onlyResult(work: () => Matrix): Matrix {
  const start = live.length;
  const result = work();
  freeSince(start, result);
  live.push(result);
  return result;
}
