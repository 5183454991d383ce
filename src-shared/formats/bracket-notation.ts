import { LineError } from '../errors.ts';
import { MAX_NESTING, MAX_SENTENCE_LINES, MAX_SENTENCE_WORDS } from '../limits.ts';
import {
  hasWrapper,
  isPhrase,
  isPreterminal,
  TRACE_TAG,
  type BracketNode,
  type BracketTree,
} from '../treebank/bracket-tree.ts';
import { counted, quoted } from '../wording.ts';

/** A tree and its words. */
export interface Bracketed {
  tree: BracketTree;
  forms: string[];
}

const NO_BREAK_SPACE = '\u00A0';
const TOKEN = /[()]|[^() \t\r\n\f\v]+/g;

/** A round bracket or a space would end the word. */
export const escapedWord = (form: string): string =>
  form.replace(/[() ]/g, (mark) => ({ '(': '-LRB-', ')': '-RRB-' })[mark] ?? NO_BREAK_SPACE);

const unescapedWord = (text: string) =>
  text.replace(/-[LR]RB-|\u00A0/g, (mark) => ({ '-LRB-': '(', '-RRB-': ')' })[mark] ?? ' ');

interface OpenBracket {
  /** Undefined until the token after the bracket has been seen. */
  label?: string;
  children: BracketNode[];
}

/** Takes a text line by line, and hands each tree over as it closes. */
export class BracketScanner {
  readonly #open: OpenBracket[] = [];
  #forms: string[] = [];
  #brackets = 0;
  #firstLine = 0;

  get isInTree(): boolean {
    return this.#open.length > 0;
  }

  read(line: string, lineNumber: number): Bracketed[] {
    const trees: Bracketed[] = [];
    if (this.isInTree && this.#startsTree(line)) this.finish();
    for (const token of line.match(TOKEN) ?? []) {
      if (token === '(') this.#push(lineNumber);
      else if (token !== ')') this.#addText(token, lineNumber);
      else {
        const tree = this.#pop(lineNumber);
        if (tree) trees.push({ tree, forms: this.#forms });
      }
    }
    return trees;
  }

  finish(): void {
    if (!this.isInTree) return;
    const missing = counted(this.#open.length, 'closing bracket');
    throw new LineError(
      this.#firstLine,
      `the brackets of the tree that starts here are unbalanced: it lacks ${missing}.`,
    );
  }

  /** A wrapper at the margin, which would otherwise be swallowed by a tree that was left open. */
  #startsTree(line: string): boolean {
    const opening = /^\(([^()\s]*)\s*(\(|$)/.exec(line);
    if (!opening || opening[1] !== this.#open[0].label) return false;
    return hasWrapper({ label: opening[1], children: [] });
  }

  #refuse(limit: string): never {
    throw new LineError(
      this.#firstLine,
      `a tree may have at most ${limit}. If the one that starts here has fewer, its brackets are unbalanced.`,
    );
  }

  #push(lineNumber: number): void {
    const parent = this.#open.at(-1);
    if (parent) parent.label ??= '';
    else [this.#forms, this.#brackets, this.#firstLine] = [[], 0, lineNumber];
    if (this.#open.length === MAX_NESTING) this.#refuse(`${counted(MAX_NESTING, 'level')}`);
    if (++this.#brackets > MAX_SENTENCE_LINES) this.#refuse(counted(MAX_SENTENCE_LINES, 'bracket'));
    this.#open.push({ children: [] });
  }

  #addText(text: string, lineNumber: number): void {
    const parent = this.#open.at(-1);
    if (!parent) {
      throw new LineError(
        lineNumber,
        `${quoted(text)} stands outside every tree. Remove it, or mend the unbalanced brackets before it.`,
      );
    }
    if (parent.label === undefined) parent.label = text;
    else if (parent.label === TRACE_TAG && parent.children.length === 0) {
      parent.children.push({ label: '', trace: text });
    } else {
      if (this.#forms.length === MAX_SENTENCE_WORDS) {
        this.#refuse(counted(MAX_SENTENCE_WORDS, 'word'));
      }
      parent.children.push({ label: '', word: this.#forms.push(unescapedWord(text)) - 1 });
    }
  }

  #pop(lineNumber: number): BracketTree | undefined {
    const closed = this.#open.pop();
    if (!closed) {
      throw new LineError(lineNumber, 'the brackets are unbalanced: a ) closes nothing.');
    }
    const { label = '', children } = closed;
    const [first] = children;
    if (!first) {
      throw new LineError(
        lineNumber,
        `${quoted(`(${label})`)} holds no word. A bracket that is a word is written -LRB- or -RRB-.`,
      );
    }
    const parent = this.#open.at(-1);
    if (!parent && this.#forms.length === 0) {
      throw new LineError(this.#firstLine, 'this tree holds only traces. Remove it.');
    }
    if (!parent) return { label, children };
    const isTag = children.length === 1 && !isPhrase(first) && first.label === '';
    parent.children.push(isTag ? { ...first, label } : { label, children });
    return undefined;
  }
}

/** Every tree of a text. */
export function parseBrackets(text: string): Bracketed[] {
  const scanner = new BracketScanner();
  const trees = text.split('\n').flatMap((line, index) => scanner.read(line, index + 1));
  scanner.finish();
  return trees;
}

/** A tree on one line. */
export function formatBrackets(node: BracketNode, forms: readonly string[]): string {
  const inside = isPhrase(node)
    ? node.children.map((child) => formatBrackets(child, forms)).join(' ')
    : isPreterminal(node)
      ? escapedWord(forms[node.word])
      : node.trace;
  return node.label === '' && !isPhrase(node) ? inside : `(${escapedWord(node.label)} ${inside})`;
}
