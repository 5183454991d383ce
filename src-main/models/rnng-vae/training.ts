import { arcCount } from '../../../src-shared/charts/eisner.ts';
import { collapseWarning } from '../../../src-shared/metrics.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { CueModel } from '../cues/cue-model.ts';
import { Dmv, type SavedDmv } from '../dmv/dmv.ts';
import type { TrainingContext } from '../model.ts';
import { Priors } from '../priors/priors.ts';
import { chooseTrainingSet, holdOut } from '../training-set.ts';
import { epochsDoneIn, runEpochs } from '../training/epochs.ts';
import type { VaeOptions } from './description.ts';
import { chainLikeness, diagnose, probeOf } from './diagnostics.ts';
import { parserOf } from './parser.ts';
import { annealed, phasesOf } from './phases.ts';
import { Preferences, type SavedPreferences } from './preferences.ts';
import { fitRuleWeight } from './regularization.ts';
import type { Target } from './steps.ts';
import { Vae, type SavedVae } from './vae.ts';

/** Of the progress bar. */
const START_SHARE = 0.15;

interface Checkpoint {
  vae: SavedVae;
  dmv?: SavedDmv;
}

/** Everything before the first gradient step, or the same as a checkpoint had it. */
function start(corpus: Token[][], options: VaeOptions, context: TrainingContext) {
  const resumed = context.resumeFrom as Checkpoint | undefined;
  const preferences = resumed
    ? Preferences.load(resumed.vae.preferences as SavedPreferences, options)
    : new Preferences(Priors.fit(corpus, options, context.note), options);
  const { priors } = preferences;
  const chosen = chooseTrainingSet(corpus, options, context.note);
  const { sentences, heldOut } = holdOut(chosen.map((tokens) => preferences.read(tokens)));
  if (options.cues && !resumed) {
    context.progress('Learning from markers', 0);
    preferences.cues = CueModel.fit(sentences, priors);
  }
  const vae = new Vae(resumed?.vae ?? { sentences, random: context.random }, preferences, options);

  let dmv: Dmv | undefined;
  if (options.start === 'dmv') {
    dmv = new Dmv(resumed?.dmv ?? Dmv.untrained(sentences), priors, options);
    const progress = (stage: string, done: number) => context.progress(stage, done * START_SHARE);
    dmv.train(sentences, { ...context, progress });
  }
  const targets = sentences.map((tokens): Target => {
    const cues = () =>
      vae.preferences.cues?.addScores(tokens, new Float64Array(arcCount(tokens.length)));
    return { tokens, marginals: dmv?.arcProbabilities(tokens, cues()) };
  });
  return { vae, dmv, targets, heldOut };
}

export function trainVae(
  corpus: Token[][],
  options: VaeOptions,
  context: TrainingContext,
): Vae<Preferences> {
  const { vae, dmv, targets, heldOut } = start(corpus, options, context);
  const { preferences } = vae;
  const probe = probeOf(targets.map(({ tokens }) => tokens));
  const regularize = () => {
    if (options.ruleShare === 0) return;
    const scores = vae.arcScores(probe);
    preferences.ruleWeight = fitRuleWeight(
      probe,
      scores,
      preferences.ruleWeight,
      options.ruleShare,
    );
  };
  const review = (epoch: number) => {
    const now = annealed(options, epoch / Math.max(options.epochs, 1));
    const values = { ...chainLikeness(vae, probe), ...diagnose(vae, probe, heldOut, now) };
    const warning = epoch === options.epochs && collapseWarning(values);
    if (warning) context.note(warning);
    return { values, parser: parserOf(vae) };
  };
  if (epochsDoneIn(context) === 0) regularize();
  runEpochs(
    targets,
    {
      phases: phasesOf(vae, options, context.random, dmv && 'the DMV', review),
      batch: options.batch,
      rates: 'encoderRate and decoderRate',
      state: (): Checkpoint => ({ vae: vae.save({ withOptimiser: true }), dmv: dmv?.saved }),
      adjust: regularize,
    },
    {
      ...context,
      progress: (stage, done) => context.progress(stage, START_SHARE + (1 - START_SHARE) * done),
    },
  );
  return vae;
}
