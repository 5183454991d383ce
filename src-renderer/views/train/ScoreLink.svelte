<!-- A score that opens the analysis behind it. -->
<script lang="ts">
  import type { LayerInfo } from '../../../src-shared/contract/corpora.ts';
  import type { Split } from '../../../src-shared/treebank/splits.ts';
  import { linkTo } from '../../client/route.svelte.ts';

  let { layer, split, score }: { layer: LayerInfo; split?: Split; score: number } = $props();
</script>

<a href={linkTo('trees', { corpus: layer.corpusId, layer: layer.id, split, tab: 'analysis' })}>
  {score.toFixed(1)}
</a>
