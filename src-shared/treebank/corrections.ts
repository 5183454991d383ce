import { z } from 'zod';
import { UserError } from '../errors.ts';
import { MAX_LINE_CHARACTERS } from '../limits.ts';
import { quoted } from '../wording.ts';
import { isUnder, treeProblem, UNLABELLED, type Draft, type LayerTree } from './dependency-tree.ts';
import { BLANK, NO_HEAD, ROOT, toCell, type Sentence } from './sentence.ts';

const EDITABLE_FIELDS = ['upos', 'xpos', 'lemma', 'feats'] as const;

const word = z.int().positive();
const cell = z.string().max(MAX_LINE_CHARACTERS / 100);

export const treeEdit = z.discriminatedUnion('kind', [
  /** The head is a position, ROOT or NO_HEAD. */
  z.object({ kind: z.literal('attach'), word, head: z.int().min(NO_HEAD), label: cell.optional() }),
  z.object({ kind: z.literal('label'), word, label: cell }),
  z.object({ kind: z.literal('field'), word, field: z.enum(EDITABLE_FIELDS), value: cell }),
  z.object({ kind: z.literal('confirm'), word, confirmed: z.boolean() }),
  z.object({ kind: z.literal('accept') }),
]);
export type TreeEdit = z.infer<typeof treeEdit>;

/** A copy of the tree with every array filled in. Without a tree, no word has a head. */
export function draftOf({ words }: Sentence, tree?: LayerTree): Draft {
  return {
    heads: words.map((_, index) => tree?.heads[index] ?? NO_HEAD),
    labels: words.map((_, index) => tree?.labels?.[index] ?? BLANK),
    confidences: words.map((_, index) => tree?.confidences?.[index] ?? null),
    confirmed: words.map((_, index) => tree?.confirmed?.[index] ?? false),
    named: words.map((_, index) => tree?.named?.[index] ?? false),
    overrides: words.map((_, index) => ({ ...tree?.overrides?.[index] })),
  };
}

/** Moves an arc that the user did not ask for, or not yet. Only the root is labelled `root`. */
function move(tree: Draft, word: number, head: number, label = tree.labels[word - 1]): void {
  const fitting = label === 'root' || label === BLANK ? UNLABELLED : label;
  const rootLabel = tree.heads[word - 1] === ROOT && label !== BLANK ? label : 'root';
  const moved = head === ROOT ? rootLabel : head === NO_HEAD ? BLANK : fitting;
  tree.named[word - 1] &&= moved === tree.labels[word - 1];
  tree.labels[word - 1] = moved;
  tree.heads[word - 1] = head;
  tree.confidences[word - 1] = null;
  tree.confirmed[word - 1] = false;
}

/** A new root takes the old one under it. A head from below the word first rises to its place. */
function attach(tree: Draft, word: number, head: number): void {
  const { heads, labels } = tree;
  const oldHead = heads[word - 1];
  if (head === ROOT) {
    heads.forEach((other, index) => {
      if (other === ROOT && index + 1 !== word) move(tree, index + 1, word, UNLABELLED);
    });
  }
  if (head > ROOT && isUnder(heads, head, word)) {
    // In a broken tree the old place may itself lie below the word, or outside the sentence.
    const isSound = oldHead <= heads.length && !isUnder(heads, oldHead, word);
    const spare = heads.includes(ROOT) ? NO_HEAD : ROOT;
    move(tree, head, isSound ? oldHead : spare, labels[word - 1]);
    move(tree, word, head, UNLABELLED);
  } else if (head !== oldHead) {
    move(tree, word, head, oldHead === ROOT ? UNLABELLED : labels[word - 1]);
  }
  tree.confirmed[word - 1] = head !== NO_HEAD;
}

function checkedCell(field: string, text: string): string {
  const value = toCell(text);
  if (field !== 'lemma' && /\s/.test(value)) {
    throw new UserError(`${quoted(value)} holds a space. Only a lemma may.`);
  }
  if (
    field === 'feats' &&
    value !== BLANK &&
    !value.split('|').every((item) => /^[^=]+=[^=]+$/.test(item))
  ) {
    throw new UserError('Write features as Name=Value, with | between them: Case=Nom|Number=Sing.');
  }
  return value;
}

/** The tree after an edit. No edit makes a cycle or a second root. */
export function applyEdit(sentence: Sentence, base: LayerTree | undefined, edit: TreeEdit): Draft {
  const tree = draftOf(sentence, base);
  if (edit.kind === 'accept') {
    const problem = treeProblem(tree.heads);
    if (problem) throw new UserError(`Repair this tree before you accept it: ${problem}.`);
    return { ...tree, confirmed: tree.heads.map((head) => head !== NO_HEAD) };
  }
  const index = edit.word - 1;
  if (Math.max(edit.word, edit.kind === 'attach' ? edit.head : 0) > sentence.words.length) {
    throw new UserError('This sentence has no such word. Its words may have changed.');
  }
  if (edit.kind === 'field') {
    const value = checkedCell(edit.field, edit.value);
    // JSON drops the undefined, so a value that is typed back leaves no override.
    tree.overrides[index][edit.field] =
      value === sentence.words[index][edit.field] ? undefined : value;
    return JSON.parse(JSON.stringify(tree));
  }
  if (edit.kind === 'attach') {
    if (edit.head === edit.word) throw new UserError('A word cannot be its own head.');
    attach(tree, edit.word, edit.head);
  } else if (tree.heads[index] === NO_HEAD) {
    throw new UserError('This word has no arc yet. Give it a head first.');
  } else {
    tree.confirmed[index] = edit.kind === 'label' || edit.confirmed;
  }
  if (edit.kind !== 'confirm' && edit.label !== undefined) {
    tree.labels[index] = checkedCell('label', edit.label);
    tree.named[index] = true;
  }
  return tree;
}

/** For the undo button, as in "Undo: attach “the” to “cat”". */
export function describeEdit({ words }: Sentence, edit: TreeEdit): string {
  if (edit.kind === 'accept') return 'accept the tree';
  const form = (word: number) => quoted(words[word - 1].form);
  const subject = form(edit.word);
  if (edit.kind === 'label') return `label the arc of ${subject}`;
  if (edit.kind === 'field') return `change the ${edit.field} of ${subject}`;
  if (edit.kind === 'confirm') return `${edit.confirmed ? 'fix' : 'free'} the arc of ${subject}`;
  if (edit.head === NO_HEAD) return `detach ${subject}`;
  return edit.head === ROOT
    ? `make ${subject} the root`
    : `attach ${subject} to ${form(edit.head)}`;
}

/** The words whose enhanced dependencies (DEPS) were written for an arc that has been corrected. */
export function outdatedDeps({ words }: Sentence, { heads, labels }: LayerTree): number[] {
  return words.flatMap(({ head, deprel, deps }, index) =>
    deps !== BLANK && (head !== heads[index] || deprel !== labels?.[index]) ? [index + 1] : [],
  );
}
