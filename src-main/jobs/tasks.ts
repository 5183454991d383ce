/** Every kind of job. A worker loads only the module that it runs. */
export const TASKS = {
  import: async () => (await import('./tasks/import.ts')).importCorpus,
  importLayer: async () => (await import('./tasks/import-layer.ts')).importLayer,
  consensus: async () => (await import('./tasks/consensus.ts')).consensus,
  revise: async () => (await import('./tasks/revise.ts')).revise,
  editText: async () => (await import('./tasks/edit-text.ts')).editTextTask,
  describe: async () => (await import('./tasks/describe.ts')).describe,
  exportFiles: async () => (await import('./tasks/export-file.ts')).exportFiles,
  backUp: async () => (await import('./tasks/back-up.ts')).backUp,
  sweep: async () => (await import('./tasks/sweep.ts')).sweep,

  export: async () => (await import('./tasks/export.ts')).exportLayer,

  train: async () => (await import('./tasks/train.ts')).train,
  parse: async () => (await import('./tasks/parse.ts')).parse,
  helpParse: async () => (await import('./shared-parsing.ts')).helpParse,
  exportModel: async () => (await import('./tasks/model-file.ts')).exportModel,
  importModel: async () => (await import('./tasks/model-file.ts')).importModel,
  findClasses: async () => (await import('./tasks/priors.ts')).findClasses,
  priorsOfRun: async () => (await import('./tasks/priors.ts')).priorsOfRun,
  check: async () => (await import('./tasks/check.ts')).check,
  packCorpora: async () => (await import('./tasks/cluster.ts')).packCorpora,
  writeResult: async () => (await import('./tasks/cluster.ts')).writeResult,
  collectResults: async () => (await import('./tasks/cluster.ts')).collectResults,
  probe: async () => (await import('../models/load.ts')).startTensors,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[1];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;
