import { app, BrowserWindow, dialog, protocol, utilityProcess } from 'electron';
import { parseArgs } from 'node:util';
import { messageOf } from '../../src-shared/errors.ts';
import { Backend, workspacePath } from '../api/backend.ts';
import type { Host } from '../api/host.ts';
import { createApp } from '../api/http.ts';
import { WORKER_SCRIPT } from '../files/package-paths.ts';

const host: Host = {
  startWorker(env) {
    const preload = env.COPPICE_WORKER_PRELOAD && { LD_PRELOAD: env.COPPICE_WORKER_PRELOAD };
    const child = utilityProcess.fork(WORKER_SCRIPT, [], { env: { ...env, ...preload } });
    return {
      send: (message) => child.postMessage(message),
      onMessage: (listener) => void child.on('message', listener),
      onExit: (listener) => void child.on('exit', (code) => listener(`exit code ${code}`)),
      // A process that has not spawned yet cannot be killed.
      kill: () => void (child.kill() || child.once('spawn', () => child.kill())),
    };
  },
  dialogs: {
    open: async () =>
      (await dialog.showOpenDialog({ properties: ['openFile', 'multiSelections'] })).filePaths,
    save: async (defaultPath) => (await dialog.showSaveDialog({ defaultPath })).filePath,
  },
};

async function openWindow(): Promise<void> {
  const { values } = parseArgs({ options: { workspace: { type: 'string' } }, strict: false });
  const backend = new Backend(workspacePath(values.workspace as string | undefined), host);
  backend.watch();
  const handler = createApp(backend);
  protocol.handle('app', (request) => handler.fetch(request));
  app.once('will-quit', (event) => {
    event.preventDefault();
    void backend.close().finally(() => app.exit());
  });
  const window = new BrowserWindow({ width: 1400, height: 900, title: 'Coppice' });
  await window.loadURL('app://coppice/');
}

protocol.registerSchemesAsPrivileged([
  {
    scheme: 'app',
    privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true },
  },
]);
app.on('window-all-closed', () => app.quit());
// A top-level await here would deadlock: `ready` waits for this module to finish loading.
app
  .whenReady()
  .then(openWindow)
  .catch((error: unknown) => {
    dialog.showErrorBox('Coppice cannot start', messageOf(error));
    app.exit(1);
  });
