import type { Plan } from './plan.ts';
import { ACTION_COUNT, GENERATE, LEFT, RIGHT, STOP } from './transitions.ts';

/** Each state's softmax over its legal actions. Both arrays are [state, action]. */
export function actionProbabilities(logits: Float32Array, legal: readonly number[]): Float64Array {
  const probabilities = new Float64Array(logits.length);
  legal.forEach((mask, state) => {
    const start = state * ACTION_COUNT;
    let top = -Infinity;
    for (let action = 0; action < ACTION_COUNT; action++) {
      if (mask & (1 << action)) top = Math.max(top, logits[start + action]);
    }
    let total = 0;
    for (let action = 0; action < ACTION_COUNT; action++) {
      if (mask & (1 << action)) {
        total += probabilities[start + action] = Math.exp(logits[start + action] - top);
      }
    }
    for (let action = 0; action < ACTION_COUNT; action++) probabilities[start + action] /= total;
  });
  return probabilities;
}

/**
 * Adds each action's log-probability to its derivation's total. A REDUCE with left share m has the
 * probability m p(LEFT) + (1 - m) p(RIGHT); a hard one has m = 1 or 0. The gradients returned are
 * those of `weight` times the sum of all totals.
 */
export function scoreActions(
  { events, states }: Plan,
  logits: Float32Array,
  weight: number,
  totals: Float64Array,
): { logitGradient: Float32Array; shareGradient: Float64Array } {
  const probabilities = actionProbabilities(logits, states.legal);
  const logitGradient = new Float32Array(logits.length);
  const shareGradient = new Float64Array(events.action.length);
  events.action.forEach((action, event) => {
    const start = events.state[event] * ACTION_COUNT;
    let probability = probabilities[start + action];
    if (action === GENERATE || action === STOP) {
      logitGradient[start + action] += weight;
    } else {
      const share = events.detail[event];
      const [left, right] = [probabilities[start + LEFT], probabilities[start + RIGHT]];
      probability = share * left + (1 - share) * right;
      logitGradient[start + LEFT] += (weight * share * left) / probability;
      logitGradient[start + RIGHT] += (weight * (1 - share) * right) / probability;
      shareGradient[event] = (weight * (left - right)) / probability;
    }
    for (let other = start; other < start + ACTION_COUNT; other++) {
      logitGradient[other] -= weight * probabilities[other];
    }
    totals[events.derivation[event]] += Math.log(probability);
  });
  return { logitGradient, shareGradient };
}
