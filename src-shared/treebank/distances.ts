// Syntactic distances: a number for each gap between two words, from which a binary tree follows.
import {
  isPhrase,
  isPreterminal,
  UNLABELLED_PHRASE,
  type BracketNode,
  type BracketTree,
  type Distances,
  type Span,
} from './bracket-tree.ts';

/**
 * The phrases that come of splitting at the largest distance, again and again. `distances[k]` lies
 * between words k and k + 1. Of equal distances the middlemost goes first, which favours no side.
 */
export function spansOfDistances(distances: readonly number[]): Span[] {
  const spans: Span[] = [];
  function split(start: number, end: number): void {
    if (end - start < 2) return;
    spans.push({ label: UNLABELLED_PHRASE, start, end });
    const offCentre = (place: number) => Math.abs(2 * place - start - end);
    let best = start + 1;
    for (let place = best + 1; place < end; place++) {
      const gain = distances[place - 1] - distances[best - 1];
      if (gain > 0 || (gain === 0 && offCentre(place) < offCentre(best))) best = place;
    }
    split(start, best);
    split(best, end);
  }
  split(0, distances.length + 1);
  return spans;
}

/**
 * The decoder of Shen et al., which takes the distance before each word and makes (left (word right))
 * round the word with the largest. It misses some trees, and leans towards right branching.
 */
export function wordFirstSpans(before: readonly number[]): Span[] {
  const spans: Span[] = [];
  function split(start: number, end: number): void {
    if (end - start < 2) return;
    spans.push({ label: UNLABELLED_PHRASE, start, end });
    const word = before.indexOf(Math.max(...before.slice(start, end)), start);
    split(start, word);
    if (word > start && end - word > 1) spans.push({ label: UNLABELLED_PHRASE, start: word, end });
    split(word + 1, end);
  }
  split(0, before.length);
  return spans;
}

/**
 * The height of the lowest phrase over each word and the one before, as if the marks in `mask`,
 * traces and phrases of one child were not there. A binary tree can be rebuilt from them.
 */
export function impliedDistances(tree: BracketTree, mask: readonly boolean[]): Distances {
  const distances: Distances = [];
  function visit(node: BracketNode): { firstWord: number; height: number }[] {
    if (isPreterminal(node)) {
      distances.push(null);
      return mask[node.word] ? [] : [{ firstWord: node.word, height: 0 }];
    }
    const children = isPhrase(node) ? node.children.flatMap(visit) : [];
    if (children.length < 2) return children;
    const height = 1 + Math.max(...children.map((child) => child.height));
    for (const { firstWord } of children.slice(1)) distances[firstWord] = height;
    return [{ firstWord: children[0].firstWord, height }];
  }
  visit(tree);
  return distances;
}
