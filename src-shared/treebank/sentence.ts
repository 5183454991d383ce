/** An empty cell, as CoNLL-U writes it. */
export const BLANK = '_';
export const ROOT = 0;
export const NO_HEAD = -1;

/** A syntactic word. Its cells are kept as they came. */
export interface Word {
  form: string;
  lemma: string;
  upos: string;
  xpos: string;
  feats: string;
  /** The head's position from 1, ROOT or NO_HEAD. */
  head: number;
  deprel: string;
  deps: string;
  misc: string;
}

/** A multiword range or an empty node: a line of the file that is no node of the basic tree. */
export interface SideLine {
  /** How many words stand before the line. */
  wordsBefore: number;
  /** All its cells, the id first. */
  cells: string[];
}

/** Every format is read into this shape, which is CoNLL-U's. */
export interface Sentence {
  /** Whole lines, each with its `#`. */
  comments: string[];
  words: Word[];
  sideLines: SideLine[];
  /** No score may count it: see `LayerTree.isTaught`. */
  isTaught?: true;
}

export function isEmptyNode(line: SideLine): boolean {
  return line.cells[0].includes('.');
}

/** The value of the comment `# key = value`. */
export function metadata(sentence: Sentence, key: string): string | undefined {
  for (const comment of sentence.comments) {
    const equals = comment.indexOf('=');
    if (equals > 0 && comment.slice(1, equals).trim() === key) {
      return comment.slice(equals + 1).trim();
    }
  }
  return undefined;
}

export function sentenceText(sentence: Sentence): string {
  return metadata(sentence, 'text') ?? sentence.words.map((word) => word.form).join(' ');
}

export type Sentences = AsyncIterable<Sentence> | Iterable<Sentence>;

export const emptySentence = (): Sentence => ({ comments: [], words: [], sideLines: [] });

/** Any text as a cell, which is never empty and holds no tab or line end. */
export function toCell(text = ''): string {
  return text.replace(/[\t\r\n]+/g, ' ').trim() || BLANK;
}

export function newWord(cells: Partial<Word> & { form: string }): Word {
  const { form, lemma = BLANK, upos = BLANK, xpos = BLANK, feats = BLANK } = cells;
  const { head = NO_HEAD, deprel = BLANK, deps = BLANK, misc = BLANK } = cells;
  return { form, lemma, upos, xpos, feats, head, deprel, deps, misc };
}

export function comment(key: string, value: string): string {
  return `# ${key} = ${toCell(value)}`;
}

/** MISC with `name=value` at its end, in place of any earlier value; without it for no value. */
export function withMisc(misc: string, name: string, value?: string): string {
  const items =
    misc === BLANK ? [] : misc.split('|').filter((item) => !item.startsWith(`${name}=`));
  if (value) items.push(`${name}=${toCell(value).replaceAll('\\', '\\\\').replaceAll('|', '\\p')}`);
  return items.join('|') || BLANK;
}

/** The value of an item of MISC, such as `Gloss`. */
export function miscValue(misc: string, name: string): string | undefined {
  const item = misc.split('|').find((each) => each.startsWith(`${name}=`));
  return item?.slice(name.length + 1).replace(/\\[\\p]/g, (pair) => (pair === '\\p' ? '|' : '\\'));
}
