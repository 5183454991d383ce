import type { ModelDescription } from '../model.ts';

export const distanceModels: ModelDescription[] = [];
