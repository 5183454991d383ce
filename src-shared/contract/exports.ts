import { z } from 'zod';
import { OUTPUT_FORMATS } from '../formats/writers.ts';
import { call } from './call.ts';
import { treeView } from './comparison.ts';
import { ticket, type SavedFile } from './files.ts';
import type { Started } from './jobs.ts';
import { positions } from './listing.ts';

const exportRequest = z.object({
  /** Without a layer, the corpus as it was imported. A picture also shows the reference. */
  view: treeView,
  format: z.enum(OUTPUT_FORMATS),
  /** These sentences, in this order, instead of all. */
  positions: positions.optional(),
  /** Leaves out the user's corrections of the layer. */
  uncorrected: z.boolean().optional(),
  /** Writes the user's flags and notes as comments, in the formats that have those. */
  remarks: z.boolean().optional(),
  look: z
    .object({
      style: z.enum(['arcs', 'tree']),
      arrangement: z.enum(['overlaid', 'stacked', 'beside']),
      distances: z.boolean().optional(),
    })
    .optional(),
});
export type ExportRequest = z.infer<typeof exportRequest>;

/** In sentences. */
export interface ExportSummary {
  corrected: number;
  /** Their DEPS were kept, though a correction has outdated them. */
  outdatedDeps: number;
}

export const exportCalls = {
  /** Null if the user dismisses the dialog. */
  'exports.file': call<Started<SavedFile & ExportSummary> | null>()(exportRequest.shape),
  /** For the clipboard, and for the window to turn into PNG. */
  'exports.text': call<{ stem: string; text: string }>()(exportRequest.shape),
  /** Saves what the window has made and uploaded, such as a picture. */
  'exports.upload': call<SavedFile | null>()({ ticket }),
  /** Saves rows as CSV. The keys of the first row are the header. */
  'exports.table': call<SavedFile | null>()({
    name: z.string(),
    rows: z.array(z.record(z.string(), z.union([z.string(), z.number(), z.null()]))),
  }),
};
