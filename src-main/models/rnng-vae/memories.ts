import { Lstm } from '../../tensors/lstm.ts';
import { concat, gatherTuples, tanh, zeros } from '../../tensors/ops.ts';
import type { Parameters } from '../../tensors/parameters.ts';
import { indexed, numbered } from '../../tensors/rows.ts';
import type { Table } from './composition.ts';
import { byLevel, EMPTY_HISTORY, NONE, type Histories } from './plan.ts';

/** The vector of each history of a stack or a buffer, from the vectors of its items. */
export type Memory = (histories: Histories, items: Table) => Table;

/** The stack LSTM of section 2.2.1. Rewinding is branching: a state continues its parent's. */
export function recurrentMemory(parameters: Parameters, name: string, width: number): Memory {
  const lstm = new Lstm(parameters, name, width);
  return ({ parent, item, length }, items) => {
    const { levels, rowOf } = byLevel(length);
    const forest = levels.slice(1).map((ids, depth) => {
      const parents = indexed(ids, (id) => rowOf[parent[id]] - rowOf[levels[depth][0]]);
      // Past their first words, buffers no longer branch, and such a level needs no copying.
      const isStraight =
        ids.length === levels[depth].length && parents.every((row, k) => row === k);
      return {
        inputs: indexed(ids, (id) => items.rowOf[item[id]]),
        parents: isStraight ? undefined : parents,
      };
    });
    const vectors = concat([zeros(1, width), lstm.overForest(items.vectors, forest)], 'rows');
    return { vectors, rowOf };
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
