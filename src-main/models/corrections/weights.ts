import { FEATURE_SLOTS } from './features.ts';

export interface SavedWeights {
  slots: Float32Array;
  values: Float32Array;
}

/** The weights of hashed features, learned by AdaGrad, so that rare features keep up. */
export class Weights {
  readonly values = new Float32Array(FEATURE_SLOTS);
  readonly #gradient = new Map<number, number>();
  #squares?: Float32Array;

  constructor(saved?: SavedWeights) {
    saved?.slots.forEach((slot, index) => (this.values[slot] = saved.values[index]));
  }

  addGradient(slot: number, amount: number): void {
    this.#gradient.set(slot, (this.#gradient.get(slot) ?? 0) + amount);
  }

  /** One step up the gradient gathered since the last. */
  ascend(rate: number): void {
    // Starting the sums at 1 keeps a tiny first gradient from taking a full step.
    const squares = (this.#squares ??= new Float32Array(FEATURE_SLOTS).fill(1));
    for (const [slot, amount] of this.#gradient) {
      squares[slot] += amount * amount;
      this.values[slot] += (rate * amount) / Math.sqrt(squares[slot]);
    }
    this.#gradient.clear();
  }

  /** Only the slots in use. Their numbers are small enough for float32 to hold exactly. */
  save(): SavedWeights {
    const slots: number[] = [];
    this.values.forEach((value, slot) => value !== 0 && slots.push(slot));
    return {
      slots: new Float32Array(slots),
      values: new Float32Array(slots.map((slot) => this.values[slot])),
    };
  }
}
