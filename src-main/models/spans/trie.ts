/** Numbers for strings of symbols. 0 is the empty string, and a string's prefixes are all known. */
export class Trie {
  /** For each string from 1 on, its longest prefix and last symbol in one number. */
  readonly keys: number[];
  readonly #symbols: number;
  readonly #strings: Map<number, number>;

  constructor(symbols: number, keys: number[] = []) {
    this.keys = keys;
    this.#symbols = symbols;
    this.#strings = new Map(keys.map((key, index) => [key, index + 1]));
  }

  get size(): number {
    return this.keys.length + 1;
  }

  next(string: number, symbol: number): number | undefined {
    return this.#strings.get(string * this.#symbols + symbol);
  }

  add(string: number, symbol: number): number {
    const known = this.next(string, symbol);
    if (known !== undefined) return known;
    const key = string * this.#symbols + symbol;
    this.#strings.set(key, this.keys.push(key));
    return this.keys.length;
  }

  /** The strings that pass, numbered anew in the same order. Their prefixes must pass too. */
  keeping(passes: (string: number) => boolean): Trie {
    const kept = new Trie(this.#symbols);
    const numbers = new Int32Array(this.size);
    this.keys.forEach((key, index) => {
      const prefix = numbers[Math.floor(key / this.#symbols)];
      if (passes(index + 1)) numbers[index + 1] = kept.add(prefix, key % this.#symbols);
    });
    return kept;
  }
}
