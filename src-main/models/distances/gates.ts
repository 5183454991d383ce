// PRPN's gates: how far back a word may look, given the distances that lie on the way.
import { add, gatherTuples, matMul, multiply } from '../../tensors/ops.ts';
import { numbered } from '../../tensors/rows.ts';
import type { Tensor } from '../../tensors/tape.ts';
import type { PrpnOptions } from './description.ts';
import { mapped, table } from './ops.ts';

/** A hard gate never shuts further, which keeps its logarithm finite. */
const AJAR = 1e-6;
const LOG_OF_NOTHING = -1e4;

/** log α as a function of the scaled difference of two distances, and its derivative. */
const LOG_ALPHA: Record<PrpnOptions['gate'], Record<'value' | 'slope', (x: number) => number>> = {
  hardtanh: {
    value: (x) => Math.log(Math.max(AJAR, Math.min((x + 1) / 2, 1))),
    slope: (x) => (x < 1 && (x + 1) / 2 > AJAR ? 1 / (x + 1) : 0),
  },
  sigmoid: {
    value: (x) => Math.min(x, 0) - Math.log1p(Math.exp(-Math.abs(x))),
    slope: (x) => 1 / (1 + Math.exp(x)),
  },
};

/** Each row of a time-major batch looks at `slots` steps of its sequence, from `back` steps ago backwards. */
export interface Lookback {
  rows: number;
  batch: number;
  slots: number;
  back: number;
}

/** The row of each slot of each row. Step 0 stands for whatever lies before it. */
export function rowsInSight({ rows, batch, slots, back }: Lookback): Int32Array {
  return numbered(rows * slots, (at) => {
    const row = Math.floor(at / slots);
    return Math.max(row - (back + (at % slots)) * batch, row % batch);
  });
}

/**
 * log g, [rows, slots]. A step is seen if no distance after it is larger than the row's `own`:
 *
 *   g(i) = product over the steps j in sight after i of α((own - d(j)) * sharpness + leeway)
 */
export function logGates(
  own: Tensor,
  distances: Tensor,
  lookback: Lookback,
  { gate, sharpness, leeway }: Pick<PrpnOptions, 'gate' | 'sharpness' | 'leeway'>,
): Tensor {
  const { rows, batch, slots, back } = lookback;
  const passed = gatherTuples(distances, rowsInSight(lookback), slots);
  const minusOne = table(1, 1, () => -1);
  const { value, slope } = LOG_ALPHA[gate];
  const logAlphas = mapped(
    add(multiply(passed, minusOne), own),
    (difference) => value(difference * sharpness + leeway),
    (difference) => sharpness * slope(difference * sharpness + leeway),
  );
  const onTheWay = table(slots, slots, (step, slot) => Number(step < slot));
  const beforeStart = table(rows, slots, (row, slot) =>
    slot > Math.max(Math.floor(row / batch) - back, 0) ? LOG_OF_NOTHING : 0,
  );
  return add(matMul(logAlphas, onTheWay), beforeStart);
}
