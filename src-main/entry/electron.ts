import {
  app,
  BrowserWindow,
  dialog,
  Menu,
  protocol,
  screen,
  session,
  utilityProcess,
} from 'electron';
import { messageOf } from '../../src-shared/errors.ts';
import type { Host } from '../api/host.ts';
import { createApp } from '../api/http.ts';
import { Desktop, windowOptions } from '../desktop/desktop.ts';
import { readLaunch, type Launch } from '../desktop/launch.ts';
import { menuTemplate } from '../desktop/menu.ts';
import { VERSION, WORKER_SCRIPT } from '../files/package-paths.ts';

const HOME = 'app://coppice/';
/** The page copies trees, and needs no other permission. */
const isPermitted = (permission: string) => permission === 'clipboard-sanitized-write';

const PICKS = {
  file: ['openFile'],
  files: ['openFile', 'multiSelections'],
  folder: ['openDirectory'],
} as const;

const launch = readLaunch(process.argv, process.defaultApp === true);
const desktop = new Desktop(launch);

const hostIn = (window: BrowserWindow): Host => ({
  startWorker(env) {
    const preload = env.COPPICE_WORKER_PRELOAD && { LD_PRELOAD: env.COPPICE_WORKER_PRELOAD };
    const child = utilityProcess.fork(WORKER_SCRIPT, [], {
      env: { ...env, ...preload },
      stdio: env.COPPICE_DEBUG ? 'inherit' : 'ignore',
    });
    return {
      send: (message) => child.postMessage(message),
      onMessage: (listener) => void child.on('message', listener),
      onExit: (listener) => void child.on('exit', (code) => listener(`exit code ${code}`)),
      // A process that has not spawned yet cannot be killed.
      kill: () => void (child.kill() || child.once('spawn', () => child.kill())),
    };
  },
  dialogs: {
    open: async (what) =>
      (await dialog.showOpenDialog(window, { properties: [...PICKS[what]] })).filePaths,
    save: async (defaultPath) =>
      (
        await dialog.showSaveDialog(window, {
          defaultPath,
          properties: ['showOverwriteConfirmation'],
        })
      ).filePath,
  },
});

async function openWindow(): Promise<void> {
  app.setAboutPanelOptions({ applicationName: 'Coppice', applicationVersion: VERSION });
  const menu = menuTemplate(process.platform, (command) => desktop.send(command));
  Menu.setApplicationMenu(Menu.buildFromTemplate(menu));
  const window = new BrowserWindow(windowOptions(screen.getPrimaryDisplay().workAreaSize));
  desktop.window = window;
  const workbench = desktop.openWorkbench(hostIn(window));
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
  await window.loadURL(HOME).catch((error: NodeJS.ErrnoException) => {
    // The page may reload, or be closed, before it has finished loading.
    if (error.code !== 'ERR_ABORTED' && !window.isDestroyed()) throw error;
  });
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
// macOS sends this before `ready` when the file is what starts the app.
app.on('open-file', (event, path) => {
  event.preventDefault();
  desktop.open({ paths: [path] });
});
// Chromium reorders the second instance's argv, so that instance reads its own and passes the result.
app.on('second-instance', (_event, _argv, _folder, second) => desktop.open(second as Launch));

if (app.requestSingleInstanceLock(launch)) {
  // A top-level await here would deadlock: `ready` waits for this module to finish loading.
  app
    .whenReady()
    .then(openWindow)
    .catch((error: unknown) => {
      dialog.showErrorBox('Coppice cannot start', messageOf(error));
      app.exit(1);
    });
} else app.quit();
