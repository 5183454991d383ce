import { Resident } from '../jobs/resident.ts';
import type { ServiceName } from '../jobs/services.ts';
import type { Backend } from './backend.ts';

const residents = new WeakMap<Backend, Map<string, unknown>>();

/** The backend's one resident worker of this kind and environment. */
export function resident<Name extends ServiceName>(
  backend: Backend,
  service: Name,
  env: NodeJS.ProcessEnv = {},
): Resident<Name> {
  const own = residents.get(backend) ?? new Map<string, unknown>();
  const key = JSON.stringify([service, env]);
  if (!own.has(key)) {
    const start = () => backend.host.startWorker({ ...process.env, ...env });
    const made = new Resident(service, backend.workspace.path, start);
    backend.onClose(() => made.close());
    residents.set(backend, own.set(key, made));
  }
  return own.get(key) as Resident<Name>;
}
