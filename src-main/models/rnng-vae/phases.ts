import type { Random } from '../../../src-shared/random.ts';
import type { Phase } from '../training/epochs.ts';
import type { VaeOptions } from './description.ts';
import { elboStep, imitationStep, type StepOptions, type Target } from './steps.ts';
import type { Vae } from './vae.ts';

const IMITATION_RATE = 0.003;

export type PhaseOptions = StepOptions &
  Pick<VaeOptions, 'cooling' | 'startEpochs' | 'decoderEpochs' | 'epochs'>;

/** The options as the schedules of temperature and entropy have them, `through` joint training. */
export function annealed(options: PhaseOptions, through: number): PhaseOptions {
  return {
    ...options,
    temperature: options.temperature * options.cooling ** through,
    entropyWeight: 1 + (options.entropyWeight - 1) * Math.max(0, 1 - 2 * through),
  };
}

/** `start` names where the targets' marginals come from, if they have any. */
export function phasesOf(
  vae: Vae,
  options: PhaseOptions,
  random: Random,
  start: string | undefined,
  review: Phase<Target>['review'],
): Phase<Target>[] {
  const climb = (batch: Target[], now: PhaseOptions) => {
    const sentences = batch.map(({ tokens }) => tokens);
    const parts = elboStep(vae, sentences, now, random);
    return { elbo: parts.reconstruction + parts.prior + parts.entropy, ...parts };
  };
  return [
    {
      name: `Imitating ${start}`,
      epochs: start ? options.startEpochs : 0,
      step: (batch) => ({ startFit: imitationStep(vae, batch, IMITATION_RATE) }),
    },
    {
      name: 'Training the decoder',
      epochs: options.decoderEpochs,
      step: (batch) => ({ elbo: climb(batch, { ...options, encoderRate: 0 }).elbo }),
    },
    {
      name: 'Training the VAE',
      epochs: options.epochs,
      step: (batch, through) => climb(batch, annealed(options, through)),
      review,
    },
  ];
}
