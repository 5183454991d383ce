<!-- Shows the classes that training would find, and edits the option that names them. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import type { CorpusPart } from '../../../src-shared/contract/call.ts';
  import type { ClassInfo } from '../../../src-shared/contract/priors.ts';
  import type { OptionValues } from '../../../src-shared/options.ts';
  import { formatClassNames, parseClassNames } from '../../../src-shared/priors/class-names.ts';
  import { call, finished } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import Dialog from '../Dialog.svelte';
  import ClassTable from './ClassTable.svelte';

  interface Props {
    part: CorpusPart;
    /** Every option's value. */
    values: OptionValues;
    onapply(changes: OptionValues): void;
    onclose(): void;
  }

  let { part, values, onapply, onclose }: Props = $props();

  const opened = untrack(() => values);
  const names = new SvelteMap(parseClassNames(`${opened.classes}`));
  let tags = $state(opened.tags);
  let asked = $state(opened.classes);

  const found = new Loaded(() => {
    const options = { tags, classes: asked, priors: opened.priors, verbOrder: opened.verbOrder };
    return call('priors.classes', { part, options }).then(finished);
  });
  const wordOf = ({ named, examples }: ClassInfo) => named?.word ?? examples[0];
  const classes = $derived(
    found.value?.map((info) => {
      const tag = names.get(wordOf(info));
      return { ...info, named: tag ? { word: wordOf(info), tag } : undefined };
    }),
  );

  function name(info: ClassInfo, tag: string) {
    if (tag === '') names.delete(wordOf(info));
    else names.set(wordOf(info), tag);
  }

  function clear() {
    names.clear();
    // Names from another corpus may be what kept the classes from loading.
    if (found.error) asked = '';
  }
</script>

<Dialog
  title="Word classes"
  width={940}
  action="Apply"
  onsubmit={() => onapply({ ...(tags && { tags }), classes: formatClassNames(names) })}
  {onclose}
>
  <p class="muted">
    The words of a class occur in like places and end alike. A question mark shows a guess: choose
    the right tag where you know it. Classes with the same tag merge.
  </p>
  {#if found.isLoading}
    <p class="callout" role="status">Sorting the words into classes…</p>
  {:else if found.error}
    <p class="callout danger" role="alert">{found.error}</p>
  {:else if classes?.length}
    <ClassTable {classes} onname={name} />
  {:else}
    <div class="callout row">
      <p class="grow">This corpus has its own tags, so training needs no classes.</p>
      {#if tags}<button type="button" onclick={() => (tags = 'ignore')}>
          Ignore its tags
        </button>{/if}
    </div>
  {/if}
  {#snippet extra()}
    <button type="button" disabled={names.size === 0} onclick={clear}>Clear my names</button>
  {/snippet}
</Dialog>
