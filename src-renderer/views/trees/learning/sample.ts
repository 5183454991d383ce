import { call } from '../../../client/api.ts';
import type { TreeSession } from '../session.svelte.ts';

/** Draws more sentences, and opens the first that has not been checked. */
export async function drawSample(session: TreeSession): Promise<void> {
  const layerId = session.layer?.id;
  if (!layerId) return;
  await call('learning.draw', { layerId });
  const { sample } = await call('learning.status', { layerId });
  session.showKind('sample', sample?.positions[sample.checked]);
}
