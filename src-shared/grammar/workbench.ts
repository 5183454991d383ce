import { posteriors } from '../charts/cky-posteriors.ts';
import { logAt, type Chart } from '../charts/cky.ts';
import {
  LONGEST_CHARTED,
  type ChartCell,
  type ChartParse,
  type ChartResult,
  type Likelihood,
} from '../contract/grammars.ts';
import { UserError } from '../errors.ts';
import { formatBrackets } from '../formats/bracket-notation.ts';
import { counted, quoted } from '../wording.ts';
import {
  asBracketed,
  isCorpus,
  probabilityOfTree,
  readFragments,
  type Fragment,
  type WordTree,
} from './fragments.ts';
import { readGrammar, ruleText, type WrittenRule } from './notation.ts';
import { usesOf, WordGrammar, type RuleTree } from './word-grammar.ts';

/** Time grows with the cube of the length. */
const LONGEST_SENTENCE = 300;
const MOST_CELL_ENTRIES = 8;
const SEARCHED_DERIVATIONS = 2000;
const SHOWN_DERIVATIONS = 12;
const MOST_QUOTED_PIECES = 6;

type Ranked = Omit<ChartParse, 'tree' | 'share'>;
type Rank = (words: string[], best: Chart, count: number, notes: string[]) => Ranked[];

const likelihood = (
  logProbability: number,
  probability = Math.exp(logProbability),
): Likelihood => ({
  // Rounding hides the last bits' noise: 5.2040625e-5, not 5.204062499999999e-5.
  probability: Number(probability.toPrecision(13)),
  logProbability,
});

const productOf = (uses: RuleTree<WrittenRule>[]) =>
  uses.reduce((product, { rule }) => product * rule.probability, 1);

function bracketsOf(structure: WordTree): string {
  const { tree, forms } = asBracketed(structure);
  return formatBrackets(tree, forms);
}

function rankByRules(grammar: WordGrammar): Rank {
  return (words, best, count) => {
    const treeOf = ({ rule, parts }: RuleTree<WrittenRule>): WordTree => ({
      label: rule.parent,
      probability: rule.probability,
      children: parts.map((part) => (typeof part === 'number' ? words[part] : treeOf(part))),
    });
    return grammar.parses(words, best, count).map(({ root, logProbability }) => ({
      ...likelihood(logProbability, productOf(usesOf(root))),
      structure: treeOf(root),
      rules: usesOf(root).map(({ rule, start, end }) => ({
        rule: ruleText(rule),
        probability: rule.probability,
        start,
        end,
      })),
    }));
  };
}

function composed({ rule, parts }: RuleTree<Fragment>): WordTree {
  const open = parts.filter((part) => typeof part !== 'number');
  let next = 0;
  const fill = ({ label, children }: WordTree): WordTree =>
    children.length === 0
      ? composed(open[next++])
      : { label, children: children.map((it) => (typeof it === 'string' ? it : fill(it))) };
  return fill(rule.tree);
}

/** A tree has many derivations. The likeliest find the trees, whose sums are then exact. */
function rankByFragments(grammar: WordGrammar<Fragment>, fragments: Fragment[]): Rank {
  return (words, best, count, notes) => {
    const found = grammar.parses(words, best, SEARCHED_DERIVATIONS);
    if (found.length === SEARCHED_DERIVATIONS) {
      const searched = counted(SEARCHED_DERIVATIONS, 'likeliest derivation');
      notes.push(`Only the trees of the ${searched} are listed. Their probabilities are exact.`);
    }
    const byTree = Map.groupBy(found, ({ root }) => bracketsOf(composed(root)));
    const parses = [...byTree.values()].map((own) => {
      const structure = composed(own[0].root);
      const derivations = own.slice(0, SHOWN_DERIVATIONS).map(({ root, logProbability }) => ({
        ...likelihood(logProbability),
        fragments: usesOf(root).map(({ rule: { tree, probability } }) => ({
          structure: tree,
          tree: bracketsOf(tree),
          probability,
        })),
      }));
      const sum = Math.max(
        Math.log(probabilityOfTree(structure, fragments)),
        own[0].logProbability,
      );
      return { ...likelihood(sum), structure, derivations, derivationCount: own.length };
    });
    return parses.sort((a, b) => b.logProbability - a.logProbability).slice(0, count);
  };
}

function symbolsIn({ pcfg, hidden }: WordGrammar, chart: Chart, start: number, end: number) {
  const cell = chart.cell(start, end);
  return [...cell.states]
    .map((symbol, place) => ({ symbol, log: logAt(cell, place) }))
    .filter(({ symbol }) => symbol < pcfg.names.length && !hidden.has(symbol))
    .sort((first, second) => second.log - first.log);
}

