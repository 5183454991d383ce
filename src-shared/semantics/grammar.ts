// A grammar with meanings: the workbench's rules, each followed by a colon and a term.
import { LineError, UserError } from '../errors.ts';
import { rulesOnLine, type WrittenRule } from '../grammar/notation.ts';
import { quoted } from '../wording.ts';
import { isName, parseTerm } from './parse.ts';
import { isVariable, named, type Term } from './term.ts';

export interface MeaningRule extends WrittenRule {
  meaning: Term;
  /** What the meaning calls each child that is no word: `NP`, or `NP1` and `NP2`. */
  names: string[];
  line: number;
}

const ROLES = ['store', 'retrieve', 'island'] as const;

export interface MeaningGrammar extends Record<(typeof ROLES)[number], Set<string>> {
  start: string;
  rules: MeaningRule[];
}

/** The rule, up to a colon or a comment that is not inside a word's quotation marks. */
const RULE = /^(?:(?<=[\s|>→⟶])(?:'[^']*'|"[^"]*"|‘.*?’(?!\p{L})|“[^”]*”)|[^:#])*/u;

/** Words are compared with straight apostrophes. */
export const straightened = (text: string): string => text.replace(/[’‘ʼ]/g, "'");

/** A word as the name of a constant. */
export function constantFor(word: string): string {
  const name = word.replace(/[^\p{L}\p{M}\p{N}]+/gu, '_');
  return [name, `${name}_`, `_${name}`].find((it) => isName(it) && !isVariable(it)) as string;
}

function namesOf({ children }: WrittenRule): string[] {
  const symbols = children.filter(({ isWord }) => !isWord).map(({ text }) => text);
  return symbols.map((symbol, at) => {
    const count = (until: number) => symbols.slice(0, until).filter((it) => it === symbol).length;
    return count(symbols.length) > 1 ? symbol.replace(/'*$/, `${count(at + 1)}$&`) : symbol;
  });
}

function readLine(text: string, line: number): MeaningRule[] {
  const written = RULE.exec(text)?.[0] ?? '';
  const rules = rulesOnLine(written.trim(), line);
  if (!rules) {
    const problem = `${quoted(text)} is no rule. Write one as in S -> NP VP : NP(VP).`;
    throw new LineError(line, problem);
  }
  let given: Term | undefined;
  try {
    if (text[written.length] === ':') {
      given = parseTerm(
        text
          .slice(written.length + 1)
          .replace(/#.*/, '')
          .trim(),
      );
    }
  } catch (error) {
    throw error instanceof UserError ? new LineError(line, error.message) : error;
  }
  return rules.map(({ parent, children }) => {
    const words = children.map((it) => (it.isWord ? { ...it, text: straightened(it.text) } : it));
    const rule = { parent, children: words, probability: 0 };
    const names = namesOf(rule);
    const unfit = [parent, ...names].find((name) => !isName(name));
    if (unfit) {
      throw new LineError(line, `${quoted(unfit)} cannot name a category. Use letters and digits.`);
    }
    const spaced = words.find(({ text: word }) => /\s/.test(word));
    if (spaced) {
      throw new LineError(line, `${quoted(spaced.text)} holds a space. Quote each word by itself.`);
    }
    if (!given && names.length > 1) {
      const problem = `The rule has no meaning. Add one after a colon, such as ${names[0]}(${names[1]}).`;
      throw new LineError(line, problem);
    }
    const usual = names[0] ?? constantFor(rules[0].children.map((it) => it.text).join(' '));
    return { ...rule, names, line, meaning: given ?? named(usual) };
  });
}

/** A meaning is closed but for its children, which is why no reading has a free variable. */
function checkNames(rules: MeaningRule[], categories: Set<string>): void {
  for (const { meaning, names, children, line } of rules) {
    const lacking = children.find(({ text, isWord }) => !isWord && !categories.has(text));
    if (lacking) {
      throw new LineError(
        line,
        `There are no rules for ${lacking.text}. Words need quotation marks.`,
      );
    }
    for (const name of meaning.free.filter((it) => !names.includes(it))) {
      if (names.length > 0 && categories.has(name.replace(/\d+('*)$/, '$1'))) {
        throw new LineError(
          line,
          `${name} is not on the right of this rule. Use ${names.join(', ')}.`,
        );
      }
      if (isVariable(name)) {
        const problem = `The variable ${name} is free. Bind it, as in \\${name}.…, or give a constant a longer name.`;
        throw new LineError(line, problem);
      }
    }
  }
}

export function readMeanings(text: string): MeaningGrammar {
  const rules: MeaningRule[] = [];
  const directives: { name: string; categories: string[]; line: number }[] = [];
  text
    .normalize('NFC')
    .split(/\r\n?|\n/)
    .forEach((raw, index) => {
      const [content, line] = [raw.trim(), index + 1];
      if (content.startsWith('%')) {
        const [name, ...categories] = content
          .slice(1)
          .replace(/#.*/, '')
          .trim()
          .split(/[\s,]+/);
        directives.push({ name, categories, line });
      } else if (content && !content.startsWith('#')) rules.push(...readLine(content, line));
    });
  if (rules.length === 0) throw new UserError('The grammar has no rules. Write one a line.');
  const byParent = Map.groupBy(rules, ({ parent }) => parent);
  checkNames(rules, new Set(byParent.keys()));
  // The chart wants probabilities. Any below 1 will do, since every parse is taken.
  for (const rule of rules) rule.probability = 0.5 / (byParent.get(rule.parent)?.length ?? 1);
  for (const { name, categories, line } of directives) {
    if (![...ROLES, 'start'].includes(name)) {
      throw new LineError(line, `There is no %${name}. Use %start, %store, %retrieve or %island.`);
    }
    const unknown = categories.find((category) => !byParent.has(category));
    if (unknown) throw new LineError(line, `There are no rules for ${unknown}.`);
  }
  const listed = (role: string) =>
    directives.filter(({ name }) => name === role).flatMap(({ categories }) => categories);
  const [store, retrieve, island] = ROLES.map((role) => new Set(listed(role)));
  return { start: listed('start').at(-1) ?? rules[0].parent, rules, store, retrieve, island };
}
