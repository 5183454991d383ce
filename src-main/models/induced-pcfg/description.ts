import type { ModelDescription } from '../model.ts';

export const inducedPcfgs: ModelDescription[] = [];
