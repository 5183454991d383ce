import type { Workspace } from '../store/workspace.ts';

/** Every kind of resident worker. Each keeps its state between questions, and is free to be killed. */
export const SERVICES = {
  reader: async (workspace: Workspace) => (await import('./services/reader.ts')).reader(workspace),
  advisor: async (workspace: Workspace) =>
    (await import('./services/advisor.ts')).advisor(workspace),
  grammarian: async (workspace: Workspace) =>
    (await import('./services/grammarian.ts')).grammarian(workspace),
  attacher: async (workspace: Workspace) =>
    (await import('./services/attacher.ts')).attacher(workspace),
  logician: async () => (await import('./services/logician.ts')).logician(),
  // Slow enough to hold up the advisor, so it has a process of its own.
  surveyor: async (workspace: Workspace) =>
    (await import('./services/surveyor.ts')).surveyor(workspace),
};

export type ServiceName = keyof typeof SERVICES;
export type Service<Name extends ServiceName> = Awaited<ReturnType<(typeof SERVICES)[Name]>>;
