import type { ValuesOf } from '../../../src-shared/options.ts';
import { arcParser } from '../arc-parser.ts';
import { LONGEST_SAMPLE, type Model, type Parser } from '../model.ts';
import { Priors, type SavedPriors } from '../priors/priors.ts';
import { chooseTrainingSet } from '../training-set.ts';
import type { DMV_OPTIONS } from './description.ts';
import { Dmv, type SavedDmv } from './dmv.ts';

export interface Saved {
  priors: SavedPriors;
  dmv: SavedDmv;
}

function parserOf(dmv: Dmv, priors: Priors): Parser {
  return arcParser({
    priors,
    arcProbabilities: (sentences, bonuses) =>
      sentences.map((tokens, index) =>
        dmv.arcProbabilities(priors.retag(tokens), bonuses?.[index]),
      ),
    sample(random) {
      const tree = dmv.grammar.sample(random, LONGEST_SAMPLE);
      return (
        tree && { heads: tree.heads, words: tree.tags.map((id) => ({ tag: dmv.tags.entry(id) })) }
      );
    },
    save: (): Saved => ({ priors: priors.saved, dmv: dmv.saved }),
  });
}

export const model: Model<ValuesOf<typeof DMV_OPTIONS>> = {
  train(corpus, options, context) {
    const priors = Priors.fit(corpus, options, context.note);
    const sentences = chooseTrainingSet(corpus, options, context.note).map((tokens) =>
      priors.retag(tokens),
    );
    const start = (context.resumeFrom as Saved | undefined)?.dmv ?? Dmv.untrained(sentences);
    const dmv = new Dmv(start, priors, options);
    const parser = parserOf(dmv, priors);
    dmv.train(sentences, context, { parser, state: parser.save });
    return parser;
  },
  load(snapshot, options) {
    const saved = snapshot as Saved;
    const priors = new Priors(saved.priors);
    return parserOf(new Dmv(saved.dmv, priors, options), priors);
  },
};
