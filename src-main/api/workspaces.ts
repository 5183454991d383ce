import type { workspaceCalls } from '../../src-shared/contract/workspaces.ts';
import { VERSION } from '../files/package-paths.ts';
import type { Handlers } from './handler.ts';

export const workspaceHandlers: Handlers<typeof workspaceCalls> = {
  'workspace.info': ({ workspace }) => ({ path: workspace.path, version: VERSION }),
};
