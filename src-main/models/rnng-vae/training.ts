import { arcCount } from '../../../src-shared/charts/eisner.ts';
import { collapseWarning } from '../../../src-shared/metrics.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { CueModel } from '../cues/cue-model.ts';
import { Dmv, type SavedDmv } from '../dmv/dmv.ts';
import type { TrainingContext } from '../model.ts';
import { Priors } from '../priors/priors.ts';
import { chooseTrainingSet, evenSample } from '../training-set.ts';
import type { VaeOptions } from './description.ts';
import { diagnose, holdOut } from './diagnostics.ts';
import { assertFinite, planEpoch, runBatches } from './epoch.ts';
import { parserOf } from './parser.ts';
import { annealed, JOINT_PHASE, phasesOf } from './phases.ts';
import { Preferences } from './preferences.ts';
import { fitRuleWeight } from './regularization.ts';
import type { Target } from './steps.ts';
import { Vae, type SavedVae } from './vae.ts';

const POINTS_PER_EPOCH = 4;
const REGULARIZED_SENTENCES = 400;
/** Of the progress bar. */
const START_SHARE = 0.15;

interface Checkpoint {
  vae: SavedVae;
  dmv?: SavedDmv;
  /** Counted over all phases. */
  epochsDone: number;
}

/** Everything before the first gradient step, or the same as a checkpoint had it. */
function start(corpus: Token[][], options: VaeOptions, context: TrainingContext) {
  const resumed = context.resumeFrom as Checkpoint | undefined;
  const priors = Priors.fit(corpus, options, context.note);
  const preferences = new Preferences(priors, options);
  const chosen = chooseTrainingSet(corpus, options, context.note);
  const { sentences, heldOut } = holdOut(chosen.map((tokens) => preferences.read(tokens)));
  if (options.cues && !resumed) {
    context.progress('Learning from markers', 0);
    preferences.cues = CueModel.fit(sentences, priors);
  }
  const vae = resumed
    ? Vae.load(resumed.vae, options)
    : Vae.create(sentences, preferences, options, context.random);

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
  return { vae, dmv, targets, heldOut, epochsDone: resumed?.epochsDone ?? 0 };
}

export function trainVae(corpus: Token[][], options: VaeOptions, context: TrainingContext): Vae {
  const { vae, dmv, targets, heldOut, epochsDone } = start(corpus, options, context);
  const { preferences } = vae;
  const probe = evenSample(targets, REGULARIZED_SENTENCES / targets.length).map(
    ({ tokens }) => tokens,
  );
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
  const plotWithDiagnostics = (epoch: number, trainingValues = {}) => {
    const now = annealed(options, epoch / Math.max(options.epochs, 1));
    const values = { ...diagnose(vae, probe, heldOut, now), ...trainingValues };
    assertFinite(values);
    context.plot({ phase: JOINT_PHASE, epoch, values }, parserOf(vae));
    const warning = epoch === options.epochs && collapseWarning(values);
    if (warning) context.note(warning);
  };

  const epochs = phasesOf(vae, options, context.random).flatMap((phase) =>
    Array.from({ length: phase.epochs }, (_, epoch) => ({ phase, epoch })),
  );
  if (epochsDone === 0) regularize();
  for (let done = epochsDone; done < epochs.length; done++) {
    const { phase, epoch } = epochs[done];
    const isJoint = phase.name === JOINT_PHASE;
    if (isJoint && epoch === 0) plotWithDiagnostics(0);
    planEpoch(targets, options.batch, POINTS_PER_EPOCH, context.random).forEach((batches, part) => {
      const { perWord, wordsPerSecond } = runBatches(batches, (batch, ofPart) => {
        const ofEpoch = (part + ofPart) / POINTS_PER_EPOCH;
        context.progress(
          phase.name,
          START_SHARE + ((1 - START_SHARE) * (done + ofEpoch)) / epochs.length,
        );
        return phase.step(batch, (epoch + ofEpoch) / phase.epochs);
      });
      regularize();
      const reached = epoch + (part + 1) / POINTS_PER_EPOCH;
      const values = isJoint ? { ...perWord, wordsPerSecond } : perWord;
      if (isJoint && reached === epoch + 1) plotWithDiagnostics(reached, values);
      else context.plot({ phase: phase.name, epoch: reached, values });
    });
    context.checkpoint((): Checkpoint => ({
      vae: vae.save({ withOptimiser: true }),
      dmv: dmv?.saved,
      epochsDone: done + 1,
    }));
  }
  if (options.epochs === 0) plotWithDiagnostics(0);
  return vae;
}
