import type { Kernels } from './kernels.ts';

export type TensorBackend = 'native' | 'wasm';

/** The kernels that all tensor code runs on. `useBackend` sets them. */
export let kernels: Kernels;

/** Throws if the backend cannot be loaded. */
export async function useBackend(name: TensorBackend): Promise<void> {
  kernels =
    name === 'native'
      ? (await import('./native.ts')).native
      : await (await import('./wasm.ts')).startWasm();
}
