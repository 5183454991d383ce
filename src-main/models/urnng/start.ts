import { spanCount } from '../../../src-shared/charts/spans.ts';
import { resolveOptions } from '../../../src-shared/options.ts';
import { spansOf, type Span } from '../../../src-shared/treebank/bracket-tree.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { DMV_CCM_OPTIONS } from '../ccm/description.ts';
import { model as dmvCcm } from '../ccm/headed-model.ts';
import type { TrainingContext } from '../model.ts';
import { addSpans } from './span-crf.ts';
import type { Urnng } from './urnng.ts';

/** The phrases that a DMV+CCM at its defaults, trained on the corpus, finds in these sentences. */
export function phrasesByDmvCcm(corpus: Token[][], sentences: Token[][], context: TrainingContext) {
  const silent = () => {};
  const parser = dmvCcm.train(corpus, resolveOptions(DMV_CCM_OPTIONS), {
    ...{ random: context.random, plot: silent, note: silent, checkpoint: silent },
    progress: (stage) => context.progress(stage, 0),
  });
  return parser.parse(sentences).map(spansOf);
}

/** The log-odds of a phrase of the starting tree. Short of certainty, they leave q room to explore. */
const START_BONUS = 5;

/** The marginals of the binary trees near a starting tree, which may be flat or missing. */
export function marginalsNear(phrases: Span[] | undefined, tokens: Token[], vae: Urnng) {
  const { length } = tokens;
  const spans = new Float64Array(spanCount(length));
  for (const { start, end } of phrases ?? []) spans[start * (length + 1) + end] = START_BONUS;
  const scores = addSpans(vae.preferences.scores(tokens), spans, length);
  return vae.posterior(scores, length).marginals().slice();
}