function cellsOf(grammar: WordGrammar, sums: Chart, best: Chart): ChartCell[] {
  const counts = new Map(posteriors(sums).map((it) => [`${it.symbol} ${it.start} ${it.end}`, it]));
  const cells: ChartCell[] = [];
  for (let end = 1; end <= sums.words.length; end++) {
    for (let start = 0; start < end; start++) {
      const all = symbolsIn(grammar, sums, start, end)
        .map((it) => ({ ...it, posterior: counts.get(`${it.symbol} ${start} ${end}`)?.count ?? 0 }))
        .sort((first, second) => second.posterior - first.posterior);
      const entries = all.slice(0, MOST_CELL_ENTRIES).map(({ symbol, log, posterior }) => ({
        symbol: grammar.pcfg.names[symbol],
        logSum: log,
        logBest: best.logOf(symbol, start, end),
        posterior,
      }));
      if (all.length > 0) cells.push({ start, end, entries, others: all.length - entries.length });
    }
  }
  return cells;
}

/** Names the longest phrases that the grammar does find, from left to right. */
export function whyNoParse(grammar: WordGrammar, chart: Chart, words: string[]): string {
  const { names, start: top } = grammar.pcfg;
  const pieces: string[] = [];
  for (let start = 0, end; start < words.length; start = end) {
    end = words.length;
    while (end > start + 1 && symbolsIn(grammar, chart, start, end).length === 0) end--;
    const found = symbolsIn(grammar, chart, start, end).at(0);
    const text = quoted(words.slice(start, end).join(' '));
    pieces.push(found ? `${text} (${names[found.symbol]})` : text);
  }
  const shown = pieces.slice(0, MOST_QUOTED_PIECES).join(', ');
  const more = pieces.length > MOST_QUOTED_PIECES ? ', …' : '';
  return `No rules make these words one ${names[top]}. The grammar gets as far as ${shown}${more}.`;
}

/** A grammar as the user wrote it, ready for sentences: a PCFG or, in brackets, a DOP corpus. */
export class GrammarWorkbench {
  readonly #grammar: WordGrammar;
  readonly #rank: Rank;
  readonly #about: Pick<ChartResult, 'kind' | 'ruleCount' | 'notes'>;

  constructor(text: string) {
    if (isCorpus(text)) {
      const { start, rules } = readFragments(text);
      const grammar = (this.#grammar = new WordGrammar(start, rules));
      this.#rank = rankByFragments(grammar, rules);
      this.#about = { kind: 'dop', ruleCount: rules.length, notes: [] };
    } else {
      const { start, rules, notes } = readGrammar(text);
      this.#grammar = new WordGrammar(start, rules);
      this.#rank = rankByRules(this.#grammar);
      this.#about = { kind: 'pcfg', ruleCount: rules.length, notes };
    }
  }

  parse(sentence: string, count: number): ChartResult {
    const grammar = this.#grammar;
    const typed = sentence.normalize('NFC').match(/\S+/g) ?? [];
    if (typed.length === 0) throw new UserError('The sentence has no words. Type some.');
    if (typed.length > LONGEST_SENTENCE) {
      throw new UserError(
        `The sentence has ${counted(typed.length, 'word')}, and a chart takes at most ${LONGEST_SENTENCE}. Shorten it.`,
      );
    }
    const words = typed.map((word) => grammar.spell(word));
    const respelled = typed.flatMap((word, at) =>
      word === words[at] ? [] : `${quoted(word)} is read as ${quoted(words[at])}.`,
    );
    const notes = [...this.#about.notes, ...new Set(respelled)];
    const [sums, best] = [grammar.chart(words, 'sum'), grammar.chart(words, 'best')];
    const hasParse = sums.logProbability > -Infinity;
    const ranked = this.#rank(words, best, count + 1, notes);
    return {
      words,
      total: hasParse ? likelihood(sums.logProbability) : null,
      noParse: hasParse ? undefined : whyNoParse(grammar, sums, words),
      parses: ranked.slice(0, count).map((parse) => ({
        tree: bracketsOf(parse.structure),
        ...parse,
        share: Math.min(1, Math.exp(parse.logProbability - sums.logProbability)),
      })),
      hasMoreParses: ranked.length > count,
      cells: words.length <= LONGEST_CHARTED ? cellsOf(grammar, sums, best) : null,
      ...this.#about,
      notes,
    };
  }
}
