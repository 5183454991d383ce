// Splitting and joining words and sentences. The characters of the text never change.
import { z } from 'zod';
import { UserError } from '../errors.ts';
import { MAX_SENTENCE_WORDS } from '../limits.ts';
import { counted, quoted } from '../wording.ts';
import { treeOf } from './dependency-tree.ts';
import { concatenateTrees, leadingWord, regroupTree, type Sources } from './regrouping.ts';
import {
  BLANK,
  comment,
  isEmptyNode,
  metadata,
  miscValue,
  newWord,
  withMisc,
  type Sentence,
  type SideLine,
  type Word,
} from './sentence.ts';
import { multiwordTokens } from './surface.ts';

const word = z.int().positive();

export const textEdit = z.discriminatedUnion('kind', [
  /** The part at index `main` keeps the word's arcs, tags and features. */
  z.object({
    kind: z.literal('splitWord'),
    word,
    parts: z.array(z.string().regex(/^\S{1,1000}$/)).min(2),
    main: z.int().min(0),
  }),
  /** Joins it with the next word. */
  z.object({ kind: z.literal('joinWords'), word }),
  /** The word starts the second sentence. */
  z.object({ kind: z.literal('splitSentence'), word }),
  z.object({ kind: z.literal('joinSentences') }),
]);
export type TextEdit = z.infer<typeof textEdit>;

export interface EditedSentence {
  sentence: Sentence;
  /** Positions count on through the old sentences. */
  sources: Sources;
}

/** A word of the new text, and the multiword token that it is in. */
interface Slot {
  word: Word;
  sources: number[];
  token?: Token;
  /** The empty nodes after it. */
  empty: EmptyNode[];
}

interface Token {
  form: string;
  misc: string;
  /** The line of its range, if the file had one. */
  cells?: string[];
}

interface EmptyNode {
  key: string;
  cells: string[];
}

const hasSpaceAfter = ({ misc }: { misc: string }) => miscValue(misc, 'SpaceAfter') !== 'No';
const spaced = (misc: string, hasSpace: boolean) =>
  withMisc(misc, 'SpaceAfter', hasSpace ? undefined : 'No');

/** All words of the sentences in one row. In DEPS, ids become keys that are unique in that row. */
function toSlots(sentences: Sentence[]): { slots: Slot[]; leading: EmptyNode[] } {
  const slots: Slot[] = [];
  const leading: EmptyNode[] = [];
  for (const sentence of sentences) {
    const offset = slots.length;
    const keyOf = (id: string) =>
      id.includes('.') ? `${id}@${offset}` : id === '0' ? id : String(Number(id) + offset);
    const rekey = (deps: string) => deps.replace(/(?<=^|\|)[\d.]+(?=:)/g, keyOf);
    const tokens = multiwordTokens(sentence).map((token) => ({
      ...token,
      cells: sentence.sideLines.find(({ cells }) => cells[0] === `${token.first}-${token.last}`)
        ?.cells,
    }));
    sentence.words.forEach((each, index) => {
      const token = tokens.find(({ first, last }) => first <= index + 1 && index < last);
      slots.push({
        word: { ...each, deps: rekey(each.deps) },
        sources: [offset + index + 1],
        token,
        empty: [],
      });
    });
    for (const { wordsBefore, cells } of sentence.sideLines.filter(isEmptyNode)) {
      (slots[offset + wordsBefore - 1]?.empty ?? leading).push({
        key: keyOf(cells[0]),
        cells: cells.with(8, rekey(cells[8])),
      });
    }
  }
  return { slots, leading };
}

function toSentence(slots: Slot[], leading: EmptyNode[], comments: string[]): Sentence {
  const emptyRows = [leading, ...slots.map(({ empty }) => empty)];
  const ids = new Map([['0', '0']]);
  slots.forEach(({ sources }, index) =>
    sources.forEach((old) => ids.set(String(old), String(index + 1))),
  );
  emptyRows.forEach((row, before) =>
    row.forEach(({ key }, index) => ids.set(key, `${before}.${index + 1}`)),
  );
  const renumber = (deps: string, own: string) => {
    const arcs = deps.split('|').flatMap((arc) => {
      const [, key, label] = /^([\d.@]+)(:.*)$/.exec(arc) ?? [];
      return !key ? [arc] : ids.has(key) && ids.get(key) !== own ? [ids.get(key) + label] : [];
    });
    return [...new Set(arcs)].join('|') || BLANK;
  };
  const sideLines = emptyRows.flatMap((row, wordsBefore): SideLine[] => {
    const lines = row.map(({ key, cells }) =>
      cells.with(0, ids.get(key) as string).with(8, renumber(cells[8], ids.get(key) as string)),
    );
    const token = slots[wordsBefore]?.token;
    if (token && token !== slots[wordsBefore - 1]?.token) {
      const range = `${wordsBefore + 1}-${slots.findLastIndex((slot) => slot.token === token) + 1}`;
      lines.push(
        token.cells?.with(0, range) ?? [
          range,
          token.form,
          ...Array<string>(7).fill(BLANK),
          token.misc,
        ],
      );
    }
    return lines.map((cells) => ({ wordsBefore, cells }));
  });
  const words = slots.map((slot, index) => ({
    ...slot.word,
    deps: renumber(slot.word.deps, String(index + 1)),
  }));
  return { comments, words, sideLines };
}

function textOf(slots: Slot[]): string {
  const tokens = new Set(slots.map((slot) => slot.token ?? slot.word));
  return [...tokens]
    .map((token) => token.form + (hasSpaceAfter(token) ? ' ' : ''))
    .join('')
    .trim();
}

