import { call } from '../../../client/api.ts';
import type { TreeSession } from '../session.svelte.ts';

/** By position, the words that the list's search or facet finds. For use in a Loaded. */
export function loadHighlights(session: TreeSession, positions: number[]) {
  const { view, order, listing } = session;
  const { search, bracketFacet } = listing;
  const facet = view.referenceId && !session.bracketProtocol ? listing.facet : undefined;
  void session.revision;
  // A query that has not finished once may be a runaway, and must not be started again.
  if (!(search || facet || bracketFacet) || order.isLoading || !order.value) return undefined;
  return call('listing.highlights', {
    view,
    listing: { search, facet, bracketFacet },
    positions,
  }).then((words) =>
    Object.fromEntries(positions.map((position, index) => [position, words[index]])),
  );
}
