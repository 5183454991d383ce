import { z } from 'zod';
import { SPLITS } from '../treebank/splits.ts';

export interface Call<Input extends z.ZodType = z.ZodType, Output = unknown> {
  input: Input;
  /** Never set: it only carries the type. */
  output?: Output;
}

/** `call<Output>()({ ...input fields })`. The backend checks every input against its schema. */
export function call<Output>() {
  return <Shape extends z.ZodRawShape>(shape: Shape): Call<z.ZodObject<Shape>, Output> => ({
    input: z.object(shape),
  });
}

export const id = z.int().positive();

/** A whole corpus, or one of its splits. */
export const corpusPart = z.object({ corpusId: id, split: z.enum(SPLITS).optional() });
export type CorpusPart = z.infer<typeof corpusPart>;
