import type { CorpusInfo, LayerInfo } from '../../../src-shared/contract/corpora.ts';
import { counted } from '../../../src-shared/wording.ts';
import { call } from '../../client/api.ts';
import { askToConfirm } from '../../client/confirm.svelte.ts';

export async function removeCorpus({ id: corpusId, name }: CorpusInfo): Promise<void> {
  const { corrections } = await call('corpora.describe', { corpusId });
  const message =
    corrections > 0
      ? `Your work on ${counted(corrections, 'sentence')} will be lost, and this cannot be undone. Export your corrections first if you need them.`
      : 'Its layers of trees go with it. The files that it came from stay.';
  if (await askToConfirm({ title: `Remove ${name}?`, message, action: 'Remove' })) {
    await call('corpora.remove', { corpusId, force: corrections > 0 });
  }
}

export async function removeLayer({ id: layerId, name, kind }: LayerInfo): Promise<void> {
  const force = kind === 'corrections';
  const message = force
    ? 'Your corrections in it will be lost, and this cannot be undone.'
    : 'Its trees go. The text stays.';
  if (await askToConfirm({ title: `Remove the layer ${name}?`, message, action: 'Remove' })) {
    await call('layers.remove', { layerId, force });
  }
}
