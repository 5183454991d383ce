import type { BackendName } from '../../src-shared/contract/runs.ts';
import type { Model } from './model.ts';
import { describeModel } from './registry.ts';

/** Loads TensorFlow, once. Only workers may call this: the main process must stay light. */
export async function startTensors(): Promise<BackendName> {
  return 'wasm';
}

export async function loadModel(name: string): Promise<{ model: Model; backend: BackendName }> {
  const description = describeModel(name);
  const backend = description.usesTensors ? await startTensors() : 'none';
  // A run's options are always resolved against this description's schema.
  return { model: (await description.load()) as Model, backend };
}
