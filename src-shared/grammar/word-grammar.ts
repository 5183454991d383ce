import { bestParses, type Derivation } from '../charts/cky-parses.ts';
import { Chart, type Cell } from '../charts/cky.ts';
import { UserError } from '../errors.ts';
import { quoted } from '../wording.ts';
import type { WrittenRule } from './notation.ts';
import { Pcfg, type Combination, type Reading, type Rule } from './pcfg.ts';

/** About 500 MB. */
const MOST_ENTRIES = 30_000_000;

/** A written rule in a parse. It has one part for each of its children: a word's index, or a use. */
export interface RuleTree<Source> {
  rule: Source;
  start: number;
  end: number;
  parts: (RuleTree<Source> | number)[];
}

/** A grammar as written, with its words. Its parses give back the very rules that it was made of. */
export class WordGrammar<Source extends WrittenRule = WrittenRule> {
  readonly pcfg: Pcfg;
  /** Symbols that stand for a word inside a longer rule. */
  readonly hidden = new Set<number>();
  readonly #sources: Source[] = [];
  readonly #readings = new Map<string, (Reading & { source?: Source })[]>();
  readonly #names: string[] = [];

  constructor(start: string, written: Source[]) {
    const symbols = new Map<string, number>();
    const read = (word: string, reading: Reading & { source?: Source }) => {
      if (!this.#readings.has(word)) this.#readings.set(word, []);
      this.#readings.get(word)?.push(reading);
    };
    const symbolOf = (text: string, isWord = false) => {
      const key = `${+isWord}${text}`;
      let symbol = symbols.get(key);
      if (symbol === undefined) {
        symbols.set(key, (symbol = this.#names.push(text) - 1));
        if (isWord) this.hidden.add(symbol);
        if (isWord) read(text, { symbol, probability: 1 });
      }
      return symbol;
    };
    const top = symbolOf(start);
    const rules: Rule[] = [];
    for (const source of written) {
      const { children, probability } = source;
      const parent = symbolOf(source.parent);
      if (children.length === 1 && children[0].isWord) {
        read(children[0].text, { symbol: parent, probability, source });
      } else if (probability > 0) {
        const symbols = children.map(({ text, isWord }) => symbolOf(text, isWord));
        rules.push({ parent, children: symbols, probability });
        this.#sources.push(source);
      }
    }
    this.pcfg = new Pcfg(this.#names, top, rules);
    // An endless cycle is a fault of the grammar, whatever the sentence.
    this.pcfg.unaryChains('sum');
  }

  /** The word itself if the grammar has it, or else those that differ from it in letter case. */
  spellings(word: string): string[] {
    if (this.#readings.has(word)) return [word];
    const lower = word.toLowerCase();
    return [...this.#readings.keys()].filter((known) => known.toLowerCase() === lower);
  }

  /** The word as the grammar spells it, which may differ in letter case if that leaves no doubt. */
  spell(word: string): string {
    const alike = this.spellings(word);
    if (alike.length === 1) return alike[0];
    const bare = word.replace(/^\p{P}+|\p{P}+$/gu, '');
    let remedy = 'Add a rule for it, or change the sentence.';
    if (alike.length > 1) remedy = `Write ${alike.map(quoted).join(' or ')}.`;
    else if (this.#readings.has(bare)) remedy = 'Remove its punctuation, or set it off by a space.';
    else if (this.#names.includes(word))
      remedy = 'It is a symbol there: words need quotation marks.';
    throw new UserError(`The grammar does not have the word ${quoted(word)}. ${remedy}`);
  }

  chart(words: string[], combination: Combination): Chart {
    let entries = 0;
    const watch = ({ states }: Cell) => {
      if ((entries += states.length) <= MOST_ENTRIES) return;
      throw new UserError('The chart of this sentence is too large for this grammar. Shorten it.');
    };
    const readings = words.map((word) => this.#readings.get(word) ?? []);
    return new Chart(this.pcfg, readings, combination, { onCell: watch });
  }

  /** The likeliest parses, in order, from a chart of best probabilities. */
  parses(words: string[], chart: Chart, count: number) {
    const partOf = (node: Derivation): RuleTree<Source> | number => {
      const { rule, reading = 0, start, end, children } = node;
      if (rule !== undefined) {
        return { rule: this.#sources[rule], start, end, parts: children.map(partOf) };
      }
      const source = this.#readings.get(words[start])?.[reading].source;
      return source ? { rule: source, start, end, parts: [start] } : start;
    };
    return bestParses(chart, count).map(({ root, logProbability }) => ({
      root: partOf(root) as RuleTree<Source>,
      logProbability,
    }));
  }
}

/** The rules of a parse, from the top down and from left to right. */
export function usesOf<Source>(tree: RuleTree<Source>): RuleTree<Source>[] {
  return [tree, ...tree.parts.flatMap((part) => (typeof part === 'number' ? [] : usesOf(part)))];
}
