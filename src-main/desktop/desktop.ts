import type { BrowserWindow, BrowserWindowConstructorOptions, Size } from 'electron';
import { COMMAND_EVENT, type DesktopCommand } from '../../src-shared/contract/desktop.ts';
import { handedFile, HandedFiles } from '../api/handed-files.ts';
import type { Host } from '../api/host.ts';
import { Workbench } from '../api/workbench.ts';
import { ICON } from '../files/package-paths.ts';
import type { Launch } from './launch.ts';

/** Files that are opened together arrive one by one: on Windows, each from its own process. */
const GATHERING_MS = 400;

export function windowOptions(screen: Size): BrowserWindowConstructorOptions {
  return {
    title: 'Coppice',
    icon: ICON,
    width: Math.min(1400, screen.width),
    height: Math.min(900, screen.height),
    minWidth: 900,
    minHeight: 560,
    // Electron keeps the size and place under this name, and fits them to the screens that are left.
    name: 'workbench',
    windowStatePersistence: true,
    webPreferences: {
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // The spelling checker would download dictionaries.
      spellcheck: false,
    },
  };
}

/** Brings files and menu commands to the window, whether or not it is there yet. */
export class Desktop {
  window?: BrowserWindow;
  readonly #workspace?: string;
  readonly #handed = new HandedFiles();
  #gathering?: NodeJS.Timeout;

  constructor({ workspace, paths }: Launch) {
    this.#workspace = workspace;
    this.#handed.add(paths.map(handedFile));
  }

  /** Starts with the workspace that was double-clicked, so that the usual one is never touched. */
  openWorkbench(host: Host): Workbench {
    const chosen = this.#handed.takeWorkspace();
    return new Workbench(this.#workspace, { ...host, handed: this.#handed }, chosen);
  }

  /** The page also collects whenever it loads, so nothing is lost while there is none. */
  open({ workspace, paths }: Launch): void {
    if (workspace) this.#handed.add([{ path: workspace, kind: 'workspace' }]);
    this.#handed.add(paths.map(handedFile));
    if (!this.window || this.window.isDestroyed()) return;
    if (this.window.isMinimized()) this.window.restore();
    this.window.focus();
    clearTimeout(this.#gathering);
    this.#gathering = setTimeout(() => this.send('collect'), GATHERING_MS);
  }

  /** There is no preload script to carry messages. Only a command's name ever becomes code. */
  send(command: DesktopCommand): void {
    if (!this.window || this.window.isDestroyed()) return;
    const event = `new CustomEvent('${COMMAND_EVENT}', { detail: '${command}' })`;
    void this.window.webContents.executeJavaScript(`dispatchEvent(${event})`);
  }
}
