// What of a corrected tree is the user's own, as opposed to a model's or gold's.
import { treeOf, UNLABELLED, withCorrection, type LayerTree } from './dependency-tree.ts';
import { BLANK, NO_HEAD, type Sentence } from './sentence.ts';

/** The sentence with the user's tags, the arcs that they set or accepted, and their labels. */
export function withUserWork(sentence: Sentence, tree: LayerTree): Sentence {
  const { heads, labels, confirmed, named, overrides } = tree;
  return withCorrection(sentence, {
    heads: heads.map((head, index) => (confirmed?.[index] ? head : NO_HEAD)),
    labels: labels?.map((label, index) => (confirmed?.[index] && named?.[index] ? label : BLANK)),
    overrides,
  });
}

/** Those that hold arcs. The same words with the same arcs count once. */
export function distinctTrees<Item extends { sentence: Sentence }>(items: Item[]): Item[] {
  const keyOf = ({ sentence }: Item) =>
    JSON.stringify(sentence.words.map(({ form, head, deprel }) => [form, head, deprel]));
  const withArcs = items.filter(({ sentence }) => treeOf(sentence));
  return [...new Map(withArcs.map((item) => [keyOf(item), item])).values()];
}

/** Equal for trees in which the user has decided the same. */
export function userWorkKey(tree: LayerTree | undefined): string {
  return JSON.stringify(
    tree?.heads.map((head, index) => [
      tree.confirmed?.[index] ? head : NO_HEAD,
      tree.named?.[index] ? tree.labels?.[index] : BLANK,
      tree.overrides?.[index] ?? {},
    ]) ?? null,
  );
}

/** The user's work, with a newer parse in its gaps. A parse that contradicts it is not used. */
export function overParse(corrected: LayerTree, parsed: LayerTree | undefined): LayerTree {
  const isFixed = (index: number) => corrected.confirmed?.[index] === true;
  const agrees = (head: number, index: number) => !isFixed(index) || head === parsed?.heads[index];
  if (parsed?.heads.length !== corrected.heads.length || !corrected.heads.every(agrees)) {
    return corrected;
  }
  const keepsLabel = (index: number) =>
    parsed.heads[index] === corrected.heads[index] &&
    (corrected.named?.[index] || (isFixed(index) && corrected.labels?.[index] !== UNLABELLED));
  return {
    ...corrected,
    heads: parsed.heads,
    labels: parsed.heads.map(
      (_, index) => (keepsLabel(index) ? corrected : parsed).labels?.[index] ?? UNLABELLED,
    ),
    named: parsed.heads.map((_, index) => Boolean(keepsLabel(index) && corrected.named?.[index])),
    confidences: parsed.confidences,
  };
}
