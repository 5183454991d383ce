import type { StartWorker } from '../jobs/worker-process.ts';

/** All that differs between Electron and a browser or terminal. */
export interface Host {
  startWorker: StartWorker;
  /** Moves the window to another workspace. The command line has none. */
  openWorkspace?(path: string): Promise<void>;
  /** Native dialogs. Without them, the page uploads and downloads. */
  dialogs?: {
    open(): Promise<string[]>;
    save(suggestedName: string): Promise<string | undefined>;
  };
}
