import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { arcCount, eisner, type ArcMatrix } from '../../../src-shared/charts/eisner.ts';
import { resolveOptions } from '../../../src-shared/options.ts';
import { PRESETS } from '../../../src-shared/priors/presets.ts';
import { parseRules } from '../../../src-shared/priors/rules.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { addInto, dot } from '../vectors.ts';
import { PRIOR_OPTIONS } from '../priors/description.ts';
import { RuleTable } from '../priors/rule-table.ts';
import { findTypology } from '../priors/typology.ts';
import { wordCount } from '../training-set.ts';

// Posterior regularization (Ganchev et al. 2010; Li et al. 2019). The CRF closest to q whose
// expected share of rule-following arcs reaches a bound is q with λ added to those arcs' scores.

/** The head rules are those of the basic priors that favour an arc. None depends on word order. */
const HEAD_RULES = new RuleTable(
  parseRules(PRESETS.basic)
    .filter(({ weight }) => weight > 0)
    .map((rule) => ({ ...rule, weight: 1 })),
  findTypology([], resolveOptions(PRIOR_OPTIONS)),
);

/** Where no λ reaches the bound, this one gives all the share that there is to have. */
const LARGEST_WEIGHT = 20;
const MOST_ITERATIONS = 30;
const TOLERANCE = 1e-4;

/** 1 for each arc that follows a universal head rule, else 0. */
export function followsRule(tokens: Token[]): ArcMatrix {
  const features = new Float64Array(arcCount(tokens.length));
  HEAD_RULES.addScores(tokens, features);
  return features;
}

/**
 * The λ ≥ 0 that solves the dual. `scores` are q's under `current`. The share rises with λ, and
 * its slope is a variance, so Newton's method applies; a step that leaves the bracket is bisected.
 */
export function fitRuleWeight(
  sentences: Token[][],
  scores: ArcMatrix[],
  current: number,
  bound: number,
): number {
  const trees = new TreeDistribution();
  const features = sentences.map(followsRule);
  const words = wordCount(sentences);
  let [low, high] = [-Infinity, LARGEST_WEIGHT];
  let weight = current;
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    let [share, slope] = [0, 0];
    sentences.forEach(({ length }, index) => {
      const q = trees.load(
        eisner(length),
        addInto(scores[index].slice(), features[index], weight - current),
      );
      share += dot(q.marginals(), features[index]) / words;
      slope += dot(q.covariance(features[index]), features[index]) / words;
    });
    if (Math.abs(share - bound) < TOLERANCE || (weight === 0 && share >= bound)) break;
    if (share < bound) low = weight;
    else high = weight;
    const newton = Math.max(0, weight + (bound - share) / slope);
    weight = newton > low && newton < high ? newton : (Math.max(low, 0) + high) / 2;
  }
  return weight;
}
