import { UserError } from '../../src-shared/errors.ts';
import { quoted } from '../../src-shared/wording.ts';
import { baselines } from './baselines/description.ts';
import { bracketBaselines } from './bracket-baselines/description.ts';
import { ccmModels } from './ccm/description.ts';
import { distanceModels } from './distances/description.ts';
import { inducedPcfgs } from './induced-pcfg/description.ts';
import { unsupervisedDopModels } from './u-dop/description.ts';
import { dmv } from './dmv/description.ts';
import { dopModels } from './dop/description.ts';
import type { ModelDescription } from './model.ts';
import { pcfg } from './pcfg/description.ts';
import { priorsAlone } from './priors/description.ts';
import { rnngVae } from './rnng-vae/description.ts';
import { urnng } from './urnng/description.ts';

/** The first is the default. */
export const MODELS: ModelDescription[] = [
  rnngVae,
  dmv,
  priorsAlone,
  ...baselines,
  pcfg,
  ...dopModels,
  ...ccmModels,
  ...unsupervisedDopModels,
  ...distanceModels,
  ...inducedPcfgs,
  urnng,
  ...bracketBaselines,
];

export function describeModel(name: string): ModelDescription {
  const description = MODELS.find((model) => model.name === name.toLowerCase());
  if (description) return description;
  const names = MODELS.map((model) => model.name).join(', ');
  throw new UserError(`There is no model ${quoted(name)}. Choose one of ${names}.`);
}
