import { messageOf } from '../errors.ts';
import { QueryError, type Test } from './request.ts';

const SPACE = /(?:\s|%.*)*/y;
/** A word processor turns straight quotation marks into curly ones. */
const STRING = /"((?:[^"\\]|\\.)*)"|[“„]([^“”]*)[”“]/y;
const SLASHED = /\/((?:[^/\\\n]|\\.)+)\/(i?)/y;
const BARE_VALUE = /(?:[\p{L}\p{M}\p{N}_:@.'$]|-(?![>[]))+/uy;

/** Reads a query's smallest parts, and the conditions on values that are made of them. */
export class Scanner {
  readonly text: string;
  readonly #space: RegExp;
  #offset = 0;

  constructor(text: string, hasComments = true) {
    this.text = text;
    this.#space = hasComments ? SPACE : /\s*/y;
  }

  /** Of the next part, past spaces and comments. */
  get offset(): number {
    this.#space.lastIndex = this.#offset;
    this.#space.test(this.text);
    return this.#space.lastIndex;
  }

  get isAtEnd(): boolean {
    return this.offset === this.text.length;
  }

  fail(problem: string, offset = this.offset): never {
    throw new QueryError(this.text, offset, problem);
  }

  /** The pattern must be sticky. */
  peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.offset;
    return pattern.exec(this.text);
  }

  match(pattern: RegExp): RegExpExecArray | null {
    const found = this.peek(pattern);
    if (found) this.#offset = found.index + found[0].length;
    return found;
  }

  take(symbol: string): boolean {
    const isNext = this.text.startsWith(symbol, this.offset);
    if (isNext) this.#offset = this.offset + symbol.length;
    return isNext;
  }

  need(pattern: RegExp, what: string): string {
    return this.match(pattern)?.[0] ?? this.fail(`expected ${what}`);
  }

  needSymbol(symbol: string, what = symbol): void {
    if (!this.take(symbol)) this.fail(`expected ${what}`);
  }

  /** The text between quotation marks, with its escapes still in it. */
  #rawString(): string | undefined {
    const found = this.match(STRING);
    if (!found && this.peek(/["“„]/y)) this.fail('this quotation mark is never closed');
    return found?.[1] ?? found?.[2];
  }

  /** A quoted or a bare text. */
  word(what: string): string {
    return this.#rawString()?.replace(/\\(["\\])/g, '$1') ?? this.need(BARE_VALUE, what);
  }

  #expression(): RegExp | undefined {
    const offset = this.offset;
    const slashed = this.match(SLASHED);
    // In re"…", Grew takes OCaml's syntax: \( \| \) group and choose, and ( | ) { } are plain.
    const source = this.match(/re(?=["“„])/y)
      ? this.#rawString()?.replace(/\[\^?\]?[^\]]*\]|\\\\[(|)]|\\.|[(|){}]/g, (part) =>
          /^\\+[(|)]$/.test(part) ? part.slice(-1) : part.length === 1 ? `\\${part}` : part,
        )
      : slashed?.[1];
    if (source === undefined) return undefined;
    const flags = `${slashed?.[2] ?? ''}${/\\p\{|[\u{10000}-\u{10ffff}]/iu.test(source) ? 'u' : ''}`;
    try {
      return new RegExp(`^(?:${new RegExp(source.normalize(), flags).source})$`, flags);
    } catch (error) {
      const cause = messageOf(error).split(': ').at(-1)?.toLowerCase();
      return this.fail(`this regular expression is not valid (${cause})`, offset);
    }
  }

  /** One text, one regular expression, or `*`. */
  value(): (value: string) => boolean {
    const expression = this.take('*') ? /^/ : this.#expression();
    const literal = expression ? undefined : this.word('a value').normalize();
    return (value) => expression?.test(value) ?? value === literal;
  }

  /** `a|b`, a regular expression or `*`. A missing feature meets neither it nor its negation. */
  values(wanted: boolean): Test {
    const choices: ((value: string) => boolean)[] = [];
    do choices.push(this.value());
    while (this.take('|'));
    return (value) => value !== undefined && choices.some((holds) => holds(value)) === wanted;
  }

  /** True after `=`, false after `<>`, and undefined if neither comes next. */
  equality(): boolean | undefined {
    if (this.take('<>') || this.take('!=')) return false;
    return this.take('=') || undefined;
  }
}
