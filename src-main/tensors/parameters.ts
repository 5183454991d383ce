import type { Random } from '../../src-shared/random.ts';
import { ADAM, type AdamState, type AdamVariable } from './kernels.ts';
import { kernels } from './backend.ts';
import { scoped } from './matrix.ts';
import { add, matMul } from './ops.ts';
import { runBackward, type Tape, type Tensor } from './tape.ts';

export interface SavedParameters {
  steps: number;
  /** By name: the values and, in a checkpoint, Adam's two moments. */
  arrays: Record<string, Float32Array[]>;
}

export type Layer = (input: Tensor) => Tensor;

interface Parameter extends Tensor {
  variable: AdamVariable;
}

/** The weights of one network, with their optimiser. */
export class Parameters {
  readonly #source: Random | SavedParameters;
  readonly #byName = new Map<string, Parameter>();
  #steps: number;

  /** Weights are drawn from a generator, or taken from what was saved under the same names. */
  constructor(source: Random | SavedParameters) {
    this.#source = source;
    this.#steps = 'steps' in source ? source.steps : 0;
  }

  /** `deviation` is that of the uniform distribution from which new weights are drawn. */
  matrix(name: string, rows: number, columns: number, deviation: number): Tensor {
    const source = this.#source;
    const size = rows * columns;
    const draw = (random: Random) => (2 * random.uniform() - 1) * Math.sqrt(3) * deviation;
    const [value, ...moments] =
      'arrays' in source
        ? (source.arrays[name] ?? [])
        : [new Float32Array(size).map(() => deviation && draw(source))];
    if (value?.length !== size)
      throw new Error(`The saved weights "${name}" do not fit the model.`);
    const state: AdamState = [
      value,
      moments[0] ?? new Float32Array(size),
      moments[1] ?? new Float32Array(size),
    ];
    const variable = scoped(() => kernels.variable(state, rows, columns));
    const parameter = { variable, value: scoped(() => variable.read().detached()) };
    this.#byName.set(name, parameter);
    return parameter;
  }

  /** Weights under which outputs vary as much as inputs. */
  weights(name: string, inputs: number, outputs: number): Tensor {
    return this.matrix(name, inputs, outputs, 1 / Math.sqrt(inputs));
  }

  /** x W + b. */
  linear(name: string, inputs: number, outputs: number): Layer {
    const weights = this.weights(`${name}.weights`, inputs, outputs);
    const bias = this.matrix(`${name}.bias`, 1, outputs, 0);
    return (input) => add(matMul(input, weights), bias);
  }

  /**
   * Runs `work`, which seeds the gradients of an objective, carries them back to the weights, and
   * hands each to `use`. Without `use`, only what `work` itself puts on the tape gets a gradient.
   */
  differentiate<Result>(
    work: (tape: Tape) => Result,
    use?: (parameter: Parameter, name: string) => void,
  ): Result {
    const tape: Tape = [];
    const parameters = use ? [...this.#byName] : [];
    for (const [, parameter] of parameters) parameter.tape = tape;
    try {
      return scoped(() => {
        const result = work(tape);
        runBackward(tape);
        for (const [name, parameter] of parameters) use?.(parameter, name);
        return result;
      });
    } finally {
      for (const [, parameter] of parameters) {
        parameter.gradient?.free();
        parameter.tape = parameter.gradient = undefined;
      }
    }
  }

  /** One step of Adam up the gradient of the objective that `work` seeds. Rate 0 changes nothing. */
  ascend<Result>(rate: number, work: (tape: Tape) => Result): Result {
    if (rate === 0) return this.differentiate(work);
    const step = ++this.#steps;
    const unbiased = Math.sqrt(1 - ADAM.squareDecay ** step) / (1 - ADAM.meanDecay ** step);
    return this.differentiate(work, (parameter) => {
      if (!parameter.gradient) return;
      parameter.value.free();
      parameter.variable.descend(parameter.gradient, -rate * unbiased);
      parameter.value = parameter.variable.read().detached();
    });
  }

  save({ withOptimiser }: { withOptimiser: boolean }): SavedParameters {
    const arrays = [...this.#byName].map(([name, { variable }]) => [
      name,
      scoped(variable.state).slice(0, withOptimiser ? undefined : 1),
    ]);
    return { steps: withOptimiser ? this.#steps : 0, arrays: Object.fromEntries(arrays) };
  }
}
