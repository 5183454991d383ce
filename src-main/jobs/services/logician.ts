import type { OutputOf, ParsedInputOf } from '../../../src-shared/api.ts';
import { UnknownWord } from '../../../src-shared/semantics/additions.ts';
import { parseTerm } from '../../../src-shared/semantics/parse.ts';
import { Semantics, type Interpretation } from '../../../src-shared/semantics/readings.ts';
import { reduce } from '../../../src-shared/semantics/reduction.ts';
import { readingsTex, readingsText } from '../../../src-shared/semantics/writing.ts';

type Asked = ParsedInputOf<'readings.find'>;

/** Finds readings and reduces terms, and keeps the last grammar and sentence ready. */
export function logician() {
  let read: { grammar: string; semantics: Semantics } | undefined;
  let last: { semantics: Semantics; sentence: string; found: Interpretation } | undefined;

  function interpret({ grammar, sentence, index }: Asked) {
    if (read?.grammar !== grammar) read = { grammar, semantics: new Semantics(grammar) };
    const { semantics } = read;
    if (last?.semantics !== semantics || last.sentence !== sentence) {
      last = { semantics, sentence, found: semantics.interpret(sentence) };
    }
    return { found: last.found, index: index < last.found.readings.length ? index : 0 };
  }

  return {
    find(asked: Asked): OutputOf<'readings.find'> {
      try {
        const { found, index } = interpret(asked);
        const { words, parses, readings } = found;
        return { words, parses, readings, index, derivation: found.derivation(index).shown };
      } catch (error) {
        if (error instanceof UnknownWord) return error.missing;
        throw error;
      }
    },
    write(asked: ParsedInputOf<'readings.write'>): string {
      const { found, index } = interpret(asked);
      return asked.format === 'latex'
        ? readingsTex(found, [index])
        : `${readingsText(found, [index])}\n`;
    },
    reduce: ({ term }: { term: string }) => reduce(parseTerm(term)),
  };
}
