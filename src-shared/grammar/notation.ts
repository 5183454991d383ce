import { LineError, UserError } from '../errors.ts';
import { quoted } from '../wording.ts';

/** A symbol or a word on the right of a rule. */
export interface Term {
  text: string;
  isWord: boolean;
}

export interface WrittenRule {
  parent: string;
  children: Term[];
  probability: number;
}

export interface WrittenGrammar {
  start: string;
  rules: WrittenRule[];
  /** What looks like a slip, or was decided for the writer. */
  notes: string[];
}

/** How far a symbol's rules may miss 1, as in NLTK. */
const TOLERANCE = 0.01;
const LEAST_PROBABILITY = 1e-60;
const MOST_NAMED = 5;

const ARROW = /^(?<parent>[^\s'"|[\]]+?'*)\s*(?:-+>|→|⟶)/;
const PIECE = new RegExp(
  [
    /(?<comment>#.*)/,
    /(?<bar>\|)/,
    /\[(?<number>[^\]]*)\]/,
    // Word processors curl quotation marks.
    /(?<word>'[^']*'|"[^"]*"|‘.*?’(?!\p{L})|“[^”]*”)/u,
    // A symbol may end in primes, as N' does.
    /(?<symbol>[^\s'"‘“|[\]]+'*(?![^\s|[])|[^\s'"‘“|[\]]+)/,
    /(?<stray>\S)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

/** A rule as read. Its probability is NaN until one is given. */
type LineRule = WrittenRule & { line: number };

function probabilityOf(text: string, line: number): number {
  const value = /^\s*(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?\s*$/i.test(text)
    ? Number(text.replace(',', '.'))
    : NaN;
  if (value === 0 || (value >= LEAST_PROBABILITY && value <= 1)) return value;
  throw new LineError(
    line,
    `${quoted(`[${text}]`)} is no probability. Write 0, or a number from ${LEAST_PROBABILITY} to 1.`,
  );
}

function alternativesOf(parent: string, text: string, line: number): LineRule[] {
  const next = (): LineRule => ({ parent, children: [], probability: NaN, line });
  const rules = [next()];
  for (const { groups = {} } of text.matchAll(PIECE)) {
    const { bar, number, word, symbol, stray } = groups as Record<string, string | undefined>;
    const rule = rules[rules.length - 1];
    if (stray) throw new LineError(line, `A ${stray} has no partner. Close it, or remove it.`);
    if (bar) rules.push(next());
    else if (groups.comment) break;
    else if (/->|→/.test(symbol ?? '') || !Number.isNaN(rule.probability)) {
      throw new LineError(line, 'Two rules run together. Put | or a new line between them.');
    } else if (number !== undefined) rule.probability = probabilityOf(number, line);
    else rule.children.push({ text: symbol ?? groups.word.slice(1, -1), isWord: Boolean(word) });
  }
  if (rules.some(({ children }) => children.length === 0 || children.some(({ text }) => !text))) {
    throw new LineError(
      line,
      `A rule for ${parent} has nothing on its right. Empty rules are not supported: write out the alternatives.`,
    );
  }
  return rules;
}

/** The alternatives of `A -> B C | 'd'`. Undefined if the text has no symbol and arrow. */
export function rulesOnLine(text: string, line: number): LineRule[] | undefined {
  const arrow = ARROW.exec(text);
  if (!arrow?.groups) return undefined;
  return alternativesOf(arrow.groups.parent, text.slice(arrow[0].length), line);
}

const listed = (names: string[]) =>
  names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ' and others' : '');

function checkProbabilities(rules: LineRule[]): string[] {
  const [unweighted, rounded]: string[][] = [[], []];
  for (const [parent, own] of Map.groupBy(rules, (rule) => rule.parent)) {
    const bare = own.filter(({ probability }) => Number.isNaN(probability));
    if (bare.length === own.length) {
      for (const rule of own) rule.probability = 1 / own.length;
      if (own.length > 1) unweighted.push(parent);
    } else if (bare.length > 0) {
      const problem = `${ruleText(bare[0])} has no probability. Add one, as in [0.5].`;
      throw new LineError(bare[0].line, problem);
    }
    const sum = own.reduce((total, { probability }) => total + probability, 0);
    if (Math.abs(sum - 1) > TOLERANCE + 1e-12) {
      const problem = `The rules for ${parent} sum to ${Number(sum.toPrecision(6))}, not 1. Change their probabilities.`;
      throw new LineError(own[0].line, problem);
    }
    if (Math.abs(sum - 1) > 1e-6) rounded.push(parent);
  }
  return [
    unweighted.length > 0
      ? `The rules for ${listed(unweighted)} have no probabilities, so they count as equally likely.`
      : [],
    rounded.length > 0
      ? `The rules for ${listed(rounded)} only nearly sum to 1. They are used as written.`
      : [],
  ].flat();
}

/** Reads NLTK's notation: `NP -> Det N [0.5] | 'John' [0.5]`, comments, and `%start S`. */
export function readGrammar(text: string): WrittenGrammar {
  const rules: LineRule[] = [];
  const seen = new Map<string, number>();
  let start: string | undefined;
  let unfinished = '';
  const lines = [...text.normalize('NFC').split(/\r\n?|\n/), ''];
  lines.forEach((raw, index) => {
    const line = `${unfinished}${raw.trim()}`;
    unfinished = '';
    if (line === '' || line.startsWith('#')) return;
    if (line.endsWith('\\')) return void (unfinished = `${line.slice(0, -1)} `);
    const named = /^%\s*start\s+(\S+)/.exec(line);
    if (named) return void (start = named[1]);
    const continued = line.startsWith('|') && rules.at(-1)?.parent;
    const own = continued
      ? alternativesOf(continued, line.slice(1), index + 1)
      : rulesOnLine(line, index + 1);
    if (!own) {
      const problem = `${quoted(line)} is no rule. Write one symbol and an arrow, as in S -> NP VP [1.0].`;
      throw new LineError(index + 1, problem);
    }
    for (const rule of own) {
      const earlier = seen.get(ruleText(rule));
      if (earlier) {
        throw new LineError(rule.line, `${ruleText(rule)} is also on line ${earlier}. Keep one.`);
      }
      seen.set(ruleText(rule), rule.line);
      rules.push(rule);
    }
  });
  if (rules.length === 0) throw new UserError('The grammar has no rules. Write one a line.');
  const parents = new Set(rules.map(({ parent }) => parent));
  start ??= rules[0].parent;
  if (!parents.has(start)) throw new UserError(`The start symbol ${start} has no rules.`);
  const notes = checkProbabilities(rules);
  const terms = rules.flatMap(({ children }) => children);
  const missing = terms.filter(({ text, isWord }) => !isWord && !parents.has(text));
  if (missing.length > 0) {
    const names = listed([...new Set(missing.map((term) => term.text))]);
    notes.push(`There are no rules for ${names}. Words need quotation marks.`);
  }
  return { start, rules, notes };
}

/** The notation has no escapes, so a word with both kinds of quotation mark has one curled. */
function termText({ text, isWord }: Term): string {
  if (!isWord) return text;
  return text.includes("'") ? `"${text.replaceAll('"', '”')}"` : `'${text}'`;
}

export const ruleText = ({ parent, children }: Omit<WrittenRule, 'probability'>): string =>
  `${parent} -> ${children.map(termText).join(' ')}`;

// NLTK reads no exponents.
const DECIMALS = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 9 });

/** One rule a line. The first rule's parent is the start. */
export function writeGrammar(rules: WrittenRule[]): string {
  return rules.map((rule) => `${ruleText(rule)} [${DECIMALS.format(rule.probability)}]\n`).join('');
}
