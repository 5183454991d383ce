import { spanCount } from '../../../src-shared/charts/spans.ts';
import type { Span } from '../../../src-shared/treebank/bracket-tree.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import type { BracketModel } from '../model.ts';
import { diagnose, probeOf } from '../rnng-vae/diagnostics.ts';
import { annealed, phasesOf } from '../rnng-vae/phases.ts';
import type { SavedVae } from '../rnng-vae/vae.ts';
import { Terminals, type SavedTerminals } from '../spans/terminals.ts';
import { chooseTrainingSet, holdOut } from '../training-set.ts';
import { runEpochs } from '../training/epochs.ts';
import type { UrnngOptions } from './description.ts';
import { addSpans } from './span-crf.ts';
import { createUrnng, parserOf, SpanPreferences, type Urnng } from './urnng.ts';

/** The log-odds of a phrase of the starting tree. Short of certainty, they leave q room to explore. */
const START_BONUS = 3;

/** The marginals of the binary trees near a starting tree, which may be flat or missing. */
function marginalsNear(phrases: Span[] = [], tokens: Token[], vae: Urnng) {
  const { length } = tokens;
  const spans = new Float64Array(spanCount(length));
  for (const { start, end } of phrases) spans[start * (length + 1) + end] = 1;
  const scores = addSpans(vae.preferences.scores(tokens), spans, length, START_BONUS);
  return vae.posterior(scores, length).marginals().slice();
}

export const model: BracketModel<UrnngOptions> = {
  train(corpus, options, context, start) {
    const chosen = chooseTrainingSet(corpus, options, context.note);
    const terminals = Terminals.fit(corpus, chosen, options, context.note);
    const preferences = new SpanPreferences(terminals, options);
    const { sentences: given, heldOut: unread } = holdOut(chosen);
    const [sentences, heldOut] = [given, unread].map((part) =>
      part.map((tokens) => preferences.read(tokens)),
    );
    const resumed = context.resumeFrom as SavedVae | undefined;
    const vae = createUrnng(resumed ?? { sentences, random: context.random }, preferences, options);

    const startOf = start && new Map(corpus.map((tokens, index) => [tokens, start[index]]));
    const targets = sentences.map((tokens, index) => ({
      tokens,
      marginals: startOf && marginalsNear(startOf.get(given[index]), tokens, vae),
    }));
    const probe = probeOf(sentences);
    const parser = parserOf(vae);
    const review = (epoch: number) => {
      const now = annealed(options, epoch / Math.max(options.epochs, 1));
      return { values: diagnose(vae, probe, heldOut, now), parser };
    };
    const schedule = {
      phases: phasesOf(vae, options, context.random, startOf && 'the starting trees', review),
      batch: options.batch,
      rates: 'encoderRate and decoderRate',
      state: () => vae.save({ withOptimiser: true }),
    };
    runEpochs(targets, schedule, context);
    return parser;
  },
  load(snapshot, options) {
    const saved = snapshot as SavedVae<SavedTerminals>;
    const preferences = new SpanPreferences(new Terminals(saved.preferences), options);
    return parserOf(createUrnng(saved, preferences, options));
  },
};
