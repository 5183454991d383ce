export interface Metric {
  label: string;
  help: string;
}

/** Everything that training can plot, by the key under which a model reports it. */
export const METRICS: Record<string, Metric> = {
  uas: {
    label: 'UAS',
    help: 'Words with the right head, on a sample of the parsed corpus, without punctuation. The model never sees it.',
  },
  f1: {
    label: 'Unlabelled F1',
    help: 'Of the brackets, on a sample of the parsed corpus, without punctuation. The model never sees it.',
  },
  logLikelihood: {
    label: 'Log-likelihood per word',
    help: 'How well the model, with any priors, explains the training sentences. Higher is better.',
  },
  objective: {
    label: 'EM’s objective per word',
    help: 'The log-likelihood plus the prior that smoothing stands for. EM never lowers it.',
  },
  heldOutLikelihood: {
    label: 'Held-out log-likelihood per word',
    help: 'How well the fragments of the other training trees explain a held-out tenth. Higher is better.',
  },
  startFit: {
    label: 'Distance from the start model',
    help: 'Cross-entropy per word between the start model’s trees and the encoder’s. Lower is better.',
  },
  elbo: {
    label: 'ELBO per word',
    help: 'A lower bound on the log-likelihood, priors included. Higher is better.',
  },
  reconstruction: {
    label: 'Reconstruction per word',
    help: 'The part of the ELBO that is the decoder’s log-probability of the sentence and its tree.',
  },
  prior: {
    label: 'Priors per word',
    help: 'The part of the ELBO that rewards trees for following the priors.',
  },
  divergence: {
    label: 'KL divergence per word',
    help: 'How much the sentences’ hidden vectors say about them, in nats. Near 0 they are unused.',
  },
  entropy: {
    label: 'Entropy per word',
    help: 'How undecided the encoder is between trees, in nats. Near 0 it considers one tree only.',
  },
  perplexity: {
    label: 'Held-out perplexity',
    help: 'On sentences kept out of training, without priors, over whatever the model generates (tags or words). Lower is better.',
  },
  gradientVariance: {
    label: 'Gradient variance per word',
    help: 'How much the estimator’s signal to the arc scores varies from one draw to the next.',
  },
  neighbourShare: {
    label: 'Arcs between neighbours (%)',
    help: 'In treebanks it is about 40 to 60. Near 100, the trees are mere chains.',
  },
  chainAgreement: {
    label: 'Agreement with a chain (%)',
    help: 'Arcs shared with the closer of the two baselines, next word and previous word.',
  },
  wordsPerSecond: {
    label: 'Words a second',
    help: 'The speed of training, per second of processor time.',
  },
};

const MOST_NEIGHBOURS = 85;
const LEAST_ENTROPY = 0.02;
/** Equal scores give about 1.4 nats a word at our lengths. */
const MOST_ENTROPY = 1.1;

/** Why these values suggest that the encoder has stopped telling trees apart. It needs no gold. */
export function collapseWarning(values: Partial<Record<string, number>>): string | undefined {
  const { neighbourShare = 0, chainAgreement = 0, entropy } = values;
  if (Math.max(neighbourShare, chainAgreement) > MOST_NEIGHBOURS) {
    return `The trees have collapsed into chains: ${Math.round(neighbourShare)}% of arcs join neighbours.`;
  }
  if (entropy !== undefined && entropy < LEAST_ENTROPY) {
    return 'The encoder has collapsed onto one tree a sentence, and no longer explores others.';
  }
  if (entropy !== undefined && entropy > MOST_ENTROPY) {
    return 'The posterior has collapsed: the encoder finds nearly all trees equally likely.';
  }
  return undefined;
}
