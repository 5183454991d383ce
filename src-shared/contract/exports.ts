import { z } from 'zod';
import { OUTPUT_FORMATS } from '../formats/writers.ts';
import { call, corpusPart, id } from './call.ts';
import type { SavedFile } from './files.ts';
import type { Started } from './jobs.ts';

export const exportCalls = {
  /** Without a layer, the corpus as it was imported. Null if the user dismisses the dialog. */
  'exports.layer': call<Started<SavedFile> | null>()({
    part: corpusPart,
    layerId: id.optional(),
    format: z.enum(OUTPUT_FORMATS),
  }),
};
