import { bestTree, type ArcMatrix } from '../../src-shared/charts/eisner.ts';
import type { DependencyTree } from '../../src-shared/treebank/dependency-tree.ts';
import type { Parser } from './model.ts';

const CONFIDENCE_STEPS = 1000;

/** The tree with the most expected correct arcs. */
export function mostAccurateTree(probabilities: ArcMatrix, length: number): DependencyTree {
  const heads = bestTree(probabilities, length);
  const confidences = heads.map((head, index) => {
    const probability = probabilities[head * (length + 1) + index + 1];
    return Math.round(probability * CONFIDENCE_STEPS) / CONFIDENCE_STEPS;
  });
  return { heads, confidences };
}

/** Completes a model that gives arc probabilities. */
export function arcParser(
  model: Omit<Parser, 'parse'> & Required<Pick<Parser, 'arcProbabilities'>>,
): Parser {
  return {
    ...model,
    parse: (sentences) =>
      model
        .arcProbabilities(sentences)
        .map((probabilities, index) => mostAccurateTree(probabilities, sentences[index].length)),
  };
}
