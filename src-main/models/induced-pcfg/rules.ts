import type { InducedCategory } from '../../../src-shared/contract/insight.ts';
import { inducedLabel } from '../../../src-shared/treebank/layer-shape.ts';
import { kernels } from '../../tensors/backend.ts';
import { scoped } from '../../tensors/matrix.ts';
import { childrenOf } from './grammar.ts';
import type { InducedParser } from './parser.ts';

const MOST_RULES = 8;
const LEAST_PROBABILITY = 0.005;

export const wordLabel = (category: number): string => `T${category + 1}`;

/** The likeliest is kept however improbable it is. */
function likeliest(probabilities: number[], childrenAt: (index: number) => string[]) {
  return [...probabilities.entries()]
    .sort((first, second) => second[1] - first[1])
    .filter(([, own], rank) => rank === 0 || (rank < MOST_RULES && own >= LEAST_PROBABILITY))
    .map(([index, probability]) => ({ children: childrenAt(index), probability }));
}

/** What the grammar itself says of each category. */
export function rulesOf({
  grammar,
  reader: { terminals },
}: InducedParser): Pick<InducedCategory, 'name' | 'kind' | 'atTop' | 'rules'>[] {
  const { nonterminals: N, preterminals: T } = grammar.size;
  const columns = (N + T) ** 2;
  // A sentence of every terminal brings out the whole table of words.
  const everyTerminal = [...Array(terminals.size).keys()];
  const [roots, rules, words] = scoped(() => {
    const all = grammar.typical?.([everyTerminal]) ?? grammar.probabilities([everyTerminal]);
    return [all.roots, all.rules, all.words].map(({ value }) => [...kernels.download(value)]);
  });
  const nameOf = (symbol: number) => (symbol < N ? inducedLabel(symbol) : wordLabel(symbol - N));
  return Array.from({ length: N + T }, (_, symbol) =>
    symbol < N
      ? {
          ...{ name: nameOf(symbol), kind: 'phrase', atTop: roots[symbol] },
          rules: likeliest(rules.slice(symbol * columns, (symbol + 1) * columns), (column) =>
            childrenOf(column, grammar.size).map(nameOf),
          ),
        }
      : {
          ...{ name: nameOf(symbol), kind: 'word', atTop: 0 },
          rules: likeliest(
            everyTerminal.map((id) => words[id * T + symbol - N]),
            (id) => [terminals.name(id) ?? '(any other word)'],
          ),
        },
  );
}
