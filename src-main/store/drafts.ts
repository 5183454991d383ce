import type { Draft } from '../../src-shared/contract/grammars.ts';
import type { Workspace } from './workspace.ts';

export function listDrafts(workspace: Workspace): Record<string, Draft> {
  const rows = workspace.all<{ key: string; value: string }>(
    'SELECT key, value FROM drafts ORDER BY rowid',
  );
  return Object.fromEntries(rows.map(({ key, value }) => [key, JSON.parse(value)]));
}

/** Only the given fields change, so a sentence typed in one window undoes no edit in another. */
export function changeDraft(workspace: Workspace, key: string, change: Draft): void {
  const patch = JSON.stringify(change);
  workspace.run(
    `INSERT INTO drafts VALUES (?, json_patch('{}', ?))
     ON CONFLICT (key) DO UPDATE SET value = json_patch(value, ?)`,
    key,
    patch,
    patch,
  );
}
