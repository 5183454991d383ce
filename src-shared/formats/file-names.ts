import { SPLITS, type Split } from '../treebank/splits.ts';

const baseName = (path: string) => path.split(/[\\/]/).at(-1) ?? '';

export const stemOf = (path: string): string => baseName(path).replace(/(\.[a-z]+)?(\.gz)?$/i, '');

/** The split that a file's name shows, as in `en_ewt-ud-train.conllu`. */
export function splitNamedBy(path: string): Split | null {
  const words = stemOf(path)
    .toLowerCase()
    .split(/[^a-z]+/);
  return (
    SPLITS.find(
      (split) => words.findLast((word) => SPLITS.some((each) => each === word)) === split,
    ) ?? null
  );
}

export function corpusNameFor(paths: string[], folder?: string): string {
  const stem = stemOf(paths[0]);
  const shared =
    paths.length > 1 ? stem.replace(/[-_.]?(ud[-_.])?(train|dev|test)([-_.]\w)?$/i, '') : stem;
  return shared || folder || 'corpus';
}

const TREEBANK_FILE = /\.(conllu|mrg|ptb)(\.gz)?$/i;
const CORPUS_FILE =
  /\.(conll(up|\w)?|cupt|mrg|ptb|penn|trees?|brackets|flextext|eaf|tbt|sfm|sht|jsonl|[ct]sv|pos|tagged|txt)(\.gz)?$/i;
const PAPERWORK = /^(\.|readme|licen[cs]e|contributing|changelog)/i;

/** Train, dev and test in that order, and otherwise by name. */
export function inCorpusOrder(first: string, second: string): number {
  const rank = (name: string) => SPLITS.findIndex((split) => split === splitNamedBy(name));
  return rank(first) - rank(second) || first.localeCompare(second, 'en', { numeric: true });
}

/** Which files of a folder make its corpus, in order: of a UD treebank, train, dev and test. */
export function corpusFilesAmong(names: string[]): string[] {
  const candidates = names.filter((name) => CORPUS_FILE.test(name) && !PAPERWORK.test(name));
  const treebank = candidates.filter((name) => TREEBANK_FILE.test(name));
  return (treebank.length > 0 ? treebank : candidates).sort(inCorpusOrder);
}
