<script lang="ts">
  import type { ViewedSentence } from '../../../../src-shared/contract/trees.ts';
  import { judgeBrackets } from '../../../../src-shared/layout/bracket-figure.ts';
  import { judge } from '../../../../src-shared/layout/figure.ts';
  import {
    accuracyOf,
    tallyOf,
    type BracketProtocol,
  } from '../../../../src-shared/scoring/parseval.ts';
  import { isError } from '../../../../src-shared/scoring/verdicts.ts';
  import { confidenceAt } from '../../../../src-shared/treebank/dependency-tree.ts';
  import { isRightToLeft, spacedForms } from '../../../../src-shared/treebank/surface.ts';
  import { counted } from '../../../../src-shared/wording.ts';
  import Icon, { type IconName } from '../../../components/Icon.svelte';

  interface Props {
    viewed: ViewedSentence;
    highlighted?: number[];
    /** Where brackets are compared. */
    protocol?: BracketProtocol;
  }

  let { viewed, highlighted = [], protocol }: Props = $props();

  const WORDS_BEFORE_MATCH = 2;
  const MOST_WORDS = 24;

  const { sentence, shown, reference, mask, remark } = $derived(viewed);
  const skipped = $derived(
    highlighted.length > 0 ? Math.max(0, Math.min(...highlighted) - 1 - WORDS_BEFORE_MATCH) : 0,
  );
  const forms = $derived(spacedForms(sentence).slice(skipped, skipped + MOST_WORDS));
  const tally = $derived.by(() => {
    const judged = protocol && judgeBrackets(sentence, mask, protocol, shown, reference);
    return judged && tallyOf(judged, protocol);
  });
  const errors = $derived(
    protocol
      ? tally && tally.gold + tally.predicted - 2 * tally.matched
      : judge(mask, shown, reference)?.filter(isError).length,
  );
  const confidences = $derived(mask.flatMap((_, index) => confidenceAt(shown?.tree, index) ?? []));
  const uncertainty = $derived(
    1 - confidences.reduce((sum, value) => sum + value, 0) / confidences.length,
  );

  const signs: [isShown: unknown, icon: IconName, meaning: string][] = $derived([
    [shown?.problem || reference?.problem, 'warning', 'Broken tree'],
    [shown?.isStale || reference?.isStale, 'split', 'Words changed'],
    [viewed.suspects.some(({ verdict }) => verdict === 'open'), 'inspect', 'Has a suspect arc'],
    [remark.note, 'note', 'Has a note'],
    [remark.flagged, 'flag', 'Flagged'],
    shown?.tree.confirmed?.every(Boolean)
      ? [true, 'check', 'Accepted']
      : [shown?.isCorrected || viewed.hasHiddenCorrection, 'edited', 'Corrected'],
  ]);
</script>

<p class="clip" dir={isRightToLeft(sentence) ? 'rtl' : 'ltr'}>
  {#if highlighted.length === 0}
    {forms.join('')}
  {:else}
    {skipped > 0
      ? '… '
      : ''}{#each forms as form, index (index)}{#if highlighted.includes(skipped + index + 1)}<mark>
          {form.trimEnd()}
        </mark>{form.slice(form.trimEnd().length)}{:else}{form}{/if}{/each}
  {/if}
</p>
<p class="row facts">
  <span class="position">{viewed.position + 1}</span>
  <span>{counted(sentence.words.length, 'word')}</span>
  {#if errors !== undefined}
    <span class={{ errors }}>{errors === 0 ? 'no errors' : counted(errors, 'error')}</span>
  {/if}
  {#if tally}<span>
      F1 {Math.round(accuracyOf(tally.matched, tally.gold, tally.predicted).f1)}
    </span>{:else if confidences.length > 0}<span class="clip">
      {Math.round(100 * uncertainty)}% unsure
    </span>{/if}
  <span class="grow"></span>
  {#each signs.filter(([isShown]) => isShown) as [, icon, meaning] (icon)}
    <span class="row {icon}" role="img" aria-label={meaning} title={meaning}>
      <Icon name={icon} size={12} />
    </span>
  {/each}
</p>

<style>
  .facts {
    gap: 7px;
    color: var(--text-muted);
    font-size: 11px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  .position {
    font-weight: 600;
  }

  .errors,
  .warning,
  .flag {
    color: var(--danger);
  }

  .check,
  .edited {
    color: var(--accent);
  }

  mark {
    border-radius: 2px;
    background: var(--highlight);
    color: inherit;
    font-weight: 600;
  }
</style>
