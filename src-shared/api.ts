import type { z } from 'zod';
import { attachmentCalls } from './contract/attachment.ts';
import { corpusCalls } from './contract/corpora.ts';
import { experimentCalls } from './contract/experiments.ts';
import { exportCalls } from './contract/exports.ts';
import { fileCalls } from './contract/files.ts';
import { grammarCalls } from './contract/grammars.ts';
import { importCalls } from './contract/imports.ts';
import { jobCalls, type JobInfo } from './contract/jobs.ts';
import { learningCalls } from './contract/learning.ts';
import { priorCalls } from './contract/priors.ts';
import { readingCalls } from './contract/readings.ts';
import { runCalls, type CurvePoint } from './contract/runs.ts';
import { textCalls } from './contract/text.ts';
import { treeCalls } from './contract/trees.ts';
import { workspaceCalls } from './contract/workspaces.ts';

/**
 * Everything that the window can ask of the backend. A call is `POST /api/call/NAME` with its input
 * as JSON. It answers with its output or, under an error status, with an ApiFailure.
 */
export const calls = {
  ...attachmentCalls,
  ...corpusCalls,
  ...experimentCalls,
  ...exportCalls,
  ...fileCalls,
  ...grammarCalls,
  ...importCalls,
  ...jobCalls,
  ...learningCalls,
  ...priorCalls,
  ...readingCalls,
  ...runCalls,
  ...textCalls,
  ...treeCalls,
  ...workspaceCalls,
};

export type CallName = keyof typeof calls;
/** What the window sends; the handler gets it with defaults filled in. */
export type InputOf<Name extends CallName> = z.input<(typeof calls)[Name]['input']>;
export type ParsedInputOf<Name extends CallName> = z.output<(typeof calls)[Name]['input']>;
export type OutputOf<Name extends CallName> = Exclude<(typeof calls)[Name]['output'], undefined>;

export interface ApiFailure {
  error: string;
}

/** Sent as server-sent events from `GET /api/events`. */
export type BackendEvent =
  | { type: 'job'; job: JobInfo }
  | { type: 'curve'; runId: number; point: CurvePoint }
  /** Corpora, layers or runs have changed, here or in another process. */
  | { type: 'changed' };
