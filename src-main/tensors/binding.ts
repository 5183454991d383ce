import { createRequire } from 'node:module';

export interface Attribute {
  name: string;
  type: number;
  value: number | boolean | string | number[];
}

export interface Output {
  id: number;
  shape: number[];
}

type Constant = `TF_${'FLOAT' | 'INT32' | 'INT64'}` | `TF_ATTR_${AttributeKind}`;
export type AttributeKind = 'TYPE' | 'INT' | 'FLOAT' | 'BOOL' | 'STRING' | 'SHAPE';

/** The part of tfjs-node's `TFJSBinding` that we use. Tensors are numbers that we must delete. */
export interface Binding extends Record<Constant, number> {
  createTensor(shape: number[], type: number, values: Float32Array | Int32Array): number;
  deleteTensor(id: number): void;
  tensorDataSync(id: number): Float32Array;
  executeOp(name: string, attributes: Attribute[], inputs: number[], outputs: number): Output[];
  getNumOfTensors(): number;
}

/**
 * Loads tfjs-node's addon without the JavaScript around it, which would triple the cost of each
 * small op. Throws where there is none.
 */
export function loadBinding(): Binding {
  // TensorFlow reads these as it starts. More threads lose on matrices of the usual sizes.
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '3';
  process.env.TF_NUM_INTRAOP_THREADS ??= '1';
  process.env.TF_NUM_INTEROP_THREADS ??= '1';
  process.env.TF_ENABLE_ONEDNN_OPTS ??= '1';
  // A pooling allocator spares each op several calls of memalign.
  process.env.TF_CPU_ALLOCATOR_USE_BFC ??= 'true';
  const folder = process.env.COPPICE_TFJS_NODE ?? '@tensorflow/tfjs-node';
  return createRequire(import.meta.url)(`${folder}/lib/napi-v8/tfjs_binding.node`);
}
