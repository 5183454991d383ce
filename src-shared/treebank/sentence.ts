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
