import {
  TOP,
  treeOfSpans,
  UNLABELLED_PHRASE,
  type BracketTree,
} from '../../../src-shared/treebank/bracket-tree.ts';
import type { Fallbacks, TaggedWord } from '../model.ts';
import { piecesOf } from '../pieces.ts';
import { annotate } from './annotation.ts';
import { analysisOfParse, type Analysis } from './constituents.ts';
import type { Lexicon } from './lexicon.ts';
import { countRules, TreebankGrammar, type RuleCounts } from './treebank-grammar.ts';

/** A longer sentence is parsed in pieces. */
export const LONGEST_PIECE = 80;

const FATES = {
  loose: 'had no parse, and fell back on a looser grammar',
  flat: 'had no parse even in a looser grammar, and fell back on a flat tree',
  long: `had over ${LONGEST_PIECE} words, and fell back on parsing in pieces`,
  untagged: 'had tags that the treebank lacks, so the grammar chose its own',
};

/** Undefined if the grammar has no parse. */
export type Analyser = (words: TaggedWord[]) => Analysis | undefined;

/** A grammar that remembers no context, and so parses nearly anything. */
export function countLooseRules(trees: BracketTree[], sentences: TaggedWord[][]): RuleCounts {
  const { categories, roots } = annotate(trees, sentences, { ancestors: 0, siblings: 0 });
  return countRules(categories, roots);
}

const marksOf = ({ form }: TaggedWord) => (/^\p{P}+$/u.test(form) ? form : '');

/** Gives every sentence a tree, and counts those for which `analyse` alone was not enough. */
export function robustParser(analyse: Analyser, lexicon: Lexicon, loose: RuleCounts) {
  let tally: Fallbacks = {};
  let looseGrammar: TreebankGrammar | undefined;

  function analyseSomehow(words: TaggedWord[], troubles: Set<keyof typeof FATES>): Analysis {
    const analysis = analyse(words);
    if (analysis) return analysis;
    looseGrammar ??= new TreebankGrammar(loose, lexicon.terminals === 'words' ? 'words' : 'tags');
    const parse = looseGrammar.likeliest(words);
    troubles.add(parse.length > 0 ? 'loose' : 'flat');
    if (parse.length > 0) return analysisOfParse(loose, parse);
    return { spans: [{ label: UNLABELLED_PHRASE, start: 0, end: words.length }], tags: [] };
  }

  function parseOne(words: TaggedWord[]): BracketTree {
    const troubles = new Set<keyof typeof FATES>();
    if (words.length > LONGEST_PIECE) troubles.add('long');
    if (lexicon.terminals !== 'words' && !words.every((word) => lexicon.trusts(word))) {
      troubles.add('untagged');
    }
    const spans = [{ label: TOP, start: 0, end: words.length }];
    const tags: string[] = [];
    for (const piece of piecesOf(words, LONGEST_PIECE, marksOf)) {
      const analysis = analyseSomehow(piece, troubles);
      for (const { label, start, end } of analysis.spans) {
        spans.push({ label, start: tags.length + start, end: tags.length + end });
      }
      tags.push(...piece.map(({ tag }, index) => analysis.tags[index] ?? tag));
    }
    for (const trouble of troubles) tally[FATES[trouble]] = (tally[FATES[trouble]] ?? 0) + 1;
    return treeOfSpans(spans, tags);
  }

  function takeFallbacks(): Fallbacks {
    const taken = tally;
    tally = {};
    return taken;
  }

  return { parse: (sentences: TaggedWord[][]) => sentences.map(parseOne), takeFallbacks };
}
