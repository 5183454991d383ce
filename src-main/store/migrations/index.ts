import { dataModel } from './001-data-model.ts';

/** A workspace's `user_version` is how many of these it has had. A released one never changes. */
export const MIGRATIONS = [dataModel];
