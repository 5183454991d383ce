import { call } from '../../../client/api.ts';
import type { TreeSession } from '../session.svelte.ts';

/** By position, the words that the list's search or facet finds. For use in a Loaded. */
export function loadHighlights(session: TreeSession, positions: number[]) {
  const { view, order, listing } = session;
  const { search, facet = undefined } = view.referenceId ? listing : { search: listing.search };
  void session.revision;
  // A query that has not finished once may be a runaway, and must not be started again.
  if (!(search || facet) || order.isLoading || !order.value) return undefined;
  return call('listing.highlights', { view, listing: { search, facet }, positions }).then((words) =>
    Object.fromEntries(positions.map((position, index) => [position, words[index]])),
  );
}
