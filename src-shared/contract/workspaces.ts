import { z } from 'zod';
import { call } from './call.ts';
import { ticket, type SavedFile } from './files.ts';
import type { Started } from './jobs.ts';

export const WORKSPACE_EXTENSION = '.coppice';

export interface WorkspaceInfo {
  path: string;
  version: string;
  /** The paths that `workspace.open` accepts. */
  others: string[];
}

export const workspaceCalls = {
  'workspace.info': call<WorkspaceInfo>()({}),
  /** After each of these three, the page must be loaded again. */
  'workspace.open': call<null>()({ path: z.string() }),
  /** An uploaded file is copied beside the open workspace first. */
  'workspace.openFile': call<null>()({ ticket }),
  'workspace.create': call<null>()({ name: z.string().trim().min(1).max(100) }),
  'workspace.backUp': call<Started<SavedFile> | null>()({}),
};
