<!-- The ranked parses as cards, of which one is chosen. -->
<script lang="ts">
  import type { ChartParse } from '../../../src-shared/contract/grammars.ts';
  import { svgOf } from '../../../src-shared/formats/svg.ts';
  import { probabilityText, shareText } from '../../../src-shared/grammar/probability-text.ts';
  import { saveFile } from '../../client/files.ts';
  import { notices } from '../../client/notices.svelte.ts';
  import IconButton from '../../components/IconButton.svelte';
  import { constituentsOf, sceneOf } from './picture.ts';
  import TreePicture from './TreePicture.svelte';

  let { parses, chosen = $bindable() }: { parses: ChartParse[]; chosen: number } = $props();
  const name = $props.id();

  const usual = $derived(
    parses
      .map(({ structure }) => constituentsOf(structure))
      .reduce((shared, own) => new Set([...shared].filter((key) => own.has(key)))),
  );

  async function copy(text: string) {
    await navigator.clipboard.writeText(text);
    notices.tell('Copied the brackets');
  }
</script>

<div class="parses" role="radiogroup" aria-label="Parses">
  {#each parses as { tree, structure, logProbability, share }, rank (rank)}
    {const scene = $derived(sceneOf(structure, usual))}
    <article class={{ chosen: rank === chosen }}>
      <header class="row">
        <input
          type="radio"
          {name}
          id="{name}-{rank}"
          value={rank}
          bind:group={chosen}
          aria-label="Parse {rank + 1}"
        />
        <label class="row grow" for="{name}-{rank}">
          <span class="muted">{rank + 1}</span>
          <strong>{probabilityText(logProbability)}</strong>
          <progress value={share} aria-hidden="true"></progress>
          <span class="muted share" title="Its share of the sentence’s total">
            {shareText(share)}
          </span>
        </label>
        <IconButton icon="copy" label="Copy the brackets" onclick={() => copy(tree)} />
        <IconButton
          icon="download"
          label="Save as SVG"
          onclick={() => saveFile(`parse-${rank + 1}.svg`, svgOf([sceneOf(structure)]))}
        />
      </header>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
      <label class="tree" for="{name}-{rank}" tabindex="0">
        <TreePicture {scene} alt={tree} />
      </label>
    </article>
  {/each}
</div>

<style>
  .parses {
    display: flex;
    flex-wrap: wrap;
    gap: 12px;
  }

  article {
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    min-width: 320px;
    max-width: 100%;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 8px;
  }

  .chosen {
    border-color: var(--accent);
  }

  header {
    gap: 0;
    padding: 2px 4px 2px 12px;
    border-bottom: 1px solid var(--line);
    background: var(--surface-sunken);
    font-variant-numeric: tabular-nums;
  }

  label {
    cursor: pointer;
  }

  header label {
    padding: 0 8px;
  }

  progress {
    width: 56px;
    margin-inline-start: auto;
  }

  .share {
    min-width: 38px;
    text-align: end;
  }

  .tree {
    display: flex;
    flex: 1;
    align-items: end;
    justify-content: safe center;
    overflow-x: auto;
  }
</style>
