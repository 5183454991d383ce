/** CoNLL-U in which forks go with eating and olives with pizza. `site` overrules that. */
export function pizzaCorpus(site?: 'V' | 'N'): string {
  return Array.from({ length: 20 }, (_, at) => {
    const [object, own] = at % 2 ? ['olives', 'N'] : ['forks', 'V'];
    const rows = [
      ['We', 'we', 'PRON', 2],
      ['ate', 'eat', 'VERB', 0],
      ['pizza', 'pizza', 'NOUN', 2],
      ['with', 'with', 'ADP', 5],
      [object, object.slice(0, -1), 'NOUN', (site ?? own) === 'V' ? 2 : 3],
    ];
    const lines = rows.map(([form, lemma, tag, head], word) =>
      [word + 1, form, lemma, tag, '_', '_', head, head ? 'dep' : 'root', '_', '_'].join('\t'),
    );
    return `${lines.join('\n')}\n\n`;
  }).join('');
}

export const TRAINING_CASES = `1 eat pizza with fork V
2 eat rice with fork V
3 eat pizza with olives N
4 buy slice of pizza N
5 put book on shelf V
6 put cup on table V
`;
export const TEST_CASES = `7 eats soup with forks V
8 put hat on head V
9 buy loaf of bread N
10 read book on birds N
`;
