import type { Random } from '../../../src-shared/random.ts';
import { UNLABELLED } from '../../../src-shared/treebank/dependency-tree.ts';
import { NO_HEAD, ROOT } from '../../../src-shared/treebank/sentence.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { FEATURE_SLOTS, mix, type ArcFeatures } from './features.ts';
import type { Supervision } from './supervision.ts';
import { Weights, type SavedWeights } from './weights.ts';

const EPOCHS = 5;
const RATE = 0.2;

export interface SavedLabeller {
  /** For each kind of arc, the labels that the user gave to it. */
  candidates: [kind: string, labels: string[]][];
  labels: string[];
  weights: SavedWeights;
}

const kindOf = (tokens: Token[], head: number, dependent: number) =>
  `${tokens[head - 1].tag} ${tokens[dependent - 1].tag}`;

/**
 * Logistic regression over the labels that the user has given to arcs between the same two tags.
 * Other arcs stay unnamed: three labelled subjects must not make every word a subject.
 */
export class Labeller {
  readonly #candidates: Map<string, string[]>;
  readonly #labels: string[];
  readonly #weights: Weights;

  constructor(saved?: SavedLabeller) {
    this.#candidates = new Map(saved?.candidates);
    this.#labels = saved?.labels ?? [];
    this.#weights = new Weights(saved?.weights);
  }

  /** Each candidate's probability, and the slots of its features. */
  #judge(features: ArcFeatures, head: number, dependent: number, candidates: string[]) {
    const shared: number[] = [];
    features.forEach(head, dependent, (slot) => shared.push(slot));
    const slots = candidates.map((label) => {
      const id = this.#labels.indexOf(label);
      return shared.map((slot) => mix(slot, id) & (FEATURE_SLOTS - 1));
    });
    const masses = slots.map((own) =>
      Math.exp(own.reduce((sum, slot) => sum + this.#weights.values[slot], 0)),
    );
    const total = masses.reduce((sum, mass) => sum + mass);
    return { slots, probabilities: masses.map((mass) => mass / total) };
  }

  train(examples: (Supervision & { features: ArcFeatures })[], random: Random): void {
    const arcs = examples.flatMap(({ tokens, heads, labels, features }) =>
      labels.flatMap((label, index) => {
        const [head, dependent] = [heads[index], index + 1];
        if (label === undefined || head === NO_HEAD || head === ROOT) return [];
        return { features, head, dependent, label, kind: kindOf(tokens, head, dependent) };
      }),
    );
    this.#labels.push(...new Set(arcs.map(({ label }) => label)));
    for (const [kind, alike] of Map.groupBy(arcs, ({ kind }) => kind)) {
      this.#candidates.set(kind, [...new Set(alike.map(({ label }) => label))]);
    }
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      for (const { features, head, dependent, label, kind } of random.shuffled(arcs)) {
        const candidates = this.#candidates.get(kind) ?? [];
        const { slots, probabilities } = this.#judge(features, head, dependent, candidates);
        candidates.forEach((candidate, k) => {
          const error = Number(candidate === label) - probabilities[k];
          if (Math.abs(error) > 0.01)
            for (const slot of slots[k]) this.#weights.addGradient(slot, error);
        });
        this.#weights.ascend(RATE);
      }
    }
  }

  label(tokens: Token[], features: ArcFeatures, heads: number[]): string[] {
    return heads.map((head, index) => {
      if (head === ROOT) return 'root';
      const candidates = this.#candidates.get(kindOf(tokens, head, index + 1)) ?? [UNLABELLED];
      if (candidates.length === 1) return candidates[0];
      const { probabilities } = this.#judge(features, head, index + 1, candidates);
      return candidates[probabilities.indexOf(Math.max(...probabilities))];
    });
  }

  save(): SavedLabeller {
    return {
      candidates: [...this.#candidates],
      labels: this.#labels,
      weights: this.#weights.save(),
    };
  }
}
