import type { MenuItemConstructorOptions as Item } from 'electron';
import type { DesktopCommand } from '../../src-shared/contract/desktop.ts';

const LINE: Item = { type: 'separator' };

/**
 * Electron offers a key to the page first, and to the menu only if the page leaves it alone. So
 * Undo and Redo may share the tree editor's keys; no other item does.
 */
export function menuTemplate(platform: string, send: (command: DesktopCommand) => void): Item[] {
  const isMac = platform === 'darwin';
  const onMac = (items: Item[], elsewhere: Item[] = []) => (isMac ? items : elsewhere);
  const item = (label: string, command: DesktopCommand, accelerator?: string): Item => ({
    label,
    accelerator,
    click: () => send(command),
  });
  return [
    ...onMac([{ role: 'appMenu' }]),
    {
      label: '&File',
      submenu: [
        item('Import Files…', 'import-files', 'CmdOrCtrl+O'),
        item('Import Folder…', 'import-folder', 'CmdOrCtrl+Shift+O'),
        LINE,
        item('Open Workspace…', 'open-workspace'),
        item('Workspaces and Backups…', 'show-workspace'),
        LINE,
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    {
      label: '&Edit',
      submenu: [
        // The built-in roles would undo typing alone, never a correction.
        item('Undo', 'undo', 'CmdOrCtrl+Z'),
        item('Redo', 'redo', platform === 'win32' ? 'Ctrl+Y' : 'CmdOrCtrl+Shift+Z'),
        LINE,
        { role: 'cut' },
        { role: 'copy' },
        { role: 'paste' },
        { role: 'selectAll' },
      ],
    },
    {
      label: '&View',
      submenu: [
        item('Back', 'back', isMac ? 'Cmd+[' : 'Alt+Left'),
        item('Forward', 'forward', isMac ? 'Cmd+]' : 'Alt+Right'),
        { role: 'reload' },
        LINE,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        // Plus needs Shift on many keyboards.
        { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', visible: false },
        { role: 'zoomOut' },
        LINE,
        { role: 'togglefullscreen' },
      ],
    },
    { role: 'windowMenu' },
    ...onMac([], [{ label: '&Help', submenu: [{ role: 'about' }] }]),
  ];
}