function splitWord(slot: Slot, parts: string[], main: number): Slot[] {
  const { form, misc } = slot.word;
  if (main >= parts.length) throw new UserError('Choose the part that keeps the arcs.');
  // Parts that spell the word are tokens of their own. Others, as "de le" for "du", make it a multiword token.
  let rest = form;
  const spaces = parts.map((part) => {
    rest = rest.startsWith(part) ? rest.slice(part.length) : '\t';
    const hasSpace = rest.startsWith(' ');
    rest = rest.replace(/^ +/, '');
    return hasSpace;
  });
  const token =
    slot.token ??
    (rest === '' ? undefined : { form, misc: spaced(BLANK, hasSpaceAfter(slot.word)) });
  return parts.map((part, index) => {
    const isLast = index === parts.length - 1;
    const hasSpace = Boolean(token) || (isLast ? hasSpaceAfter(slot.word) : spaces[index]);
    const kept =
      index === main
        ? { ...slot.word, misc: spaced(misc, hasSpace) }
        : { misc: spaced(BLANK, hasSpace) };
    return {
      word: newWord({ ...kept, form: part }),
      sources: index === main ? slot.sources : [],
      token,
      empty: isLast ? slot.empty : [],
    };
  });
}

function joinWords(slots: Slot[], index: number, leader: Slot): Slot {
  const [first, second] = slots.slice(index, index + 2);
  const { token } = first;
  if (token !== second.token) {
    throw new UserError(
      `Join the words of ${quoted((token ?? second.token)?.form ?? '')} with each other first.`,
    );
  }
  const isWholeToken = token && slots.filter((slot) => slot.token === token).length === 2;
  const gap = !token && hasSpaceAfter(first.word) ? ' ' : '';
  const form = isWholeToken ? token.form : first.word.form + gap + second.word.form;
  const gloss = [first, second]
    .flatMap((slot) => miscValue(slot.word.misc, 'Gloss') ?? [])
    .join('-')
    .replaceAll('--', '-');
  const misc = spaced(
    withMisc(leader.word.misc, 'Gloss', gloss),
    hasSpaceAfter(isWholeToken ? token : second.word),
  );
  return {
    word: { ...leader.word, form, misc },
    sources: [...first.sources, ...second.sources],
    token: isWholeToken ? undefined : token,
    empty: [...first.empty, ...second.empty],
  };
}

const keyOf = (line: string) => /^#\s*([^=]*?)\s*=/.exec(line)?.[1];

function withComment(comments: string[], key: string, value: string): string[] {
  return comments.map((line) => (keyOf(line) === key ? comment(key, value) : line));
}

/** Translations run on, the end time is the second's, and whatever else it adds is kept. */
function joinedComments(first: Sentence, second: Sentence): string[] {
  let comments = first.comments;
  for (const line of second.comments) {
    const key = keyOf(line) ?? '';
    const [ours, theirs] = [metadata(first, key), metadata(second, key) ?? ''];
    if (ours === undefined) comments = comments.includes(line) ? comments : [...comments, line];
    else if (/^(translation|transcription|text_)/.test(key))
      comments = withComment(comments, key, `${ours} ${theirs}`);
    else if (key === 'end_ms') comments = withComment(comments, key, theirs);
    else if (ours !== theirs && key !== 'text' && key !== 'start_ms')
      comments = [...comments, comment(`joined_${key}`, theirs)];
  }
  return comments;
}

/** `sentences` are the edited one and, to join them, the next. */
export function applyTextEdit(sentences: Sentence[], edit: TextEdit): EditedSentence[] {
  const [first, second] = sentences;
  const { slots, leading } = toSlots(sentences);
  const tree = concatenateTrees(
    sentences.map(treeOf),
    sentences.map(({ words }) => words.length),
  );
  const index = 'word' in edit ? edit.word - 1 : 0;
  if (index + Number(edit.kind === 'joinWords') >= slots.length)
    throw new UserError('This sentence has no such word.');

  const build = (row: Slot[], comments: string[], empty = leading): EditedSentence => {
    if (row.length > MAX_SENTENCE_WORDS)
      throw new UserError(`A sentence may have at most ${counted(MAX_SENTENCE_WORDS, 'word')}.`);
    const sources = row.map((slot) => slot.sources);
    const { heads, labels } = regroupTree(tree, sources);
    const attached = row.map((slot, place) => ({
      ...slot,
      word: { ...slot.word, head: heads[place], deprel: labels?.[place] ?? slot.word.deprel },
    }));
    return { sentence: toSentence(attached, empty, comments), sources };
  };

  if (edit.kind === 'splitWord')
    return [
      build(
        slots.toSpliced(index, 1, ...splitWord(slots[index], edit.parts, edit.main)),
        first.comments,
      ),
    ];
  if (edit.kind === 'joinWords') {
    const leader = slots[(leadingWord(tree, [index + 1, index + 2]) as number) - 1];
    return [build(slots.toSpliced(index, 2, joinWords(slots, index, leader)), first.comments)];
  }
  if (edit.kind === 'joinSentences')
    return [build(slots, withComment(joinedComments(first, second), 'text', textOf(slots)))];

  const { token } = slots[index];
  if (index === 0) throw new UserError('The sentence already starts at this word.');
  if (token && token === slots[index - 1].token)
    throw new UserError(`A sentence cannot end inside ${quoted(token.form)}.`);
  const id = metadata(first, 'sent_id');
  return [slots.slice(0, index), slots.slice(index)].map((row, half) => {
    const shared = first.comments.filter(
      (line) => half === 0 || /^(sent_id|text|speaker|(start|end)_ms)$/.test(keyOf(line) ?? ''),
    );
    const named = withComment(shared, 'sent_id', `${id}${'ab'[half]}`);
    return build(row, withComment(named, 'text', textOf(row)), half === 0 ? leading : []);
  });
}
