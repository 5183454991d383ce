import { posteriors } from '../../../src-shared/charts/cky-posteriors.ts';
import type { ValuesOf } from '../../../src-shared/options.ts';
import type { SupervisedModel } from '../model.ts';
import { annotate } from './annotation.ts';
import { analysisOfParse, constituentDecoder } from './constituents.ts';
import { SIBLING_COUNTS, type PCFG_OPTIONS } from './description.ts';
import { countLooseRules, robustParser, type Analyser } from './robust-parser.ts';
import { countRules, TreebankGrammar, type RuleCounts } from './treebank-grammar.ts';

type Options = ValuesOf<typeof PCFG_OPTIONS>;

export interface SavedPcfg {
  counts: RuleCounts;
  loose: RuleCounts;
  /** A short training sentence, in the grammar's terminals, to try it on. */
  example: string;
}

/** Expected counts below this are too small to change a tree. */
const NEGLIGIBLE = 1e-4;

function parserOf(saved: SavedPcfg, { terminals, decoding }: Options) {
  const grammar = new TreebankGrammar(saved.counts, terminals);
  const decode = constituentDecoder(saved.counts);
  const analyse: Analyser = (words) => {
    if (decoding === 'likeliest') {
      const parse = grammar.likeliest(words);
      return parse.length > 0 ? analysisOfParse(saved.counts, parse) : undefined;
    }
    const found = posteriors(grammar.sums(words), NEGLIGIBLE);
    return found.length > 0 ? decode(found, words.length) : undefined;
  };
  return { ...robustParser(analyse, grammar.lexicon, saved.loose), save: () => saved };
}

export const model: SupervisedModel<Options> = {
  train(sentences, options, context, { trees }) {
    context.progress('Counting rules', 0);
    const { categories, roots } = annotate(trees, sentences, {
      ancestors: options.parents,
      siblings: SIBLING_COUNTS[options.siblings],
    });
    const counts = countRules(categories, roots);
    const example = (sentences.find(({ length }) => length >= 6 && length <= 10) ?? sentences[0])
      .map(({ form, tag }) => (options.terminals === 'tags' ? tag : form))
      .join(' ');
    return parserOf({ counts, loose: countLooseRules(trees, sentences), example }, options);
  },
  load: (snapshot, options) => parserOf(snapshot as SavedPcfg, options),
};
