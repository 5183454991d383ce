import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { eisner } from '../../../src-shared/charts/eisner.ts';
import { arcParser } from '../arc-parser.ts';
import { addInto } from '../vectors.ts';
import type { Model, Parser } from '../model.ts';
import { Priors, type PriorOptions, type SavedPriors } from './priors.ts';

function parserOf(priors: Priors): Parser {
  const trees = new TreeDistribution();
  return arcParser({
    arcProbabilities: (sentences, bonuses) =>
      sentences.map((tokens, index) => {
        const scores = addInto(priors.scores(priors.retag(tokens)), bonuses?.[index]);
        return trees.load(eisner(tokens.length), scores).marginals().slice();
      }),
    priors,
    save: () => priors.saved,
  });
}

export const model: Model<PriorOptions> = {
  train: (sentences, options, { note }) => parserOf(Priors.fit(sentences, options, note)),
  load: (snapshot) => parserOf(new Priors(snapshot as SavedPriors)),
};
