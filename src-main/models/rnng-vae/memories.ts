import { Lstm } from '../../tensors/lstm.ts';
import { concat, gatherTuples, tanh, zeros } from '../../tensors/ops.ts';
import type { Parameters } from '../../tensors/parameters.ts';
import { distinctRows, indexed, numbered } from '../../tensors/rows.ts';
import type { Tensor } from '../../tensors/tape.ts';
import type { Table } from './composition.ts';
import { byLevel, EMPTY_HISTORY, NONE, type Histories } from './plan.ts';

/** The vector of each history of a stack or a buffer, from the vectors of its items. */
export type Memory = (histories: Histories, items: Table) => Table;

/**
 * The paths to the longest histories, time-major, if they pass through all others. So it is with a
 * batch's buffers, which share too little to make up for a forest's many small ops.
 */
function asSequences({ parent }: Histories, levels: number[][]): Int32Array | undefined {
  const longest = levels[levels.length - 1];
  const paths = new Int32Array(longest.length * (levels.length - 1));
  if (paths.length < parent.length - 1) return undefined;
  paths.set(longest, paths.length - longest.length);
  for (let row = paths.length - longest.length - 1; row >= 0; row--) {
    paths[row] = parent[paths[row + longest.length]];
  }
  return distinctRows(paths, parent.length).distinct.length === parent.length - 1
    ? paths
    : undefined;
}

/** The stack LSTM of section 2.2.1. Rewinding is branching: a state continues its parent's. */
export function recurrentMemory(parameters: Parameters, name: string, width: number): Memory {
  const lstm = new Lstm(parameters, name, width);
  const afterEmpty = (states: Tensor) => concat([zeros(1, width), states], 'rows');
  return (histories, items) => {
    const { parent, item, length } = histories;
    const { levels, rowOf } = byLevel(length);
    const rowOfItem = (id: number) => items.rowOf[item[id]];
    const paths = asSequences(histories, levels);
    if (paths) {
      paths.forEach((id, row) => (rowOf[id] = 1 + row));
      const batch = paths.length / (levels.length - 1);
      const rows = indexed(paths, rowOfItem);
      return {
        vectors: afterEmpty(lstm.overSequences(items.vectors, batch, 'forward', rows)),
        rowOf,
      };
    }
    const forest = levels.slice(1).map((ids, depth) => ({
      inputs: indexed(ids, rowOfItem),
      parents: indexed(ids, (id) => rowOf[parent[id]] - rowOf[levels[depth][0]]),
    }));
    return { vectors: afterEmpty(lstm.overForest(items.vectors, forest)), rowOf };
  };
}

/** A feed-forward map of the last two items. */
export function windowMemory(parameters: Parameters, name: string, width: number): Memory {
  const absent = parameters.matrix(`${name}.absent`, 1, width, 0.5);
  const layer = parameters.linear(name, 2 * width, width);
  return ({ parent, item }, items) => {
    const rowOfItem = (id: number) => (id === NONE ? items.rowOf.length : items.rowOf[id]);
    const rows = new Int32Array(2 * item.length);
    item.forEach((last, id) => {
      rows[2 * id] = rowOfItem(last);
      rows[2 * id + 1] = rowOfItem(id === EMPTY_HISTORY ? NONE : item[parent[id]]);
    });
    const pairs = gatherTuples(concat([items.vectors, absent], 'rows'), rows, 2);
    return { vectors: tanh(layer(pairs)), rowOf: numbered(item.length, (id) => id) };
  };
}
