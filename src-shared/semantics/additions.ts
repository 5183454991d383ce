// Lines that would add a word to a grammar.
import type { MissingWord } from '../contract/readings.ts';
import { UserError } from '../errors.ts';
import { ruleText } from '../grammar/notation.ts';
import { quoted } from '../wording.ts';
import { constantFor, type MeaningRule } from './grammar.ts';
import { termText } from './print.ts';
import { named, substitute } from './term.ts';

/** A category is open to new words if it has this many meanings that differ only in a constant. */
const LEAST_ALIKE = 2;

export class UnknownWord extends UserError {
  readonly missing: MissingWord;

  /** `isFitting`: the additions lead to a parse, and are not merely all that there are. */
  constructor(word: string, additions: MissingWord['additions'], isFitting: boolean) {
    const problem = `The grammar does not have the word ${quoted(word)}.`;
    super(`${problem} Add a line for it${isFitting ? `, such as: ${additions[0].line}` : '.'}`);
    this.missing = { problem, additions };
  }
}

/** One entry of each open category, on which a new word can be patterned. */
export function modelEntries(rules: MeaningRule[]): MeaningRule[] {
  const entries = rules.filter(
    ({ children, meaning }) =>
      children.length === 1 && children[0].isWord && meaning.free.length === 1,
  );
  const kinds = Map.groupBy(entries, (rule) => `${rule.parent} ${meaningFor('word', rule)}`);
  return [...kinds.values()]
    .filter((alike) => new Set(alike.map(({ line }) => line)).size >= LEAST_ALIKE)
    .map(([first]) => first);
}

const meaningFor = (word: string, { meaning }: MeaningRule) =>
  termText(substitute(meaning, new Map([[meaning.free[0], named(constantFor(word))]])));

export function additionOf(typed: string, model: MeaningRule): MissingWord['additions'][number] {
  const word = /^\p{Lu}/u.test(model.children[0].text) ? typed : typed.toLowerCase();
  const rule = ruleText({ parent: model.parent, children: [{ text: word, isWord: true }] });
  return { category: model.parent, line: `${rule} : ${meaningFor(word, model)}` };
}
