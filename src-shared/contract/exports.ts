import { z } from 'zod';
import { OUTPUT_FORMATS } from '../formats/writers.ts';
import { call, corpusPart, id } from './call.ts';
import { ticket, type SavedFile } from './files.ts';
import type { Started } from './jobs.ts';

export const exportCalls = {
  /** Without a layer, the corpus as it was imported. Null if the user dismisses the dialog. */
  'exports.layer': call<Started<SavedFile> | null>()({
    part: corpusPart,
    layerId: id.optional(),
    format: z.enum(OUTPUT_FORMATS),
  }),
  /** Saves what the window has made and uploaded, such as a picture. */
  'exports.upload': call<SavedFile | null>()({ ticket }),
  /** Saves rows as CSV. The keys of the first row are the header. */
  'exports.table': call<SavedFile | null>()({
    name: z.string(),
    rows: z.array(z.record(z.string(), z.union([z.string(), z.number(), z.null()]))),
  }),
};
