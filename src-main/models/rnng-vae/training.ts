import { UserError } from '../../../src-shared/errors.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { Dmv, type SavedDmv } from '../dmv/dmv.ts';
import type { TrainingContext } from '../model.ts';
import { Priors } from '../priors/priors.ts';
import { chooseTrainingSet, evenSample, wordCount } from '../training-set.ts';
import { equalLengthBatches } from './batches.ts';
import type { VaeOptions } from './description.ts';
import { fitRuleWeight } from './regularization.ts';
import { elboStep, imitationStep, type Target } from './steps.ts';
import { Vae, type SavedVae } from './vae.ts';

const IMITATION_RATE = 0.003;
/** A small corpus is passed over several times an epoch, so that it too gets enough updates. */
const FEWEST_BATCHES = 100;
const POINTS_PER_EPOCH = 4;
const REGULARIZED_SENTENCES = 400;
/** Of the progress bar. */
const DMV_SHARE = 0.25;

interface Checkpoint {
  vae: SavedVae;
  dmv?: SavedDmv;
  /** Counted over all phases. */
  epochsDone: number;
}

interface Phase {
  name: string;
  epochs: number;
  /** Takes one step, `through` the phase from 0 to 1. Returns metrics, summed over the batch. */
  step(batch: Target[], through: number): Record<string, number>;
}

function phasesOf(vae: Vae, options: VaeOptions, { random }: TrainingContext): Phase[] {
  const climb = (batch: Target[], changes: Partial<VaeOptions>) => {
    const sentences = batch.map(({ tokens }) => tokens);
    const parts = elboStep(vae, sentences, { ...options, ...changes }, random);
    return { elbo: parts.reconstruction + parts.prior + parts.entropy, ...parts };
  };
  return [
    {
      name: 'Imitating the DMV',
      epochs: options.start === 'dmv' ? options.startEpochs : 0,
      step: (batch) => ({ startFit: imitationStep(vae, batch, IMITATION_RATE) }),
    },
    {
      name: 'Training the decoder',
      epochs: options.decoderEpochs,
      step: (batch) => climb(batch, { encoderRate: 0 }),
    },
    {
      name: 'Training the VAE',
      epochs: options.epochs,
      step: (batch, through) =>
        climb(batch, {
          temperature: options.temperature * options.cooling ** through,
          entropyWeight: 1 + (options.entropyWeight - 1) * Math.max(0, 1 - 2 * through),
        }),
    },
  ];
}

export function trainVae(corpus: Token[][], options: VaeOptions, context: TrainingContext): Vae {
  const { random } = context;
  const resumed = context.resumeFrom as Checkpoint | undefined;
  const sentences = chooseTrainingSet(corpus, options, context.note);
  const priors = Priors.fit(corpus, options, context.note);
  const vae = resumed
    ? Vae.load(resumed.vae, options)
    : Vae.create(sentences, priors, options, random);

  const dmv =
    options.start === 'dmv'
      ? new Dmv(resumed?.dmv ?? Dmv.untrained(sentences), priors, options)
      : undefined;
  const before = dmv ? DMV_SHARE : 0;
  dmv?.train(sentences, {
    ...context,
    progress: (stage, done) => context.progress(stage, done * before),
  });
  const targets = sentences.map((tokens): Target => ({
    tokens,
    marginals: dmv?.arcProbabilities(tokens) ?? new Float64Array(),
  }));

  const regularized = evenSample(sentences, REGULARIZED_SENTENCES / sentences.length);
  const regularize = () => {
    if (options.ruleShare === 0) return;
    const scores = vae.arcScores(regularized);
    vae.ruleWeight = fitRuleWeight(regularized, scores, vae.ruleWeight, options.ruleShare);
  };

  const epochs = phasesOf(vae, options, context).flatMap((phase) =>
    Array.from({ length: phase.epochs }, (_, epoch) => ({ phase, epoch })),
  );
  for (let done = resumed?.epochsDone ?? 0; done < epochs.length; done++) {
    const { phase, epoch } = epochs[done];
    const batches: Target[][] = [];
    while (batches.length < FEWEST_BATCHES) {
      batches.push(...random.shuffled(equalLengthBatches(random.shuffled(targets), options.batch)));
    }
    for (let part = 0; part < POINTS_PER_EPOCH; part++) {
      regularize();
      const [first, end] = [part, part + 1].map((k) =>
        Math.floor((k * batches.length) / POINTS_PER_EPOCH),
      );
      const sums: Record<string, number> = {};
      let words = 0;
      for (let index = first; index < end; index++) {
        context.progress(
          phase.name,
          before + ((1 - before) * (done + index / batches.length)) / epochs.length,
        );
        const metrics = phase.step(batches[index], (epoch + index / batches.length) / phase.epochs);
        for (const [key, value] of Object.entries(metrics)) {
          if (!Number.isFinite(value)) throw new UserError(`Training diverged`);
          sums[key] = (sums[key] ?? 0) + value;
        }
        words += wordCount(batches[index].map(({ tokens }) => tokens));
      }
      const values = Object.fromEntries(
        Object.entries(sums).map(([key, sum]) => [key, sum / words]),
      );
      context.plot({ phase: phase.name, epoch: epoch + (part + 1) / POINTS_PER_EPOCH, values });
    }
    context.checkpoint((): Checkpoint => ({
      vae: vae.save({ withOptimiser: true }),
      dmv: dmv?.saved,
      epochsDone: done + 1,
    }));
  }
  regularize();
  return vae;
}
