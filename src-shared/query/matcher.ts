import type { Columns } from '../treebank/columns.ts';
import { RequestMatcher } from './match-request.ts';
import { wordsMatcher } from './match-words.ts';
import { isRequest, parseRequest } from './parse.ts';
import { QueryError } from './request.ts';

export interface Matcher {
  nodes: string[];
  /** Visits each match in a sentence, as its nodes' positions. The array is reused. */
  each(sentence: number, visit: (positions: ArrayLike<number>) => void): void;
  /** Reads a key such as `X.lemma` of the match that is being visited. */
  keyReader(key: string): () => string | undefined;
}

/** `layers` holds, by name, every layer that the query may speak of besides the searched one. */
export function compileQuery(
  query: string,
  searched: Columns,
  layers: Map<string, () => Columns>,
): Matcher {
  if (!isRequest(query)) return wordsMatcher(query, searched);
  return new RequestMatcher(parseRequest(query), (layer) => {
    const columns = layer ? layers.get(layer.name)?.() : searched;
    if (columns) return columns;
    const names = [...layers.keys()].join(', ') || 'none';
    throw new QueryError(
      query,
      layer?.offset ?? 0,
      `there is no layer ${layer?.name} (there are: ${names})`,
    );
  });
}
