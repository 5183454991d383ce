export interface Phrase {
  label: string;
  children: BracketNode[];
}

/** A word under its tag. The label is empty for a bare word, as in `(NP the dog)`. */
export interface Preterminal {
  label: string;
  /** The word's index, from 0. A tree holds each word once, in order. */
  word: number;
}

/** An empty element, such as `(-NONE- *T*-1)`. It is no word of the sentence. */
export interface Trace {
  label: string;
  trace: string;
}

export type BracketNode = Phrase | Preterminal | Trace;

/** For each word, its syntactic distance from the word before. Null for marks and the first word. */
export type Distances = (number | null)[];

export interface BracketTree extends Phrase {
  /** Only on a fresh parse, from a model that works by them. A layer keeps them beside the tree. */
  distances?: Distances;
}

/** The words from index `start` up to, but without, `end`. */
export interface Span {
  label: string;
  start: number;
  end: number;
}

export const TRACE_TAG = '-NONE-';
/** The label of a phrase that nobody has labelled. */
export const UNLABELLED_PHRASE = 'X';
export const TOP = 'TOP';

export const isPhrase = (node: BracketNode): node is Phrase => 'children' in node;
export const isPreterminal = (node: BracketNode): node is Preterminal => 'word' in node;

/** Treebanks wrap each tree in a node that is no constituent. */
export const hasWrapper = ({ label }: BracketTree): boolean =>
  ['', TOP, 'ROOT', 'VROOT', 'S1'].includes(label);

export function preterminalsOf(node: BracketNode, found: Preterminal[] = []): Preterminal[] {
  if (isPreterminal(node)) found.push(node);
  else if (isPhrase(node)) for (const child of node.children) preterminalsOf(child, found);
  return found;
}

/** Every phrase, parents first. One that holds only traces has `start === end`. */
export function spansOf(tree: BracketTree): Span[] {
  const spans: Span[] = [];
  let words = 0;
  function visit(node: BracketNode): void {
    if (isPreterminal(node)) words++;
    if (!isPhrase(node)) return;
    const span = { label: node.label, start: words, end: words };
    spans.push(span);
    for (const child of node.children) visit(child);
    span.end = words;
  }
  visit(tree);
  return spans;
}

export function crosses(first: Omit<Span, 'label'>, second: Omit<Span, 'label'>): boolean {
  const [left, right] = first.start < second.start ? [first, second] : [second, first];
  return left.start < right.start && right.start < left.end && left.end < right.end;
}

/** `NP-SBJ-1` and `NP=2` give `NP`. A name between hyphens, such as `-LRB-`, stays whole. */
export function bareLabel(label: string): string {
  const end = label.search(/[-=]/);
  return end > 0 ? label.slice(0, end) : label;
}

/** Without traces, the words that `mask` marks and the phrases left empty. Words are renumbered. */
export function pruned(tree: BracketTree, mask: readonly boolean[] = []): BracketTree {
  let word = 0;
  function kept(node: BracketNode): BracketNode[] {
    if (isPreterminal(node)) return mask[node.word] ? [] : [{ label: node.label, word: word++ }];
    const children = isPhrase(node) ? node.children.flatMap(kept) : [];
    return children.length > 0 ? [{ label: node.label, children }] : [];
  }
  return { label: tree.label, children: tree.children.flatMap(kept) };
}

/** Phrases lose their function tags and indices. The words' tags stay as they are. */
function withBareLabels({ label, children }: BracketTree): BracketTree {
  return {
    label: bareLabel(label),
    children: children.map((child) => (isPhrase(child) ? withBareLabels(child) : child)),
  };
}

/** What a grammar is learned from: no traces, function tags or indices, and TOP at the top. */
export function normalised(tree: BracketTree): BracketTree {
  const { children } = hasWrapper(tree) ? tree : { children: [tree] };
  return withBareLabels(pruned({ label: TOP, children }));
}

/**
 * The tree with these spans over words with these tags. Of equal spans the first is the parent.
 * A span that crosses an earlier-starting one is left out, and a missing top is added.
 */
export function treeOfSpans(spans: readonly Span[], tags: readonly string[]): BracketTree {
  const sorted = spans
    .filter(({ start, end }) => start < end)
    .sort((first, second) => first.start - second.start || second.end - first.end);
  let next = 0;
  function build({ label, start, end }: Span): Phrase {
    const children: BracketNode[] = [];
    for (let word = start; word < end;) {
      while (sorted[next]?.start === word && sorted[next].end > end) next++;
      const inner = sorted[next]?.start === word ? sorted[next++] : undefined;
      children.push(inner ? build(inner) : { label: tags[word], word });
      word = inner?.end ?? word + 1;
    }
    return { label, children };
  }
  const whole = { label: UNLABELLED_PHRASE, start: 0, end: tags.length };
  return build(sorted[0]?.start === 0 && sorted[0].end === whole.end ? sorted[next++] : whole);
}

/** Spreads a tree over the content words onto the whole sentence. Marks hang as high as they can. */
export function withPunctuation(
  content: BracketTree,
  mask: readonly boolean[],
  tags: readonly string[],
): BracketTree {
  const indices = mask.flatMap((isMark, index) => (isMark ? [] : [index]));
  const [top, ...inner] = spansOf(content);
  const spread = inner.map(({ label, start, end }) => ({
    label,
    start: indices[start],
    end: indices[end - 1] + 1,
  }));
  const tree = treeOfSpans([{ ...top, end: mask.length }, ...spread], tags);
  const { distances } = content;
  if (!distances) return tree;
  let word = 0;
  return { ...tree, distances: mask.map((isMark) => (isMark ? null : distances[word++])) };
}
