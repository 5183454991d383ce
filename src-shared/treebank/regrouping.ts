// Carries trees over to a text whose words have been split, joined or dealt into other sentences.
import type { LayerTree } from './dependency-tree.ts';
import { BLANK, NO_HEAD, ROOT } from './sentence.ts';

/** For each word of a new sentence, the old positions that it stands for. A new word has none. */
export type Sources = number[][];

const FILLERS = {
  heads: NO_HEAD,
  labels: BLANK,
  confidences: null,
  confirmed: false,
  named: false,
  overrides: {},
};
const ARRAYS = Object.keys(FILLERS) as (keyof typeof FILLERS)[];

/** The trees of consecutive sentences as one list of arcs, which may have several roots. */
export function concatenateTrees(trees: (LayerTree | undefined)[], lengths: number[]): LayerTree {
  const whole: Record<string, unknown[]> = { heads: [] };
  for (const name of ARRAYS.filter((each) => trees.some((tree) => tree?.[each]))) {
    whole[name] = lengths.flatMap((length, index) =>
      Array.from({ length }, (_, word): unknown => trees[index]?.[name]?.[word] ?? FILLERS[name]),
    );
  }
  let offset = 0;
  whole.heads = lengths.flatMap((length, index) => {
    const heads = Array.from({ length }, (_, word) => trees[index]?.heads[word] ?? NO_HEAD);
    const shifted = heads.map((head) =>
      head > length ? NO_HEAD : head > ROOT ? head + offset : head,
    );
    offset += length;
    return shifted;
  });
  return whole as unknown as LayerTree;
}

function ancestorsOf(heads: number[], word: number): Set<number> {
  const ancestors = new Set<number>();
  for (
    let above = heads[word - 1];
    above > ROOT && !ancestors.has(above);
    above = heads[above - 1]
  ) {
    ancestors.add(above);
  }
  return ancestors;
}

/** Of words that become one, that whose arc stays: the higher one, or else the user's. */
export function leadingWord({ heads, confirmed }: LayerTree, words: number[]): number | undefined {
  const tops = words.filter((word) => !words.some((other) => ancestorsOf(heads, word).has(other)));
  const rank = (word: number) => (confirmed?.[word - 1] ? 0 : heads[word - 1] === NO_HEAD ? 2 : 1);
  return tops.sort((a, b) => rank(a) - rank(b))[0] ?? words.at(0);
}

/** Arcs whose two ends are still two words of this sentence stay. Other words are left open. */
export function regroupTree(tree: LayerTree, sources: Sources): LayerTree {
  const positions = new Map(
    sources.flatMap((words, index) => words.map((word) => [word, index + 1])),
  );
  const leaders = sources.map((words) => leadingWord(tree, words));
  const heads = leaders.map((leader, index) => {
    const old = leader ? tree.heads[leader - 1] : NO_HEAD;
    const head = old > ROOT ? (positions.get(old) ?? NO_HEAD) : old;
    return head === index + 1 ? NO_HEAD : head;
  });
  // Of two joined sentences, the first keeps its root.
  const rootsBefore = tree.heads.filter((head) => head === ROOT).length;
  for (let last; rootsBefore > 1 && (last = heads.lastIndexOf(ROOT)) > heads.indexOf(ROOT);)
    heads[last] = NO_HEAD;

  const kept = <Value>(values: Value[] | undefined, filler: Value) =>
    values &&
    leaders.map((leader, index) =>
      leader && heads[index] !== NO_HEAD ? values[leader - 1] : filler,
    );
  const { overrides } = tree;
  const result: LayerTree = {
    heads,
    labels: kept(tree.labels, BLANK),
    confidences: kept(tree.confidences, null),
    confirmed: kept(tree.confirmed, false),
    named: kept(tree.named, false),
    overrides:
      overrides &&
      sources.map((words, index) =>
        Object.assign({}, ...[...words, leaders[index] ?? 0].map((word) => overrides[word - 1])),
      ),
  };

  // A piece that was cut off by one arc is a whole tree under that arc's word.
  const open = heads.indexOf(NO_HEAD);
  const wasAttached = tree.heads[(leaders[open] ?? 0) - 1] > ROOT;
  if (!heads.includes(ROOT) && open === heads.lastIndexOf(NO_HEAD) && wasAttached) {
    heads[open] = ROOT;
    if (result.labels) result.labels[open] = 'root';
  }
  return result;
}

/** The old positions of the words whose confirmed arc has no place in the new trees. */
export function lostConfirmedArcs(tree: LayerTree, sentences: Sources[]): number[] {
  const kept = sentences.flatMap((sources) => {
    const { confirmed } = regroupTree(tree, sources);
    return sources.map((words, index) => confirmed?.[index] && leadingWord(tree, words));
  });
  return (tree.confirmed ?? []).flatMap((isConfirmed, index) =>
    isConfirmed && !kept.includes(index + 1) ? [index + 1] : [],
  );
}
