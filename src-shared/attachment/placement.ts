// Reads off a tree where it attaches a case's phrase.
import { bareLabel, spansOf, type BracketTree } from '../treebank/bracket-tree.ts';
import { treeProblem, type LayerTree } from '../treebank/dependency-tree.ts';
import { NO_HEAD } from '../treebank/sentence.ts';
import type { Place, Placement } from './cases.ts';

/**
 * Climbs from the object to the first word left of the preposition, so it makes no difference
 * whether the preposition or its noun heads the phrase.
 */
function amongArcs(heads: number[], place: Place): Placement | undefined {
  const [verb, , preposition, object] = place.heads;
  let word = object;
  while (word >= preposition) {
    // The phrase belongs to a later clause.
    if (word >= place.objectEnd && place.verbs.includes(word)) return 'other';
    if (heads[word] === NO_HEAD) return undefined;
    word = heads[word] - 1;
  }
  return word === verb ? 'V' : word >= place.nounStart ? 'N' : 'other';
}

/** The smallest phrase that joins the prepositional phrase to something on its left decides. */
function amongBrackets(tree: BracketTree, { heads, verbs }: Place): Placement {
  const [verb, , preposition, object] = heads;
  const around = spansOf(tree).filter(({ start, end }) => start <= preposition && end > object);
  const host = around.findLast(({ start }) => start < preposition);
  // "After" and "as" have one Penn tag, whether a noun phrase or a clause follows.
  const isClause = around.some(
    ({ start, label }) => start === preposition && bareLabel(label) === 'SBAR',
  );
  if (!host || isClause) return 'other';
  if (host.start > verb) return 'N';
  const isHigher =
    bareLabel(host.label) === 'NP' ||
    (bareLabel(host.label) === 'VP' && verbs.some((other) => other >= host.start && other < verb));
  return isHigher ? 'other' : 'V';
}

/** Undefined where the tree is missing, broken or unfinished. */
export function placementIn(tree: LayerTree | undefined, place?: Place): Placement | undefined {
  if (!place || tree?.heads.length !== place.forms.length) return undefined;
  if (tree.brackets) return amongBrackets(tree.brackets, place);
  return treeProblem(tree.heads) ? undefined : amongArcs(tree.heads, place);
}
