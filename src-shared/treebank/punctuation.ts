import { subtreeSpans, type DependencyTree } from './dependency-tree.ts';
import { ROOT, type Sentence } from './sentence.ts';
import { mappedTag, UNIVERSAL_TAGS, type TagMapping } from './tags.ts';

const ONLY_PUNCTUATION = /^\p{P}+$/u;
const KNOWN_TAGS = new Set(UNIVERSAL_TAGS);

/** Which words are punctuation: by their tag or, without a universal one, by their characters. */
export function punctuationMask({ words }: Sentence, mapping: TagMapping): boolean[] {
  return words.map((word) => {
    const tag = mappedTag(word, mapping);
    return KNOWN_TAGS.has(tag) ? tag === 'PUNCT' : ONLY_PUNCTUATION.test(word.form);
  });
}

/** The positions, from 1, of the words that are not punctuation. */
export function contentPositions(mask: readonly boolean[]): number[] {
  const positions: number[] = [];
  for (let index = 0; index < mask.length; index++) if (!mask[index]) positions.push(index + 1);
  return positions;
}

/** The head of a word once punctuation is gone: a removed word hands its children to its head. */
export function contentHead(heads: readonly number[], mask: readonly boolean[], word: number) {
  let head = heads[word - 1];
  while (head > ROOT && mask[head - 1]) head = heads[head - 1];
  return head;
}

/**
 * Spreads a tree over the content words onto the whole sentence. A mark between two phrases hangs
 * on the dependent one and a mark at an edge on the root, so no arc comes to cross another.
 */
export function reattachPunctuation(
  content: DependencyTree,
  mask: readonly boolean[],
): Required<DependencyTree> {
  const positions = contentPositions(mask);
  const toSentence = (word: number) => (word === ROOT ? ROOT : positions[word - 1]);
  const root = positions[content.heads.indexOf(ROOT)] ?? 1;

  // hosts[k] takes the marks that follow k content words.
  const hosts = new Array<number>(positions.length + 1).fill(root);
  const { first, last } = subtreeSpans(content.heads);
  content.heads.forEach((head, index) => {
    if (head !== ROOT) hosts[head <= index ? first[index] - 1 : last[index]] = positions[index];
  });

  const tree: Required<DependencyTree> = { heads: [], labels: [], confidences: [] };
  let seen = 0;
  mask.forEach((isMark, index) => {
    const isRoot = index + 1 === root;
    tree.heads.push(isRoot ? ROOT : isMark ? hosts[seen] : toSentence(content.heads[seen]));
    tree.labels.push(isRoot ? 'root' : isMark ? 'punct' : (content.labels?.[seen] ?? 'dep'));
    tree.confidences.push(isMark ? null : (content.confidences?.[seen] ?? null));
    if (!isMark) seen++;
  });
  return tree;
}
