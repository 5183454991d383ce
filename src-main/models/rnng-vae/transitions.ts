import { ROOT } from '../../../src-shared/treebank/sentence.ts';

// The transition system of section 2.2. LEFT makes the top of the stack the head of the item under
// it, and RIGHT the other way round. STOP and the rule in `legalActions` are our additions: with
// them each tree has exactly one derivation, and the probabilities of all sentences sum to 1.
export const GENERATE = 0;
export const LEFT = 1;
export const RIGHT = 2;
export const STOP = 3;
export const ACTION_COUNT = 4;

/** A bit for each action. A word takes all its left dependents before any on its right. */
export function legalActions(stackSize: number, topHasRightDependent: boolean): number {
  if (stackSize < 2) return (1 << GENERATE) | (stackSize << STOP);
  return (1 << GENERATE) | (1 << RIGHT) | (topHasRightDependent ? 0 : 1 << LEFT);
}

/** The derivation of a projective tree. */
export function actionsOf(heads: readonly number[]): number[] {
  const missing = new Array<number>(heads.length + 1).fill(0);
  for (const head of heads) missing[head]++;
  const stack: number[] = [];
  const actions: number[] = [];
  for (let word = 1; word <= heads.length; word++) {
    actions.push(GENERATE);
    let top = word;
    while (stack.length > 0) {
      const under = stack[stack.length - 1];
      if (heads[under - 1] === top) actions.push(LEFT);
      else if (heads[top - 1] === under && missing[top] === 0) {
        actions.push(RIGHT);
        top = under;
      } else break;
      missing[top]--;
      stack.pop();
    }
    stack.push(top);
  }
  actions.push(STOP);
  return actions;
}

/** The inverse of `actionsOf`. */
export function treeOfActions(actions: readonly number[]): number[] {
  const heads: number[] = [];
  const stack: number[] = [];
  for (const action of actions) {
    if (action === GENERATE) stack.push(heads.push(ROOT));
    else if (action !== STOP) {
      const [dependent] = stack.splice(action === LEFT ? -2 : -1, 1);
      heads[dependent - 1] = stack[stack.length - 1];
    }
  }
  return heads;
}
