const SLOT = 3;

/** Ids for pairs of whole numbers. A plan looks up three for each action, which is too many for a Map. */
export class PairIds {
  /** Open addressing. A slot holds the id plus 1, or 0, and then the pair. */
  readonly #slots: Int32Array;
  readonly #shift: number;

  /** It never holds more than `most` pairs. */
  constructor(most: number) {
    this.#shift = Math.clz32(most + (most >> 2));
    this.#slots = new Int32Array(SLOT * 2 ** (32 - this.#shift));
  }

  /** The id that the pair has, or else `next`, which it then keeps. */
  idOf(first: number, second: number, next: number): number {
    const slots = this.#slots;
    const hash = Math.imul(Math.imul(first, 0x85ebca6b) + second, 0x9e3779b1);
    let at = SLOT * (hash >>> this.#shift);
    while (slots[at] > 0) {
      if (slots[at + 1] === first && slots[at + 2] === second) return slots[at] - 1;
      at = at + SLOT === slots.length ? 0 : at + SLOT;
    }
    slots[at] = next + 1;
    slots[at + 1] = first;
    slots[at + 2] = second;
    return next;
  }
}
