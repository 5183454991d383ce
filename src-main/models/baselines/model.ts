import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { arcCount, eisner, headsOf } from '../../../src-shared/charts/eisner.ts';
import { Random } from '../../../src-shared/random.ts';
import { CHAINS, type ChainName } from '../../../src-shared/treebank/chains.ts';
import type { Model, Parser } from '../model.ts';

export function chain(name: ChainName): Model {
  const parser: Parser = {
    parse: (sentences) => sentences.map(({ length }) => ({ heads: CHAINS[name](length) })),
    save: () => ({}),
  };
  return { train: () => parser, load: () => parser };
}

function randomParser(seed: number): Parser {
  const random = new Random(seed);
  const trees = new TreeDistribution();
  return {
    parse: (sentences) =>
      sentences.map(({ length }) => {
        trees.load(eisner(length), new Float64Array(arcCount(length)));
        return { heads: headsOf(trees.sample(random), length) };
      }),
    save: () => ({ seed }),
  };
}

export const randomTrees: Model = {
  train: (_sentences, _options, { random }) => randomParser(random.below(2 ** 31)),
  load: (snapshot) => randomParser((snapshot as { seed: number }).seed),
};
