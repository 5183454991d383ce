import type { ModelDescription } from '../model.ts';

export const ccmModels: ModelDescription[] = [];
