import { Backend } from './backend.ts';
import { resumeExperiments } from './experiments/runner.ts';
import type { Host } from './host.ts';
import { isOwnChoice, rememberWorkspace, workspacePath } from './workspace-paths.ts';

/** What a window works on: one backend at a time, since the user may open another workspace. */
export class Workbench {
  backend: Backend;
  readonly #host: Host;

  /** `chosenPath` counts as if the user had opened it in the window. */
  constructor(givenPath: string | undefined, host: Host, chosenPath?: string) {
    const remembers = isOwnChoice(givenPath);
    this.#host = {
      ...host,
      openWorkspace: async (path) => {
        // The new one first: if it is refused, the old one stays open.
        const previous = this.backend;
        this.backend = this.#open(path);
        await previous.close();
        if (remembers) rememberWorkspace(path);
      },
    };
    this.backend = this.#open(chosenPath ?? workspacePath(givenPath));
    if (chosenPath && remembers) rememberWorkspace(chosenPath);
  }

  #open(path: string): Backend {
    const backend = new Backend(path, this.#host);
    backend.watch();
    resumeExperiments(backend);
    return backend;
  }

  close(): Promise<void> {
    return this.backend.close();
  }
}
