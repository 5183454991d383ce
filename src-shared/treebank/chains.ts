import { ROOT } from './sentence.ts';

/** The two baselines that need no model, as the heads of a sentence of a given length. */
export const CHAINS = {
  'next-word': (length: number): number[] =>
    Array.from({ length }, (_, index) => (index + 1 === length ? ROOT : index + 2)),
  'previous-word': (length: number): number[] => Array.from({ length }, (_, index) => index),
};

export type ChainName = keyof typeof CHAINS;
export const CHAIN_NAMES = Object.keys(CHAINS) as ChainName[];
