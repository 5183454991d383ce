import { Reader, type SavedReader } from '../spans/reader.ts';
import type { BracketModel } from '../model.ts';
import { diagnose, probeOf } from '../rnng-vae/diagnostics.ts';
import { annealed, phasesOf } from '../rnng-vae/phases.ts';
import type { SavedVae } from '../rnng-vae/vae.ts';
import { chooseTrainingSet, holdOut } from '../training-set.ts';
import { runEpochs } from '../training/epochs.ts';
import type { UrnngOptions } from './description.ts';
import { marginalsNear, phrasesByDmvCcm } from './start.ts';
import { createUrnng, parserOf, SpanPreferences } from './urnng.ts';

export const model: BracketModel<UrnngOptions> = {
  train(corpus, options, context, start) {
    const chosen = chooseTrainingSet(corpus, options, context.note);
    const preferences = new SpanPreferences(Reader.fit(corpus, options, context.note), options);
    const { sentences: given, heldOut: unread } = holdOut(chosen);
    const [sentences, heldOut] = [given, unread].map((part) =>
      part.map((tokens) => preferences.read(tokens)),
    );
    const resumed = context.resumeFrom as SavedVae | undefined;
    const vae = createUrnng(resumed ?? { sentences, random: context.random }, preferences, options);

    const startOf = start && new Map(corpus.map((tokens, index) => [tokens, start[index]]));
    const phrases = startOf
      ? given.map((tokens) => startOf.get(tokens))
      : options.start === 'dmv-ccm'
        ? phrasesByDmvCcm(corpus, given, context)
        : undefined;
    const targets = sentences.map((tokens, index) => ({
      tokens,
      marginals: phrases && marginalsNear(phrases[index], tokens, vae),
    }));
    const probe = probeOf(sentences);
    const parser = parserOf(vae);
    const review = (epoch: number) => {
      const now = annealed(options, epoch / Math.max(options.epochs, 1));
      return { values: diagnose(vae, probe, heldOut, now), parser };
    };
    const schedule = {
      phases: phasesOf(vae, options, context.random, phrases && 'the starting trees', review),
      batch: options.batch,
      rates: 'encoderRate and decoderRate',
      state: () => vae.save({ withOptimiser: true }),
    };
    runEpochs(targets, schedule, context);
    return parser;
  },
  load(snapshot, options) {
    const saved = snapshot as SavedVae<SavedReader>;
    const preferences = new SpanPreferences(saved.preferences, options);
    return parserOf(createUrnng(saved, preferences, options));
  },
};
