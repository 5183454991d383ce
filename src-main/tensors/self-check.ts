import { Random } from '../../src-shared/random.ts';
import { kernels } from './backend.ts';
import { Lstm } from './lstm.ts';
import { scoped } from './matrix.ts';
import { Parameters } from './parameters.ts';
import { SoftmaxLayer } from './softmax-layer.ts';

/** Trains a tiny network for one step, so that a backend that lacks a kernel fails early. */
export function checkKernels(): void {
  const parameters = new Parameters(new Random(1));
  const input = parameters.matrix('input', 4, 8, 1);
  const lstm = new Lstm(parameters, 'lstm', 8);
  const output = new SoftmaxLayer(parameters, 'output', 8, 3);
  parameters.ascend(0.01, () =>
    output.observe(
      lstm.overSequences(input, 2, 'backward'),
      { rows: Int32Array.of(0), outcomes: Int32Array.of(1) },
      1,
    ),
  );
  const states = scoped(() => kernels.download(lstm.overSequences(input, 2, 'forward').value));
  if (!states.every(Number.isFinite)) throw new Error('The tensor backend computes wrong results.');
}
