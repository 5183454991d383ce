import { Random } from '../../src-shared/random.ts';

// Its phrases each have several forms and stand in several places, so that its own trees are also
// its most economical description. That lets likelihood alone find them.
const RULES = {
  S: ['NP VP', 'NP VP', 'NP VP', 'PP S'],
  NP: ['D N', 'D N', 'A M', 'A M', 'H F'],
  PP: ['P NP'],
  VP: ['V NP', 'I R', 'NP W', 'PP J'],
};
const WORDS = {
  ...{ D: 'the a', N: 'dog cat fox', A: 'old red', M: 'hens owls', H: 'aunt doctor', F: 'ann bo' },
  ...{ P: 'near with', V: 'sees likes', I: 'sleeps sings', R: 'often gladly' },
  ...{ W: 'fed heard', J: 'sat stood' },
};

/** The text of a bracketed treebank. */
export function phraseTreebank(count, seed = 1) {
  const random = new Random(seed);
  const pick = (choices) => choices[random.below(choices.length)];
  const below = (label) =>
    label in WORDS
      ? pick(WORDS[label].split(' '))
      : pick(RULES[label]).split(' ').map(node).join(' ');
  const node = (label) => `(${label} ${below(label)})`;
  return Array.from({ length: count }, () => `${node('S')}\n`).join('');
}

/** Options under which a neural PCFG learns it in a second or two, from its words and no clues. */
export const QUICK_PCFG = {
  ...{ nonterminals: 10, preterminals: 20, epochs: 5 },
  ...{ reads: 'words', punctuation: 0, closers: 0, branching: 0 },
};

/** For the command line: just long enough to find the noun phrases. */
export const QUICK_PCFG_FLAGS = Object.entries({ ...QUICK_PCFG, epochs: 2 }).flatMap((setting) => [
  '--set',
  setting.join('='),
]);
