import type { Token } from '../../../src-shared/treebank/tokens.ts';

export type AttachmentOrder = 'modifiers-first' | 'right-first' | 'left-first';

const NOMINALS = ['NOUN', 'PROPN', 'NUM', 'SYM'];
const IN_NOUN_PHRASE = [...NOMINALS, 'DET', 'ADJ', 'ADV', 'PART', 'CCONJ'];
/** For a head's tag, the tags of the words before it that it groups with first. */
const MODIFIERS = new Map([
  ...NOMINALS.map((tag) => [tag, IN_NOUN_PHRASE] as const),
  ['ADJ', ['ADV']],
]);

/**
 * For each word, where the left dependents begin that it takes before its right ones. In "in the
 * house of cards", `modifiers-first` has "house" take "the", then "of cards", then "in", while a
 * verb takes its objects before its subject. Where verbs come last, what follows a head closes it.
 */
export function reachesOf(tokens: Token[], order: AttachmentOrder, isVerbFinal: boolean): number[] {
  return tokens.map(({ tag }, head) => {
    if (order === 'right-first') return head;
    if (order === 'left-first' || isVerbFinal) return 0;
    const modifiers = MODIFIERS.get(tag) ?? [];
    let reach = head;
    while (reach > 0 && modifiers.includes(tokens[reach - 1].tag)) reach--;
    return reach;
  });
}
