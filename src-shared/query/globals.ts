import type { Columns } from '../treebank/columns.ts';
import { isUnder } from '../treebank/dependency-tree.ts';
import { emptySentence, metadata, NO_HEAD, ROOT } from '../treebank/sentence.ts';
import type { Global } from './request.ts';

const isCyclic = (heads: Int32Array) =>
  heads.some((head, index) => head > ROOT && isUnder(heads, head, index + 1));

/** The arc from the anchor to the root counts, so no arc may pass over the root either. */
function isProjective(heads: Int32Array): boolean {
  return heads.every((head, index) => {
    const [from, to] = [Math.min(head, index + 1), Math.max(head, index + 1)];
    for (let word = from + 1; head !== NO_HEAD && word < Math.min(to, heads.length + 1); word++) {
      const other = heads[word - 1];
      if (other !== NO_HEAD && (other < from || other > to)) return false;
    }
    return true;
  });
}

const SHAPE_TESTS = {
  cyclic: isCyclic,
  forest: (heads: Int32Array) => !isCyclic(heads),
  tree: (heads: Int32Array) => heads.every((_, index) => isUnder(heads, index + 1, ROOT)),
  projective: isProjective,
};

/** A condition on a whole sentence, given by its position. */
export function globalTest(global: Global, columns: Columns): (sentence: number) => boolean {
  if (global.kind === 'metadata') {
    const { ids, strings } = columns('comments');
    return (sentence) => {
      const comments = strings[ids[sentence]].split('\n');
      return global.test(metadata({ ...emptySentence(), comments }, global.key)?.normalize());
    };
  }
  const [starts, heads] = [columns('start').ids, columns('head').ids];
  return (sentence) =>
    SHAPE_TESTS[global.shape](heads.subarray(starts[sentence], starts[sentence + 1])) ===
    global.wanted;
}
