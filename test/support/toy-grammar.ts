import { Random } from '../../src-shared/random.ts';
import { treeOfSpans } from '../../src-shared/treebank/bracket-tree.ts';
import { tokensOf } from './models.ts';

// Subjects are long and verbs often last in their phrase, so neither branching baseline does well.
const RULES = {
  S: ['NP VP'],
  NP: ['D N', 'D N', 'D AN', 'DN PP'],
  DN: ['D N'],
  AN: ['A N'],
  PP: ['P DN'],
  VP: ['V NP', 'V NP', 'VO R', 'I R'],
  VO: ['V NP'],
};
const WORDS = {
  D: 'the a every',
  N: 'dog cat bird fox hen owl',
  A: 'old red shy',
  P: 'near with',
  V: 'sees likes feeds hears',
  I: 'sleeps sings',
  R: 'often gladly',
};

/** Sentences of a small binary grammar, as `bracketScore` takes them. */
export function toySentences(count, seed = 1) {
  const random = new Random(seed);
  const pick = (choices) => choices[random.below(choices.length)];
  return Array.from({ length: count }, () => {
    const [words, spans] = [[], []];
    const expand = (label) => {
      if (label in WORDS) return words.push(`${pick(WORDS[label].split(' '))}/${label}`);
      const span = { label, start: words.length, end: 0 };
      spans.push(span);
      pick(RULES[label]).split(' ').forEach(expand);
      span.end = words.length;
    };
    expand('S');
    const tokens = tokensOf(words.join(' '));
    const tags = tokens.map(({ tag }) => tag);
    return { tokens, tags, mask: tags.map(() => false), gold: treeOfSpans(spans, tags) };
  });
}
