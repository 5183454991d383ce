import { z } from 'zod';
import { bracketEdit } from '../treebank/bracket-edits.ts';
import { treeEdit } from '../treebank/corrections.ts';
import { call, id } from './call.ts';

export interface Remark {
  flagged: boolean;
  note: string;
}

/** Where an edit, or its undoing, can be seen. */
export interface EditPlace {
  /** The corrections layer; null for a flag or a note. */
  layerId: number | null;
  position: number;
  description: string;
}

/** An edit goes to the corrections of `layerId`, which the first edit makes. */
export const editTarget = z.object({ corpusId: id, layerId: id.optional(), sentenceId: id });
export type EditTarget = z.infer<typeof editTarget>;

export const correctionCalls = {
  'corrections.edit': call<EditPlace>()({ target: editTarget, edit: treeEdit }),
  'corrections.editBrackets': call<EditPlace>()({ target: editTarget, edit: bracketEdit }),
  /** Keeps the arcs that the user set or accepted, and lets the run's model choose the others. */
  'corrections.reparse': call<EditPlace>()({ target: editTarget, runId: id }),
  /** Drops the sentence's corrections. It can be undone. */
  'corrections.revert': call<EditPlace>()({ target: editTarget }),
  'corrections.remark': call<EditPlace>()({
    target: editTarget,
    flagged: z.boolean().optional(),
    note: z.string().max(100_000).optional(),
  }),
  /** Null if there is nothing to undo, or to redo. */
  'corrections.undo': call<EditPlace | null>()({ corpusId: id }),
  'corrections.redo': call<EditPlace | null>()({ corpusId: id }),
};
