import { writeGrammar, type WrittenRule } from '../../../src-shared/grammar/notation.ts';
import type { Category } from './annotation.ts';
import type { Terminals } from './lexicon.ts';
import type { RuleCounts } from './treebank-grammar.ts';

const MARK_NAMES: Record<string, string> = {
  ',': 'COMMA',
  '.': 'STOP',
  ':': 'COLON',
  $: 'DOLLAR',
  '#': 'HASH',
  '`': 'LQ',
  "'": 'RQ',
};

/** NLTK's symbols hold only letters, digits and a few signs, and do not begin with a hyphen. */
const plainLabel = (label: string) =>
  label
    .replace(/^-|-$/g, '')
    .replace(/[^\p{L}\p{N}_/-]/gu, (mark) => MARK_NAMES[mark] ?? `_${mark.codePointAt(0)}`) || '_';

/** `NP^S` is an NP under S, and `NP^S<JJ>` the beginning of one, up to a JJ. */
function nameOf({ kind, label, ancestors, siblings }: Category): string {
  const name = [label, ...ancestors].map(plainLabel).join('^');
  return kind === 'part' ? `${name}<${siblings.map(plainLabel).join('-')}>` : name;
}

/** A learned grammar in NLTK's notation, with plain relative frequencies for the words. */
export function writeLearned({ categories, rules, words }: RuleCounts, terminals: Terminals) {
  const taken = new Set<string>();
  const names = categories.map((category) => {
    let name = nameOf(category);
    while (taken.has(name)) name += '_';
    taken.add(name);
    return name;
  });
  const counted = categories.map((): WrittenRule[] => []);
  for (const [count, parent, ...symbols] of rules) {
    const children = symbols.map((symbol) => ({ text: names[symbol], isWord: false }));
    counted[parent].push({ parent: names[parent], children, probability: count });
  }
  for (const [symbol, form, count] of words) {
    if (terminals === 'tags' && counted[symbol].length > 0) continue;
    const text = terminals === 'tags' ? categories[symbol].label || '_' : form;
    const children = [{ text, isWord: true }];
    counted[symbol].push({ parent: names[symbol], children, probability: count });
  }
  const isLexical = (own: WrittenRule[]) => +own[0].children[0].isWord;
  counted.sort((first, second) => isLexical(first) - isLexical(second));
  return writeGrammar(
    counted.flatMap((own) => {
      const total = own.reduce((sum, { probability }) => sum + probability, 0);
      return own
        .map((rule) => ({ ...rule, probability: rule.probability / total }))
        .sort((first, second) => second.probability - first.probability);
    }),
  );
}
