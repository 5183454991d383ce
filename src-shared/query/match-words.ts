import { UserError } from '../errors.ts';
import type { Columns } from '../treebank/columns.ts';
import { quoted } from '../wording.ts';
import { featureOf } from './features.ts';
import type { Matcher } from './matcher.ts';

const fold = (text: string) => text.normalize().toLowerCase().replaceAll('’', "'");

/** A term is a word in any letter case, in which `*` stands for any letters. */
function termTest(term: string): (form: string) => boolean {
  if (!term.includes('*')) return (form) => form === term;
  const parts = term.split(/\*+/).map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  const expression = new RegExp(`^${parts.join('.*')}$`);
  return (form) => expression.test(form);
}

/**
 * Finds a run of plain words. A term also matches several words that the text writes as one, such
 * as "don't", French "du" or a Chinese phrase. For grouping, the match's first word is called X.
 */
export function wordsMatcher(query: string, columns: Columns): Matcher {
  const terms = fold(query)
    .trim()
    .replace(/^"(.+)"$/, '$1')
    .trim()
    .split(/\s+/);
  const [starts, joins, tokenWords] = (['start', 'joins', 'tokenWords'] as const).map(
    (name) => columns(name).ids,
  );
  const [forms, tokens] = [columns('form'), columns('token')];
  const [foldedForms, foldedTokens] = [forms.strings.map(fold), tokens.strings.map(fold)];
  const matchesForm = terms.map((term) => foldedForms.map(termTest(term)));
  const opensTerm = terms.map((term) => foldedForms.map((form) => term.startsWith(form)));
  /** Forms that hold spaces, as in Vietnamese, take several terms at once. */
  const spaced = terms.map((_, first) =>
    foldedForms.map(
      (form) => form.includes(' ') && `${terms.slice(first).join(' ')} `.startsWith(`${form} `),
    ),
  );

  /** The index after a match of the terms from `term` on, or -1. */
  function endOfMatch(term: number, at: number, end: number): number {
    if (term === terms.length) return at;
    if (at >= end) return -1;
    const id = forms.ids[at];
    if (spaced[term][id]) return endOfMatch(term + foldedForms[id].split(' ').length, at + 1, end);
    if (matchesForm[term][id]) return endOfMatch(term + 1, at + 1, end);
    if (tokenWords[at] > 0 && foldedTokens[tokens.ids[at]] === terms[term]) {
      return endOfMatch(term + 1, at + tokenWords[at], end);
    }
    if (!opensTerm[term][id]) return -1;
    let [spelled, last] = [foldedForms[id], at];
    while (spelled.length < terms[term].length && joins[last] && last + 1 < end) {
      spelled += foldedForms[forms.ids[++last]];
    }
    return spelled === terms[term] ? endOfMatch(term + 1, last + 1, end) : -1;
  }

  let first = 0;
  return {
    nodes: ['X'],
    each(sentence, visit) {
      const [start, end] = [starts[sentence], starts[sentence + 1]];
      for (first = start; first < end; first++) {
        const length = endOfMatch(0, first, end) - first;
        if (length > 0) visit(Array.from({ length }, (_, index) => first - start + index + 1));
      }
    },
    keyReader(key) {
      const name = /^\s*(?:X\.)?([^.\s]+)\s*$/.exec(key)?.[1];
      if (!name) throw new UserError(`${quoted(key)} is no feature of a word, as X.lemma is.`);
      const { ids, values } = featureOf(columns, name);
      return () => values[ids[first]];
    },
  };
}
