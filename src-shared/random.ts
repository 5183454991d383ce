import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus, xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';

export type RandomState = readonly number[];

/** The one source of randomness. Its state can be stored, so a run continues where it stopped. */
export class Random {
  #generator: RandomGenerator;

  constructor(seed: number) {
    const generator = xoroshiro128plus(seed);
    // The first outputs of neighbouring seeds are alike; a jump mixes the state.
    generator.jump();
    this.#generator = generator;
  }

  get state(): RandomState {
    return this.#generator.getState();
  }

  set state(state: RandomState) {
    this.#generator = xoroshiro128plusFromState(state);
  }

  /** In [0, 1). */
  uniform(): number {
    return uniformFloat64(this.#generator);
  }

  /** A whole number in [0, bound). */
  below(bound: number): number {
    return Math.floor(this.uniform() * bound);
  }

  /** An index, drawn in proportion to its weight. */
  weighted(weights: ArrayLike<number>): number {
    let total = 0;
    for (let index = 0; index < weights.length; index++) total += weights[index];
    let remaining = this.uniform() * total;
    let chosen = 0;
    for (let index = 0; index < weights.length && remaining >= 0; index++) {
      if (weights[index] > 0) chosen = index;
      remaining -= weights[index];
    }
    return chosen;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }
}
