import type { listingCalls } from '../../src-shared/contract/listing.ts';
import { getCorpus } from '../store/corpora.ts';
import { chooseSaveTarget } from './files.ts';
import type { Handlers } from './handler.ts';
import { resident } from './residents.ts';

// A question's topic is its query, since only a query can run away.
export const listingHandlers: Handlers<typeof listingCalls> = {
  'listing.order'(backend, input) {
    const [reader, query] = [resident(backend, 'reader'), input.listing.search?.query];
    reader.cancel((topic) => topic !== undefined && topic !== query);
    return reader.ask('order', input, query);
  },
  'listing.highlights': (backend, input) =>
    resident(backend, 'reader').ask('highlights', input, input.listing.search?.query),
  'listing.cancel'(backend) {
    resident(backend, 'reader').cancel((topic) => topic !== undefined);
    return null;
  },
  async 'listing.exportConcordance'(backend, input) {
    const { name } = getCorpus(backend.workspace, input.view.corpusId);
    const target = await chooseSaveTarget(backend, `${name}-concordance.csv`);
    if (!target) return null;
    await resident(backend, 'reader').ask(
      'writeConcordance',
      { ...input, path: target.path },
      input.listing.search?.query,
    );
    return target.saved;
  },
};
