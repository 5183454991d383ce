/** What the desktop app's menus, and the system, ask of the page. */
export type DesktopCommand =
  | 'import-files'
  | 'import-folder'
  | 'open-workspace'
  | 'show-workspace'
  | 'back'
  | 'forward'
  | 'undo'
  | 'redo'
  /** There is something for `files.handed`. */
  | 'collect';

/** The event on the page's `window` whose `detail` is a DesktopCommand. */
export const COMMAND_EVENT = 'coppice-command';
