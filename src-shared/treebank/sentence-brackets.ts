// A sentence carries its bracket tree in a comment, so that it passes through CoNLL-U whole.
import { LineError } from '../errors.ts';
import { formatBrackets, parseBrackets, type Bracketed } from '../formats/bracket-notation.ts';
import { preterminalsOf, type BracketTree } from './bracket-tree.ts';
import { BLANK, comment, metadata, newWord, type Sentence } from './sentence.ts';

const KEY = 'constituency';
const IS_OURS = /^#\s*constituency\s*=/;

export const formsOf = ({ words }: Sentence): string[] => words.map(({ form }) => form);

/** The tags that stand over the words in a bracket tree: the language's own, where there are any. */
export const leafTagsOf = ({ words }: Sentence): string[] =>
  words.map(({ upos, xpos }) => (xpos === BLANK ? upos : xpos));

/** Undefined also if the comment is no tree, or one over another number of words. */
export function bracketsOf(sentence: Sentence): BracketTree | undefined {
  const text = metadata(sentence, KEY);
  if (!text) return undefined;
  try {
    const [first] = parseBrackets(text);
    return first.forms.length === sentence.words.length ? first.tree : undefined;
  } catch (error) {
    if (error instanceof LineError) return undefined;
    throw error;
  }
}

/** The sentence with this tree in place of its own brackets, or with none. */
export function withBrackets(sentence: Sentence, tree?: BracketTree): Sentence {
  const comments = sentence.comments.filter((line) => !IS_OURS.test(line));
  if (!tree || preterminalsOf(tree).length !== sentence.words.length) {
    return { ...sentence, comments };
  }
  comments.push(comment(KEY, formatBrackets(tree, formsOf(sentence))));
  return { ...sentence, comments };
}

export function sentenceOf({ tree, forms }: Bracketed, comments: string[] = []): Sentence {
  const words = preterminalsOf(tree).map(({ label, word }) =>
    newWord({ form: forms[word], xpos: label || BLANK }),
  );
  return withBrackets({ comments, words, sideLines: [] }, tree);
}
