import {
  addGathered,
  growingTable,
  concat,
  gather,
  gatherTuples,
  multiply,
  repeatedLayer,
  scatter,
  tanh,
} from '../../tensors/ops.ts';
import type { Parameters } from '../../tensors/parameters.ts';
import { indexed } from '../../tensors/rows.ts';
import type { Tensor } from '../../tensors/tape.ts';
import type { Lexicon } from './lexicon.ts';
import { byLevel, type Subtree } from './plan.ts';
import { LEFT } from './transitions.ts';

/** Vectors, and the row of each id. */
export interface Table {
  vectors: Tensor;
  rowOf: Int32Array;
}

/** The vector of every subtree: c = tanh(W [head : dependent] + b[direction]), section 2.2.1. */
export class Composition {
  readonly #lexicon: Lexicon;
  readonly #classes: Tensor;
  readonly #members?: Tensor;
  readonly #weights: Tensor;
  readonly #directions: Tensor;

  constructor(parameters: Parameters, lexicon: Lexicon, width: number) {
    this.#lexicon = lexicon;
    this.#classes = parameters.matrix('classes', lexicon.classes.size, width, 0.5);
    if (lexicon.members.length > 0) {
      this.#members = parameters.matrix('members', lexicon.classOf.length, width, 0.1);
    }
    this.#weights = parameters.weights('compose', 2 * width, width);
    this.#directions = parameters.matrix('directions', 2, width, 0.3);
  }

  /** One height at a time, across the batch. `mixtureWeights` is a column, given for soft trees. */
  compute(subtrees: Subtree[], mixtureWeights?: Tensor): Table {
    const { levels, rowOf } = byLevel(subtrees.map(({ height }) => height));
    const symbols = indexed(levels[0], (id) => subtrees[id].head);
    const words = gather(
      this.#classes,
      indexed(symbols, (symbol) => this.#lexicon.classOf[symbol]),
    );
    const tape = words.tape ?? mixtureWeights?.tape;
    const { table: vectors, append } = growingTable(subtrees.length, words.value.columns, tape);
    append(this.#members ? addGathered(words, this.#members, symbols) : words);

    const table = { vectors, rowOf };
    const compose = repeatedLayer(this.#weights, this.#directions);
    for (const ids of levels.slice(1)) {
      const level = ids.map((id) => subtrees[id]);
      const pairs = mixtureWeights
        ? softPairs(table, level, mixtureWeights)
        : hardPairs(table, level);
      const directions = indexed(ids, (id) => subtrees[id].action - LEFT);
      append(tanh(compose(pairs, directions)));
    }
    return table;
  }
}

function hardPairs({ vectors, rowOf }: Table, level: Subtree[]): Tensor {
  const rows = new Int32Array(2 * level.length);
  level.forEach(({ head, dependent }, k) => {
    rows[2 * k] = rowOf[head];
    rows[2 * k + 1] = rowOf[dependent];
  });
  return gatherTuples(vectors, rows, 2);
}

function softPairs({ vectors, rowOf }: Table, level: Subtree[], weights: Tensor): Tensor {
  const [parts, weightRows, owners]: number[][] = [[], [], []];
  level.forEach(({ mixture }, owner) =>
    mixture?.subtrees.forEach((part, k) => {
      parts.push(rowOf[part]);
      weightRows.push(mixture.firstWeight + k);
      owners.push(owner);
    }),
  );
  const weighted = multiply(
    gather(vectors, new Int32Array(parts)),
    gather(weights, new Int32Array(weightRows)),
  );
  const heads = scatter(weighted, new Int32Array(owners), level.length);
  const dependents = gather(
    vectors,
    new Int32Array(level.map(({ dependent }) => rowOf[dependent])),
  );
  return concat([heads, dependents], 'columns');
}
