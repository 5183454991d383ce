import type { treeCalls } from '../../src-shared/contract/trees.ts';
import type { Handlers } from './handler.ts';

export const treeHandlers: Handlers<typeof treeCalls> = {};
