export const median = (values: number[]): number =>
  values.toSorted((first, second) => first - second)[values.length >> 1];
