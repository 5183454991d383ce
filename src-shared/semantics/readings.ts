import type { Readings } from '../contract/readings.ts';
import { LineError, UserError } from '../errors.ts';
import { WordGrammar } from '../grammar/word-grammar.ts';
import { whyNoParse } from '../grammar/workbench.ts';
import { counted } from '../wording.ts';
import { additionOf, modelEntries, UnknownWord } from './additions.ts';
import { derivationOf, type Derivation } from './derivation.ts';
import { readMeanings, straightened, type MeaningGrammar, type MeaningRule } from './grammar.ts';
import { termKey, termText } from './print.ts';
import { misuseIn } from './reduction.ts';
import { Interpreter, MOST_READINGS, tooManyReadings, type Analysis } from './storage.ts';
import { tidied, type Term } from './term.ts';

const LONGEST_SENTENCE = 60;
const MOST_PARSES = 500;
/** In all the sentences that are parsed to guess the categories of unknown words. */
const MOST_TRIED_WORDS = 8000;

export interface Interpretation extends Readings {
  terms: Term[];
  derivation(index: number): Derivation;
}

const isMark = (token: string) => /^[\p{P}`´]+$/u.test(token);

/** A grammar with meanings, ready for sentences. */
export class Semantics {
  readonly #grammar: MeaningGrammar;
  readonly #parser: WordGrammar<MeaningRule>;

  constructor(text: string) {
    this.#grammar = readMeanings(text);
    const { start, rules } = this.#grammar;
    this.#parser = new WordGrammar(start, rules);
    const { names } = this.#parser.pcfg;
    const { starts, targets } = this.#parser.pcfg.unaryChains('best');
    const looping = names.filter((_, at) =>
      targets.subarray(starts[at], starts[at + 1]).includes(at),
    );
    const last = rules.findLast(
      ({ parent, children }) =>
        children.length === 1 && [parent, children[0].text].every((it) => looping.includes(it)),
    );
    if (last) {
      const problem = `${last.parent} can be made of nothing but itself, which gives endless parses. Remove a rule of the cycle.`;
      throw new LineError(last.line, problem);
    }
  }

  #isKnown(word: string): boolean {
    return this.#parser.spellings(word).length > 0;
  }

  /** Punctuation comes off the words, and stays only if the grammar has it. */
  #tokens(sentence: string): string[] {
    const pieces =
      straightened(sentence.normalize('NFC'))
        .replace(/\p{Cf}(?<![\u200c\u200d])/gu, '')
        .match(/\S+/g) ?? [];
    const tokens = pieces.slice(0, 2 * LONGEST_SENTENCE).flatMap((piece) => {
      if (this.#isKnown(piece)) return piece;
      const parts = piece
        .split(/([,;!?"“”()[\]…—。]|^[\p{P}`´]+|[\p{P}`´]{1,9}$)/u)
        .filter(Boolean);
      return parts.flatMap((part, at) => {
        if (isMark(part)) return [...part].filter((mark) => this.#isKnown(mark));
        // "Mr." keeps its dot inside quotation marks too.
        return parts[at + 1]?.startsWith('.') && this.#isKnown(`${part}.`) ? `${part}.` : part;
      });
    });
    if (Math.max(pieces.length, tokens.length) > LONGEST_SENTENCE) {
      throw new UserError(
        `A sentence may have at most ${counted(LONGEST_SENTENCE, 'word')}. Shorten it.`,
      );
    }
    if (tokens.every(isMark)) throw new UserError('The sentence has no words. Type some.');
    return tokens;
  }

  /** With all its punctuation, or else without the last of it, or else with none. */
  #chart(tokens: string[]) {
    const spelled = tokens.map((token) => this.#parser.spell(token));
    const inner = spelled.slice(
      spelled.findIndex((token) => !isMark(token)),
      spelled.findLastIndex((token) => !isMark(token)) + 1,
    );
    const attempt = (words: string[]) => {
      const chart = this.#parser.chart(words, 'best');
      return { words, chart, hasParse: chart.logProbability > -Infinity };
    };
    let last = attempt(spelled);
    for (const words of [inner, inner.filter((token) => !isMark(token))]) {
      if (!last.hasParse && words.length < last.words.length) last = attempt(words);
    }
    return last;
  }

  /** Offers the categories in which the word would give the sentence a parse, or else all. */
  #unknown(word: string, tokens: string[]): UnknownWord {
    const isCapital = (text: string) => /^\p{Lu}/u.test(text);
    const models = modelEntries(this.#grammar.rules).sort((...pair) =>
      pair
        .map(({ children }) => +(isCapital(children[0].text) !== isCapital(word)))
        .reduce((a, b) => a - b),
    );
    /** Whether the sentence parses once the model's word stands for the first unknown one. */
    const fits = (words: string[], model: MeaningRule): boolean => {
      const first = words.find((it) => !this.#isKnown(it));
      const tried = words.map((it) => (it === first ? model.children[0].text : it));
      if (tried.every((it) => this.#isKnown(it))) return this.#chart(tried).hasParse;
      return models.some((next) => fits(tried, next));
    };
    const { size } = new Set(tokens.filter((token) => !this.#isKnown(token)));
    const canTry = models.length ** size * tokens.length <= MOST_TRIED_WORDS;
    const fitting = canTry ? models.filter((model) => fits(tokens, model)) : [];
    const additions = (fitting.length > 0 ? fitting : models).map((it) => additionOf(word, it));
    return new UnknownWord(word, additions, fitting.length > 0);
  }

  interpret(sentence: string): Interpretation {
    const tokens = this.#tokens(sentence);
    const unknown = tokens.find((token) => !this.#isKnown(token));
    if (unknown) throw this.#unknown(unknown, tokens);
    const { words, chart, hasParse } = this.#chart(tokens);
    if (!hasParse) throw new UserError(whyNoParse(this.#parser, chart, words));
    const parses = this.#parser.parses(words, chart, MOST_PARSES + 1);
    if (parses.length > MOST_PARSES) {
      throw new UserError(
        `The sentence has too many readings to list: it has more than ${counted(MOST_PARSES, 'parse')}. Shorten it.`,
      );
    }

    const interpreter = new Interpreter(this.#grammar, words);
    const found = new Map<string, { analysis: Analysis; parse: number }>();
    parses.forEach(({ root }, index) => {
      for (const analysis of interpreter.readingsOf(root)) {
        const key = termKey(analysis.term);
        if (!found.has(key)) found.set(key, { analysis, parse: index + 1 });
      }
      if (found.size > MOST_READINGS) throw tooManyReadings();
    });
    const all = [...found.values()];
    const terms = all.map(({ analysis }) => tidied(analysis.term));
    terms.forEach((term, at) => checkSense(term, all[at].analysis));
    return {
      words,
      parses: parses.length,
      readings: terms.map((term, at) => ({
        formula: termText(term),
        scope: interpreter.scopeOf(term),
        parse: all[at].parse,
      })),
      terms,
      derivation: (index) => derivationOf(all[index].analysis, interpreter, words),
    };
  }
}

/** Blames the lowest rule whose result is already ill-formed. */
function checkSense(term: Term, analysis: Analysis): void {
  const misuse = misuseIn(term);
  if (!misuse) return;
  for (const below of analysis.below) checkSense(below.term, below);
  const { line, parent } = analysis.tree.rule;
  throw new LineError(line, `The meaning of this ${parent} is ill-formed: ${misuse}`);
}
