import { bestSpans } from '../../../src-shared/charts/spans.ts';
import type { BracketTree } from '../../../src-shared/treebank/bracket-tree.ts';
import { inducedLabel } from '../../../src-shared/treebank/layer-shape.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import type { Reader } from '../spans/reader.ts';
import type { BracketParser, Snapshot } from '../model.ts';
import { treeOfLeaves } from '../spans/span-parser.ts';
import { mapByLength } from '../training/batches.ts';
import { LONGEST } from './description.ts';
import type { Grammar } from './grammar.ts';
import { posteriorsOf } from './posteriors.ts';

/** Of a batch. More would only leave the cache. */
const MOST_SPANS = 2000;
const MOST_SENTENCES = 32;

export interface Analysis {
  tree: BracketTree;
  /** Empty for a lone word, which no grammar generates. */
  wordCategories: number[];
}

export interface InducedParser extends BracketParser {
  grammar: Grammar;
  reader: Reader;
  /** Sentences have at most `longest` words. */
  analyse(sentences: Token[][]): Analysis[];
}

/** A parse has the most expected correct spans, each under its likeliest category. */
export function parserOf(grammar: Grammar, reader: Reader, save: () => Snapshot): InducedParser {
  function analyseBatch(batch: Token[][]): Analysis[] {
    const { length } = batch[0];
    if (length === 1) {
      return batch.map((tokens) => ({ tree: treeOfLeaves([], tokens), wordCategories: [] }));
    }
    const fitting = Math.ceil((2 * MOST_SPANS) / (length * length));
    if (batch.length > fitting) return mapByLength(batch, fitting, analyseBatch);
    const read = batch.map((tokens) => reader.read(tokens));
    const [ids, clues] = [read.map(({ tokens }) => tokens), read.map(({ clues }) => clues)];
    return posteriorsOf(grammar, ids, clues).map((posterior, index) => ({
      tree: treeOfLeaves(bestSpans(posterior.spans, length), batch[index], (span) =>
        inducedLabel(posterior.phraseCategories[span]),
      ),
      wordCategories: posterior.wordCategories,
    }));
  }
  const analyse = (sentences: Token[][]) => mapByLength(sentences, MOST_SENTENCES, analyseBatch);
  return {
    ...{ grammar, reader, analyse, save, longest: LONGEST },
    parse: (sentences) => analyse(sentences).map(({ tree }) => tree),
  };
}
