import { describe, expect, test } from 'vitest';
import { Random } from '../../../src-shared/random.ts';
import { kernels, useBackend } from '../../../src-main/tensors/backend.ts';
import { Lstm } from '../../../src-main/tensors/lstm.ts';
import { scoped } from '../../../src-main/tensors/matrix.ts';
import * as ops from '../../../src-main/tensors/ops.ts';
import { Parameters } from '../../../src-main/tensors/parameters.ts';
import { SoftmaxLayer } from '../../../src-main/tensors/softmax-layer.ts';
import { seedGradient } from '../../../src-main/tensors/tape.ts';
import { logSumExp, sum } from '../../support/enumeration.ts';
import { expectClose, randomArray } from '../../support/numbers.ts';
import {
  expectGradientsToMatch,
  gradientsOf,
  hasNative,
  onEachBackend,
} from '../../support/tensors.ts';

const rows = (...numbers) => Int32Array.from(numbers);

/** A fixed random weighting of a tensor's entries. */
function objectiveOf(tensor) {
  const values = kernels.download(tensor.value);
  const weights = new Float32Array(randomArray(new Random(9), values.length));
  const objective = sum([...values].map((value, k) => value * weights[k]));
  if (tensor.tape) seedGradient(tensor, weights);
  return objective;
}

const withInputs = (compute) => (parameters) => {
  const [a, b] = ['a', 'b'].map((name) => parameters.matrix(name, 4, 6, 0.6));
  const [row, column] = [parameters.matrix('row', 1, 6, 1), parameters.matrix('column', 4, 1, 1)];
  return (tape) => objectiveOf(compute({ a, b, row, column, tape: a.tape && tape }));
};

const FOREST = [
  { inputs: rows(0, 1, 2) },
  { inputs: rows(1, 1, 3, 0), parents: rows(0, 2, 2, 0) },
  { inputs: rows(2), parents: rows(3) },
];

const withLstm = (compute) => (parameters) => {
  const input = parameters.matrix('input', 6, 5, 1);
  const lstm = new Lstm(parameters, 'lstm', 5);
  return () => objectiveOf(compute(lstm, input));
};

const observing = (count, classes) => (parameters) => {
  const input = parameters.matrix('input', count, 3, 1);
  const layer = new SoftmaxLayer(parameters, 'softmax', 3, classes);
  const observations = { rows: rows(0, 0, 2, count - 1, 0), outcomes: rows(1, 3, 0, 4, 1) };
  return () => 0.5 * sum([...layer.observe(input, observations, 0.5)]);
};

const NETWORKS = {
  'add, to itself too': withInputs(({ a, b, row }) => ops.add(ops.add(ops.add(a, b), row), a)),
  multiply: withInputs(({ a, b, column }) => ops.multiply(ops.multiply(a, b), column)),
  'matMul and reshape': withInputs(({ a, b }) => ops.matMul(a, ops.reshape(b, 4))),
  activations: withInputs(({ a, b }) => ops.add(ops.tanhCube(a), ops.relu(ops.tanh(b)))),
  'gather and scatter': withInputs(({ a, b }) =>
    ops.addGathered(ops.scatter(ops.gather(a, rows(3, 3, 0)), rows(1, 0, 1), 2), b, rows(2, 2)),
  ),
  gatherSums: withInputs(({ a }) => ops.gatherSums(a, [rows(0, 3, 3), rows(1, 3, 0)])),
  concat: withInputs(({ a, b, column }) =>
    ops.concat([ops.concat([a, column], 'columns'), ops.concat([column, b], 'columns')], 'rows'),
  ),
  'a growing table': withInputs(({ a, tape }) => {
    const { table, append } = ops.growingTable(7, 6, tape);
    append(a);
    append(ops.tanh(ops.gather(table, rows(0, 3))));
    append(ops.multiply(ops.gather(table, rows(4)), ops.gather(table, rows(0))));
    return ops.gatherTuples(table, rows(6, 5, 1, 6), 2);
  }),
  'a layer used twice': (parameters) => {
    const [input, biases] = ['input', 'biases'].map((name) => parameters.matrix(name, 2, 4, 1));
    const weights = parameters.weights('weights', 4, 4);
    return () => {
      const layer = ops.repeatedLayer(weights, biases);
      return objectiveOf(layer(ops.tanh(layer(input, rows(1, 1))), rows(0, 1)));
    };
  },
  'an LSTM over a forest': withLstm((lstm, input) => lstm.overForest(input, FOREST)),
  'an LSTM of one step': withLstm((lstm, input) => lstm.overSequences(input, 6, 'forward')),
  'an LSTM forward': withLstm((lstm, input) => lstm.overSequences(input, 2, 'forward')),
  'an LSTM backward': withLstm((lstm, input) => lstm.overSequences(input, 2, 'backward')),
  'a softmax': observing(4, 5),
  'a softmax in several pieces': observing(1100, 2000),
};

