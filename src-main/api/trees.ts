import type { treeCalls } from '../../src-shared/contract/trees.ts';
import { getCorpusRevision } from '../store/cached-columns.ts';
import { nextEdit } from '../store/corrections.ts';
import { viewedSentences } from '../store/layer-sentences.ts';
import { listLayers } from '../store/layers.ts';
import { correctionHandlers } from './corrections.ts';
import type { Handlers } from './handler.ts';
import { insightHandlers } from './insight.ts';
import { listingHandlers } from './listing.ts';
import { resident } from './residents.ts';

export const treeHandlers: Handlers<typeof treeCalls> = {
  'trees.overview': ({ workspace }, { corpusId }) => ({
    corpusId,
    revision: getCorpusRevision(workspace, corpusId),
    layers: listLayers(workspace, corpusId),
    undo: nextEdit(workspace, corpusId, 'undo')?.description,
    redo: nextEdit(workspace, corpusId, 'redo')?.description,
  }),
  // Not through the reader, so that reading and editing never wait for a search.
  'trees.sentences': ({ workspace }, { view, positions }) => [
    ...viewedSentences(workspace, view, positions),
  ],
  'trees.prepare': (backend, input) => resident(backend, 'reader').ask('prepare', input),
  'trees.inventory': (backend, input) => resident(backend, 'reader').ask('inventory', input),
  'comparison.brackets': (backend, input) => resident(backend, 'reader').ask('brackets', input),
  'comparison.analysis': (backend, input) => resident(backend, 'reader').ask('analysis', input),
  'comparison.difference': (backend, input) => resident(backend, 'reader').ask('difference', input),
  ...correctionHandlers,
  ...insightHandlers,
  ...listingHandlers,
};
