export const UNKNOWN = 0;

/** Numbers for strings, from 1. Every other string is UNKNOWN. */
export class Vocabulary {
  readonly entries: string[];
  readonly #ids: Map<string, number>;

  constructor(entries: string[]) {
    this.entries = entries;
    this.#ids = new Map(entries.map((entry, index) => [entry, index + 1]));
  }

  /** The commonest strings first. `size` counts UNKNOWN too. */
  static of(strings: Iterable<string>, { size = Infinity, minCount = 1 } = {}): Vocabulary {
    const counts = new Map<string, number>();
    for (const string of strings) counts.set(string, (counts.get(string) ?? 0) + 1);
    const frequent = [...counts].filter(([, count]) => count >= minCount);
    frequent.sort((first, second) => second[1] - first[1]);
    return new Vocabulary(frequent.slice(0, size - 1).map(([string]) => string));
  }

  get size(): number {
    return this.entries.length + 1;
  }

  id(string: string): number {
    return this.#ids.get(string) ?? UNKNOWN;
  }

  entry(id: number): string | undefined {
    return this.entries[id - 1];
  }
}