onEachBackend('layers', () => {
  test.each(Object.keys(NETWORKS))('the gradients of %s match finite differences', (name) => {
    expectGradientsToMatch(NETWORKS[name], { step: 0.004 });
  });

  test('a softmax gives the probabilities of its definition', () => {
    const parameters = new Parameters(new Random(1));
    const network = observing(4, 5)(parameters);
    const { input, softmax } = parameters.save({ withOptimiser: false }).arrays;
    const logProbability = (row, outcome) => {
      const vector = [...input[0].subarray(3 * row, 3 * row + 3), 1];
      const logits = [0, 1, 2, 3, 4].map((k) =>
        sum(vector.map((x, j) => x * softmax[0][5 * j + k])),
      );
      return logits[outcome] - logSumExp(logits);
    };
    const expected =
      2 * logProbability(0, 1) + logProbability(0, 3) + logProbability(2, 0) + logProbability(3, 4);
    expectClose([scoped(network)], [expected / 2], 1e-5);
  });

  test.each([100, -100])('adding %i to all logits changes no softmax', (shift) => {
    const results = [0, shift].map((added) => {
      const drawn = new Parameters(new Random(1));
      observing(4, 5)(drawn);
      const saved = drawn.save({ withOptimiser: false });
      saved.arrays.softmax[0] = saved.arrays.softmax[0].map((w, k) => (k < 15 ? w : w + added));
      const parameters = new Parameters(saved);
      const network = observing(4, 5)(parameters);
      return [scoped(network), ...gradientsOf(parameters, network).softmax];
    });
    expectClose(results[1], results[0], 1e-4);
  });

  test('Adam follows its definition, and continues from a checkpoint', () => {
    const climb = (source, gradients) => {
      const parameters = new Parameters(source);
      const weight = parameters.matrix('weight', 1, 1, 0);
      for (const gradient of gradients) {
        parameters.ascend(0.1, () => seedGradient(weight, Float32Array.of(gradient)));
      }
      return parameters.save({ withOptimiser: true });
    };
    let [value, mean, square] = [0, 0, 0];
    [2, -1, 0.5].forEach((gradient, index) => {
      mean = 0.9 * mean + 0.1 * gradient;
      square = 0.999 * square + 0.001 * gradient ** 2;
      value +=
        (0.1 * mean) / (1 - 0.9 ** (index + 1)) / Math.sqrt(square / (1 - 0.999 ** (index + 1)));
    });
    const straight = climb(new Random(1), [2, -1, 0.5]);
    expectClose(straight.arrays.weight[0], [value], 1e-5);
    expect(climb(climb(new Random(1), [2, -1]), [0.5])).toEqual(straight);
  });
});

describe.skipIf(!hasNative)('fused and plain kernels', () => {
  test.each(Object.keys(NETWORKS))('agree on %s', async (name) => {
    const results = [];
    for (const backend of ['native', 'wasm']) {
      await useBackend(backend);
      const parameters = new Parameters(new Random(2));
      const network = NETWORKS[name](parameters);
      const gradients = Object.values(gradientsOf(parameters, network));
      results.push([parameters.differentiate(network), ...gradients.flatMap((each) => [...each])]);
    }
    expectClose(results[0], results[1], 1e-5);
  });
});
