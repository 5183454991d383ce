import { UserError } from '../../../src-shared/errors.ts';
import type { ValuesOf } from '../../../src-shared/options.ts';
import { spansOf } from '../../../src-shared/treebank/bracket-tree.ts';
import { counted } from '../../../src-shared/wording.ts';
import type { SupervisedModel, TrainingContext } from '../model.ts';
import { annotate, type AnnotatedNode } from '../pcfg/annotation.ts';
import { constituentDecoder } from '../pcfg/constituents.ts';
import { SIBLING_COUNTS } from '../pcfg/description.ts';
import { countLooseRules, robustParser, type Analyser } from '../pcfg/robust-parser.ts';
import { countRules, TreebankGrammar, type RuleCounts } from '../pcfg/treebank-grammar.ts';
import type { DOP1_OPTIONS, DOP_OPTIONS, ML_DOP_OPTIONS } from './description.ts';
import { Dop } from './dop.ts';
import { fitCuts } from './held-out.ts';
import type { Weighting } from './reduction.ts';
import { collectSubtrees, type Subtrees } from './subtrees.ts';

type Options = ValuesOf<typeof DOP_OPTIONS>;

interface SavedDop {
  counts: RuleCounts;
  loose: RuleCounts;
  subtrees: Subtrees;
  weighting: Weighting;
}

/** Of words and phrases. The fragments of a larger tree are too many to count in floating point. */
const LARGEST_TREE = 400;

function parserOf(saved: SavedDop, { terminals, pruning }: Options) {
  const grammar = new TreebankGrammar(saved.counts, terminals);
  const dop = new Dop(grammar, saved.subtrees, saved.weighting);
  const decode = constituentDecoder(saved.counts);
  const analyse: Analyser = (words) => {
    const { found } = dop.weigh(words, pruning);
    return found.length > 0 ? decode(found, words.length) : undefined;
  };
  return { ...robustParser(analyse, grammar.lexicon, saved.loose), save: () => saved };
}

function dopModel<Own extends Options>(
  weigh: (
    counts: RuleCounts,
    roots: AnnotatedNode[],
    options: Own,
    context: TrainingContext,
  ) => Weighting,
): SupervisedModel<Own> {
  return {
    train(sentences, options, context, { trees }) {
      context.progress('Collecting fragments', 0);
      const fits = trees.map(
        (tree, at) => spansOf(tree).length + sentences[at].length <= LARGEST_TREE,
      );
      const fitting = <Item>(items: Item[]) => items.filter((_item, at) => fits[at]);
      const { categories, roots } = annotate(fitting(trees), fitting(sentences), {
        ancestors: options.parents,
        siblings: SIBLING_COUNTS[options.siblings],
        marksDepth: true,
      });
      const tooLarge = `${counted(trees.length - roots.length, 'tree')} of over ${LARGEST_TREE} nodes`;
      if (roots.length === 0) throw new UserError(`DOP cannot learn from ${tooLarge}.`);
      if (roots.length < trees.length) context.note(`Left out ${tooLarge}.`);
      const counts = countRules(categories, roots);
      const saved = {
        counts,
        loose: countLooseRules(trees, sentences),
        subtrees: collectSubtrees(roots, counts, options.terminals !== 'tags'),
        weighting: weigh(counts, roots, options, context),
      };
      return parserOf(saved, options);
    },
    load: (snapshot, options) => parserOf(snapshot as SavedDop, options),
  };
}

export const dop1 = dopModel<ValuesOf<typeof DOP1_OPTIONS>>(({ rules }, _roots, { weights }) =>
  weights === 'halving' ? { cuts: rules.flatMap(() => [0.5, 0.5]) } : weights,
);

export const mlDop = dopModel<ValuesOf<typeof ML_DOP_OPTIONS>>((...training) => ({
  cuts: fitCuts(...training),
}));
