import { app, BrowserWindow, dialog, protocol, session, utilityProcess } from 'electron';
import { parseArgs } from 'node:util';
import { messageOf } from '../../src-shared/errors.ts';
import type { Host } from '../api/host.ts';
import { createApp } from '../api/http.ts';
import { Workbench } from '../api/workbench.ts';
import { WORKER_SCRIPT } from '../files/package-paths.ts';

const HOME = 'app://coppice/';
/** The page copies trees, and needs no other permission. */
const isPermitted = (permission: string) => permission === 'clipboard-sanitized-write';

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
    save: async (defaultPath) =>
      (await dialog.showSaveDialog({ defaultPath, properties: ['showOverwriteConfirmation'] }))
        .filePath,
  },
};

async function openWindow(): Promise<void> {
  const { values } = parseArgs({ options: { workspace: { type: 'string' } }, strict: false });
  const workbench = new Workbench(values.workspace as string | undefined, host);
  const handler = createApp(workbench);
  protocol.handle('app', (request) =>
    request.url.startsWith(HOME) ? handler.fetch(request) : new Response(null, { status: 404 }),
  );
  session.defaultSession.setPermissionCheckHandler((_page, permission) => isPermitted(permission));
  session.defaultSession.setPermissionRequestHandler((_page, permission, answer) =>
    answer(isPermitted(permission)),
  );
  app.once('will-quit', (event) => {
    event.preventDefault();
    void workbench.close().finally(() => app.exit());
  });
  const window = new BrowserWindow({
    ...{ width: 1400, height: 900, minWidth: 900, minHeight: 560, title: 'Coppice' },
    // The spelling checker would download dictionaries.
    webPreferences: {
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  app.on('second-instance', () => {
    if (window.isMinimized()) window.restore();
    window.focus();
  });
  await window.loadURL(HOME);
}

protocol.registerSchemesAsPrivileged([
  {
    scheme: 'app',
    privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true },
  },
]);
app.enableSandbox();
app.on('web-contents-created', (_event, contents) => {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.on('will-attach-webview', (event) => event.preventDefault());
  // Loading the page again counts as a navigation too.
  contents.on('will-navigate', (event) => {
    if (event.url.split('#')[0] !== HOME) event.preventDefault();
  });
});
app.on('window-all-closed', () => app.quit());

if (app.requestSingleInstanceLock()) {
  // A top-level await here would deadlock: `ready` waits for this module to finish loading.
  app
    .whenReady()
    .then(openWindow)
    .catch((error: unknown) => {
      dialog.showErrorBox('Coppice cannot start', messageOf(error));
      app.exit(1);
    });
} else app.quit();
