import envPaths from 'env-paths';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { WORKSPACE_EXTENSION } from '../../src-shared/contract/workspaces.ts';

const dataFolder = () => envPaths('coppice', { suffix: '' }).data;
const recentList = () => join(dataFolder(), 'recent-workspaces.txt');
const RECENT = 10;

/** The workspaces that were opened in the window and still exist, the last one first. */
function recentWorkspaces(): string[] {
  return existsSync(recentList())
    ? readFileSync(recentList(), 'utf8').split('\n').filter(existsSync)
    : [];
}

/** Whether no flag or variable names the workspace, so that the window's choice holds. */
export const isOwnChoice = (given?: string): boolean => !given && !process.env.COPPICE_WORKSPACE;

export function workspacePath(given?: string): string {
  const usual = join(dataFolder(), `workspace${WORKSPACE_EXTENSION}`);
  return resolve(given || process.env.COPPICE_WORKSPACE || (recentWorkspaces()[0] ?? usual));
}

export function rememberWorkspace(path: string): void {
  const paths = [...new Set([path, workspacePath(), ...recentWorkspaces()])].slice(0, RECENT);
  mkdirSync(dataFolder(), { recursive: true });
  writeFileSync(recentList(), paths.join('\n'));
}

/** The workspaces that the window offers: recent ones, and those beside the open one. */
export function otherWorkspaces(open: string): string[] {
  const beside = readdirSync(dirname(open))
    .filter((name) => name.endsWith(WORKSPACE_EXTENSION))
    .map((name) => join(dirname(open), name));
  return [...new Set([...recentWorkspaces(), ...beside])].filter((path) => path !== open);
}
