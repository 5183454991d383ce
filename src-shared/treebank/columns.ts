// A corpus as flat arrays of integers, over which search and comparison run.
import { confidenceAt, withOverrides, type LayerTree } from './dependency-tree.ts';
import { punctuationMask } from './punctuation.ts';
import { BLANK, NO_HEAD, type Sentence } from './sentence.ts';
import { SPLITS, type Split } from './splits.ts';
import { joinsNext, multiwordTokens } from './surface.ts';
import { mappedTag, type TagMapping } from './tags.ts';

/** Numbers, or indices into `strings`, whose first is always BLANK. */
export interface Column {
  ids: Int32Array;
  strings: string[];
}

/**
 * One entry a word, in the order of the corpus. `tag` is the universal tag; `mark` is 1 for
 * punctuation and `joins` for a word with no space after it; on the first word of a multiword
 * token, `token` is its form and `tokenWords` its size.
 */
const WORD_COLUMNS = [
  ...(['form', 'lemma', 'upos', 'xpos', 'feats', 'misc'] as const),
  ...(['tag', 'mark', 'joins', 'token', 'tokenWords'] as const),
];
/** One entry a sentence. `start` is its first word's index, and has one more entry for the end. */
const SENTENCE_COLUMNS = ['start', 'split', 'comments'] as const;
/**
 * `state` and `brackets`, a tree as JSON, have one entry a sentence. `confidence` is in thousandths,
 * or NO_CONFIDENCE.
 */
export const TREE_COLUMNS = ['head', 'deprel', 'confidence', 'state', 'brackets'] as const;

export type TextColumnName = (typeof WORD_COLUMNS | typeof SENTENCE_COLUMNS)[number];
export type TreeColumnName = (typeof TREE_COLUMNS)[number];
export type ColumnName = TextColumnName | TreeColumnName;

/** A corpus as one layer sees it. */
export type Columns = (name: ColumnName) => Column;

export const TREE_STATES = { none: 0, sound: 1, broken: 2, stale: 3, taught: 4 };
export type TreeState = keyof typeof TREE_STATES;
export const NO_CONFIDENCE = -1;
export const FULL_CONFIDENCE = 1000;

export const splitId = (split: Split | null): number => (split ? SPLITS.indexOf(split) + 1 : 0);

class ColumnWriter {
  readonly column: Column;
  readonly #ids: Map<string, number>;

  /** Starts from a size, or from a copy of a column. */
  constructor(start: number | Column, filler = 0) {
    this.column =
      typeof start === 'number'
        ? { ids: new Int32Array(start).fill(filler), strings: [BLANK] }
        : { ids: start.ids.slice(), strings: [...start.strings] };
    this.#ids = new Map(this.column.strings.map((text, id) => [text, id]));
  }

  set(index: number, text: string): void {
    let id = text === BLANK ? 0 : this.#ids.get(text);
    if (id === undefined) this.#ids.set(text, (id = this.column.strings.push(text) - 1));
    this.column.ids[index] = id;
  }
}

function writersFor<Name extends string>(
  names: readonly Name[],
  start: (name: Name) => ColumnWriter,
) {
  return Object.fromEntries(names.map((name) => [name, start(name)])) as Record<Name, ColumnWriter>;
}

function finished<Name extends string>(writers: Record<Name, ColumnWriter>) {
  const entries = Object.entries<ColumnWriter>(writers).map(([name, { column }]) => [name, column]);
  return Object.fromEntries(entries) as Record<Name, Column>;
}

const CORRECTABLE = ['lemma', 'upos', 'xpos', 'feats', 'tag', 'mark'] as const;

function writeCorrectable(
  { lemma, upos, xpos, feats, tag, mark }: Record<(typeof CORRECTABLE)[number], ColumnWriter>,
  start: number,
  sentence: Sentence,
  mapping: TagMapping,
): void {
  const mask = punctuationMask(sentence, mapping);
  sentence.words.forEach((word, index) => {
    lemma.set(start + index, word.lemma);
    upos.set(start + index, word.upos);
    xpos.set(start + index, word.xpos);
    feats.set(start + index, word.feats);
    tag.set(start + index, mappedTag(word, mapping));
    mark.column.ids[start + index] = Number(mask[index]);
  });
}

