import type { StartWorker } from '../jobs/worker-process.ts';
import type { HandedFiles } from './handed-files.ts';

/** All that differs between Electron and a browser or terminal. */
export interface Host {
  startWorker: StartWorker;
  /** Moves the window to another workspace. The command line has none. */
  openWorkspace?(path: string): Promise<void>;
  /** Native dialogs. Without them, the page uploads and downloads. */
  dialogs?: {
    open(what: 'file' | 'files' | 'folder'): Promise<string[]>;
    save(suggestedName: string): Promise<string | undefined>;
  };
  /** What the user opened with the desktop app from outside it. */
  handed?: HandedFiles;
}
