import type { ExperimentPlan } from '../contract/experiments.ts';

/** The factor that chooses where training starts. A strong start hides other differences. */
export const START = 'preset';
const STARTS = { [START]: ['proposal', 'priors-only', 'default'] };

export type HypothesisName = NonNullable<ExperimentPlan['hypothesis']>;

interface Hypothesis extends Pick<ExperimentPlan, 'vary' | 'except'> {
  title: string;
  claim: string;
}

/** The claims of Sklaviadis's proposal, Relaxed RNNG VAEs. */
export const HYPOTHESES: Record<HypothesisName, Hypothesis> = {
  a: {
    title: 'The encoder needs no recurrence',
    claim: 'The feed-forward encoder is faster than the BiLSTM, and no less accurate.',
    vary: { ...STARTS, encoder: ['bilstm', 'feed-forward'] },
    except: [],
  },
  b: {
    title: 'The decoder gains from recurrence',
    claim: 'Recurrence in the decoder’s stack and buffer gives better trees.',
    vary: { ...STARTS, stack: ['feed-forward', 'lstm'], buffer: ['none', 'window', 'lstm'] },
    except: [],
  },
  c: {
    title: 'Relaxed sampling resists collapse',
    claim: 'Relaxed and randomized sampling, with the feed-forward encoder, resist collapse.',
    vary: {
      ...STARTS,
      encoder: ['bilstm', 'feed-forward'],
      estimator: ['score-function', 'straight-through', 'relaxed'],
      topK: [0, 2],
    },
    // The score function draws exact samples, so it has no randomized chart.
    except: [{ estimator: 'score-function', topK: 2 }],
  },
};

export function hypothesisGrid(hypothesis: HypothesisName) {
  const { vary, except } = HYPOTHESES[hypothesis];
  return { hypothesis, model: 'rnng-vae', vary, except };
}
