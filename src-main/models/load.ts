import type { BackendName } from '../../src-shared/contract/runs.ts';
import { useBackend, type TensorBackend } from '../tensors/backend.ts';
import type { Model } from './model.ts';
import { describeModel } from './registry.ts';

let started: Promise<TensorBackend> | undefined;

async function start(name: TensorBackend): Promise<TensorBackend> {
  await useBackend(name);
  (await import('../tensors/self-check.ts')).checkKernels();
  return name;
}

/**
 * Loads native TensorFlow or, failing that or under COPPICE_BACKEND=wasm, its WebAssembly build.
 * Only workers may call this: the main process must stay light.
 */
export function startTensors(): Promise<BackendName> {
  return (started ??=
    process.env.COPPICE_BACKEND === 'wasm'
      ? start('wasm')
      : start('native').catch(() => start('wasm')));
}

export async function loadModel(name: string): Promise<{ model: Model; backend: BackendName }> {
  const description = describeModel(name);
  const backend = description.usesTensors ? await startTensors() : 'none';
  // A run's options are always resolved against this description's schema.
  return { model: (await description.load()) as Model, backend };
}
