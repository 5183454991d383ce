export interface Metric {
  label: string;
  help: string;
}

/** Everything that training can plot, by the key under which a model reports it. */
export const METRICS: Record<string, Metric> = {
  logLikelihood: {
    label: 'Log-likelihood per word',
    help: 'How well the grammar, with the priors, explains the training tags. Higher is better.',
  },
  startFit: {
    label: 'Distance from the start model',
    help: 'Cross-entropy per word between the start model’s trees and the encoder’s. Lower is better.',
  },
  elbo: {
    label: 'ELBO per word',
    help: 'What the VAE maximises: a lower bound on the log-likelihood, priors included. Higher is better.',
  },
  reconstruction: {
    label: 'Reconstruction per word',
    help: 'The part of the ELBO that is the decoder’s log-probability of the sentence and its tree.',
  },
  prior: {
    label: 'Priors per word',
    help: 'The part of the ELBO that rewards trees for following the priors.',
  },
  entropy: {
    label: 'Entropy per word',
    help: 'How undecided the encoder is between trees, in nats. Near 0 it considers one tree only.',
  },
};
