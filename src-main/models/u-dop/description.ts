import type { ModelDescription } from '../model.ts';

export const unsupervisedDopModels: ModelDescription[] = [];
