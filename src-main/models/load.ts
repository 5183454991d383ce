import type { BackendName } from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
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

/** Starts whatever computes this model. */
export async function prepareBackend(name: string): Promise<BackendName> {
  return describeModel(name).usesTensors ? startTensors() : 'none';
}

/** A model of dependencies. */
export async function loadModel(name: string): Promise<{ model: Model; backend: BackendName }> {
  const description = describeModel(name);
  if (description.trees !== 'dependency') {
    throw new UserError(`${name} makes brackets, and this needs a model of dependencies.`);
  }
  const backend = await prepareBackend(name);
  // A run's options are always resolved against this description's schema.
  return { model: (await description.load()) as Model, backend };
}