export function textColumns(
  size: { sentences: number; words: number },
  sentences: Iterable<{ sentence: Sentence; split: Split | null }>,
  mapping: TagMapping,
): Record<TextColumnName, Column> {
  const writers = {
    ...writersFor(WORD_COLUMNS, () => new ColumnWriter(size.words)),
    ...writersFor(
      SENTENCE_COLUMNS,
      (name) => new ColumnWriter(size.sentences + Number(name === 'start')),
    ),
  };
  let [position, start] = [0, 0];
  for (const { sentence, split } of sentences) {
    writeCorrectable(writers, start, sentence, mapping);
    const joins = joinsNext(sentence);
    sentence.words.forEach(({ form, misc }, index) => {
      writers.form.set(start + index, form);
      writers.misc.set(start + index, misc);
      writers.joins.column.ids[start + index] = Number(joins[index]);
    });
    for (const { first, last, form } of multiwordTokens(sentence)) {
      writers.token.set(start + first - 1, form);
      writers.tokenWords.column.ids[start + first - 1] = last - first + 1;
    }
    writers.split.column.ids[position] = splitId(split);
    writers.comments.set(position, sentence.comments.join('\n'));
    writers.start.column.ids[++position] = start += sentence.words.length;
  }
  return finished(writers);
}

export interface PlacedTree {
  position: number;
  tree: LayerTree;
  state: TreeState;
}

/** A layer's trees. Corrections are written over a copy of their `base`. */
export function treeColumns(
  starts: Int32Array,
  trees: Iterable<PlacedTree>,
  base?: Columns,
): Record<TreeColumnName, Column> {
  const [sentences, words] = [starts.length - 1, starts[starts.length - 1]];
  const fillers = {
    head: NO_HEAD,
    deprel: 0,
    confidence: NO_CONFIDENCE,
    state: TREE_STATES.none,
    brackets: 0,
  };
  const writers = writersFor(
    TREE_COLUMNS,
    (name) =>
      new ColumnWriter(
        base?.(name) ?? (name === 'state' || name === 'brackets' ? sentences : words),
        fillers[name],
      ),
  );
  const { head, confidence, state } = finished(writers);
  for (const { position, tree, ...placed } of trees) {
    const start = starts[position];
    const length = starts[position + 1] - start;
    // Correcting a taught sentence further does not make it fit to be scored.
    const isTaught = tree.isTaught ?? state.ids[position] === TREE_STATES.taught;
    const own = isTaught && placed.state === 'sound' ? 'taught' : placed.state;
    state.ids[position] = TREE_STATES[tree.heads.length === length ? own : 'stale'];
    writers.brackets.set(position, tree.brackets ? JSON.stringify(tree.brackets) : BLANK);
    for (let index = 0; index < length; index++) {
      head.ids[start + index] = tree.heads[index] ?? NO_HEAD;
      writers.deprel.set(start + index, tree.labels?.[index] ?? BLANK);
      const probability = confidenceAt(tree, index);
      confidence.ids[start + index] =
        probability === null ? NO_CONFIDENCE : Math.round(probability * FULL_CONFIDENCE);
    }
  }
  return finished(writers);
}

/** Copies of the text's columns in which corrections override a word's fields. */
export function overriddenColumns(
  text: Columns,
  corrections: { position: number; sentence: Sentence; tree: LayerTree }[],
  mapping: TagMapping,
): Partial<Record<ColumnName, Column>> {
  if (corrections.length === 0) return {};
  const writers = writersFor(CORRECTABLE, (name) => new ColumnWriter(text(name)));
  for (const { position, sentence, tree } of corrections) {
    writeCorrectable(writers, text('start').ids[position], withOverrides(sentence, tree), mapping);
  }
  return finished(writers);
}
