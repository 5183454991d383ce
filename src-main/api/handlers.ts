import type { calls } from '../../src-shared/api.ts';
import { attachmentHandlers } from './attachment.ts';
import { corpusHandlers } from './corpora.ts';
import { experimentHandlers } from './experiments.ts';
import { exportHandlers } from './exports.ts';
import { fileHandlers } from './files.ts';
import { grammarHandlers } from './grammars.ts';
import type { Handlers } from './handler.ts';
import { importHandlers } from './imports.ts';
import { jobHandlers } from './jobs.ts';
import { learningHandlers } from './learning.ts';
import { priorHandlers } from './priors.ts';
import { readingHandlers } from './readings.ts';
import { runHandlers } from './runs.ts';
import { textHandlers } from './text.ts';
import { treeHandlers } from './trees.ts';
import { workspaceHandlers } from './workspaces.ts';

export const handlers: Handlers<typeof calls> = {
  ...attachmentHandlers,
  ...corpusHandlers,
  ...experimentHandlers,
  ...exportHandlers,
  ...fileHandlers,
  ...grammarHandlers,
  ...importHandlers,
  ...jobHandlers,
  ...learningHandlers,
  ...priorHandlers,
  ...readingHandlers,
  ...runHandlers,
  ...textHandlers,
  ...treeHandlers,
  ...workspaceHandlers,
};
