import { call } from './call.ts';

export interface WorkspaceInfo {
  path: string;
  version: string;
}

export const workspaceCalls = {
  'workspace.info': call<WorkspaceInfo>()({}),
};
