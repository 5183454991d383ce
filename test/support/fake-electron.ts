// Stands in for the `electron` module, and records what the entry does with it.
import { fork } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { registerHooks } from 'node:module';

registerHooks({
  resolve: (name, context, next) => next(name === 'electron' ? import.meta.url : name, context),
});

const ready = Promise.withResolvers();
export const seen = {
  hasLock: true,
  isReady: false,
  windows: [],
  handlers: {},
  exit: Promise.withResolvers(),
  loaded: Promise.withResolvers(),
};

export function becomeReady() {
  seen.isReady = true;
  ready.resolve();
}

function beforeReady(name, value) {
  if (seen.isReady) throw new Error(`${name} must come before ready.`);
  seen[name] = value;
}

function afterReady(name) {
  if (!seen.isReady) throw new Error(`${name} must come after ready.`);
}

export const screen = {
  getPrimaryDisplay() {
    afterReady('screen');
    return { workAreaSize: { width: 1366, height: 728 } };
  },
};

export const Menu = {
  buildFromTemplate: (template) => template.flatMap(({ submenu = [] }) => submenu),
  setApplicationMenu: (items) => (seen.menuItems = items),
};

export const app = Object.assign(new EventEmitter(), {
  whenReady: () => ready.promise,
  requestSingleInstanceLock(data) {
    seen.lockData = structuredClone(data);
    return seen.hasLock;
  },
  setAboutPanelOptions() {},
  enableSandbox: () => beforeReady('isSandboxed', true),
  quit: () => (seen.hasQuit = true),
  exit: (code = 0) => seen.exit.resolve(code),
});

export const protocol = {
  registerSchemesAsPrivileged: (schemes) => beforeReady('schemes', schemes),
  handle: (scheme, handler) => (seen.handlers[scheme] = handler),
};

export const session = {
  defaultSession: {
    setPermissionCheckHandler: (handler) => (seen.checkPermission = handler),
    setPermissionRequestHandler: (handler) => (seen.requestPermission = handler),
  },
};

export const dialog = {
  async showOpenDialog(_window, { properties }) {
    seen.dialogProperties = properties;
    return { filePaths: seen.chosenFiles };
  },
  showSaveDialog: async () => ({ filePath: seen.chosenTarget }),
  showErrorBox: (_title, message) => seen.loaded.reject(new Error(message)),
};

export class BrowserWindow {
  webContents = Object.assign(new EventEmitter(), {
    executeJavaScript: async (script) => seen.runInPage?.(script),
    setWindowOpenHandler: (handler) => (this.onOpen = handler),
  });

  constructor(options) {
    afterReady('BrowserWindow');
    this.options = options;
    seen.windows.push(this);
    app.emit('web-contents-created', {}, this.webContents);
  }

  isDestroyed = () => false;
  isMinimized = () => false;
  focus = () => (this.isFocused = true);
  loadURL = async (url) => seen.loaded.resolve(url);
}

/** The child gets a `parentPort` that wraps messages in `.data`, as a utility process does. */
const PARENT_PORT = `data:text/javascript,process.parentPort = {
  on: (_, listener) => process.on('message', (data) => listener({ data })),
  postMessage: (message) => process.send(message) };`;

export const utilityProcess = {
  fork(script, args, { env }) {
    afterReady('utilityProcess');
    const child = fork(script, args, {
      env,
      execArgv: ['--import', PARENT_PORT],
      serialization: 'advanced',
    });
    return Object.assign(child, { postMessage: (message) => child.send(message) });
  },
};
