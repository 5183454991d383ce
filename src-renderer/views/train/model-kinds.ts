import type { ModelInfo } from '../../../src-shared/contract/runs.ts';

/** In the order of the list. */
const KINDS = {
  dependency: 'Induces dependencies',
  bracket: 'Induces brackets',
  supervised: 'Learns brackets from a treebank',
  dependencyBaseline: 'Dependencies to compare with',
  bracketBaseline: 'Brackets to compare with',
};

export function kindOf({ trees, supervision, options }: ModelInfo): string {
  if (supervision === 'trees') return KINDS.supervised;
  // Only a baseline has nothing to set.
  return Object.keys(options).length > 0 ? KINDS[trees] : KINDS[`${trees}Baseline`];
}

export function modelsByKind(models: ModelInfo[]): [kind: string, models: ModelInfo[]][] {
  const order = Object.values(KINDS);
  return [...Map.groupBy(models, kindOf)].sort(
    ([first], [second]) => order.indexOf(first) - order.indexOf(second),
  );
}
