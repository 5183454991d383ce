<script lang="ts">
  import { rectY, ruleY } from '@observablehq/plot';
  import type { CorpusInfo } from '../../../src-shared/contract/corpora.ts';
  import { SPLITS } from '../../../src-shared/treebank/splits.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { call } from '../../client/api.ts';
  import { Loaded } from '../../client/loaded.svelte.ts';
  import { linkTo } from '../../client/route.svelte.ts';
  import { workspace } from '../../client/workspace.svelte.ts';
  import Page from '../../components/Page.svelte';
  import Plot from '../../components/Plot.svelte';
  import { SERIES_COLORS } from '../../../src-shared/layout/palette.ts';
  import CorpusFiles from './CorpusFiles.svelte';
  import CorpusLayers from './CorpusLayers.svelte';
  import TagMapping from './TagMapping.svelte';

  let { corpus, onimport }: { corpus: CorpusInfo; onimport(kind: 'layer' | 'revision'): void } =
    $props();

  const loaded = new Loaded(
    () => (void workspace.revision, call('corpora.describe', { corpusId: corpus.id })),
  );
  const details = $derived(loaded.value);
  const number = (value: number) => value.toLocaleString('en-US');
  const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;
  const splits = $derived(
    SPLITS.flatMap((split) =>
      corpus.splits[split] ? `${split} ${number(corpus.splits[split])}` : [],
    ),
  );
  const lengths = $derived(
    details?.lengths.map(([words, sentences]) => ({ words, sentences })) ?? [],
  );
</script>

{#snippet figure(label: string, value: string, help: string)}
  <div>
    <dt class="help">{label}</dt>
    <dd class="value">{value}</dd>
    <dd class="help">{help}</dd>
  </div>
{/snippet}

<Page title={corpus.name}>
  {#snippet actions()}
    <a class="button quiet" href={linkTo('corpora')}>All corpora</a>
    <a class="button" href={linkTo('trees', { corpus: corpus.id })}>Open</a>
    <a class="button primary" href={linkTo('train', { corpus: corpus.id })}>Induce trees</a>
  {/snippet}
  {#if loaded.error}<p class="callout danger" role="alert">{loaded.error}</p>{/if}
  {#if details}
    <dl class="card">
      {@render figure(
        'Sentences',
        number(corpus.sentences),
        splits.join(' · ') || 'not divided into splits',
      )}
      {@render figure(
        'Words',
        number(corpus.words),
        `${(corpus.words / corpus.sentences).toFixed(1)} a sentence, at most ${lengths.at(-1)?.words}`,
      )}
      {const trees = $derived(details.trees || details.bracketTrees)}
      {@render figure(
        'Gold trees',
        number(trees),
        trees > 0
          ? `${percent(trees, corpus.sentences)} of the sentences`
          : 'induced trees cannot be scored',
      )}
      {#if details.trees === 0 && details.bracketTrees > 0}
        {@render figure(
          'Phrases',
          number(details.phrases.reduce((sum, [, count]) => sum + count, 0)),
          `${counted(details.phrases.length, 'label')}: ${details.phrases
            .slice(0, 4)
            .map(([label]) => label)
            .join(', ')}${details.phrases.length > 4 ? '…' : ''}`,
        )}
      {:else}
        {@render figure(
          'Crossing arcs',
          details.arcs > 0 ? percent(details.crossingArcs, details.arcs) : '–',
          details.arcs > 0
            ? `in ${counted(details.crossingTrees, 'tree')}; induced arcs never cross`
            : 'known only from gold trees',
        )}
      {/if}
    </dl>
    <div class="columns">
      <TagMapping corpusId={corpus.id} {details} />
      <div class="stack">
        <Plot
          title="Sentence lengths"
          rows={lengths}
          options={{
            height: 150,
            marginTop: 10,
            marginBottom: 34,
            x: {
              label: 'Words, with punctuation',
              labelArrow: false,
              tickSize: 3,
              tickFormat: (value) => (Number.isInteger(value) ? `${value}` : ''),
            },
            y: {
              label: null,
              grid: true,
              ticks: 3,
              tickSize: 0,
              tickFormat: (value) => (Number.isInteger(value) ? number(value) : ''),
            },
            marks: [
              rectY(lengths, {
                x1: ({ words }) => words - 0.42,
                x2: ({ words }) => words + 0.42,
                y: 'sentences',
                fill: SERIES_COLORS[0],
              }),
              ruleY([0], { strokeOpacity: 0.3 }),
            ],
          }}
        />
        <section aria-label="Problems">
          <h3>Problems found</h3>
          <ul>
            {#each details.problems as problem, index (index)}
              <li>
                <a href={linkTo('trees', { corpus: corpus.id, sentence: problem.sentence })}>
                  Sentence {problem.sentence}
                </a>
                <span class="muted">{problem.text}</span>
              </li>
            {:else}
              <li class="muted">None.</li>
            {/each}
            {#if details.problemCount > details.problems.length}
              <li class="muted">
                And {number(details.problemCount - details.problems.length)} more.
              </li>
            {/if}
          </ul>
        </section>
        <CorpusLayers {corpus} onimport={() => onimport('layer')} />
        <CorpusFiles {corpus} files={details.files} onimport={() => onimport('revision')} />
      </div>
    </div>
  {/if}
</Page>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(4, auto);
    gap: 16px;
  }

  .value {
    font-size: 20px;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }

  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(400px, 100%), 1fr));
    gap: 24px 40px;
    align-items: start;
    margin-top: 6px;
  }

  .stack {
    gap: 22px;
  }

  ul {
    max-height: 150px;
    margin: 4px 0 0;
    padding: 0;
    overflow: auto;
    list-style: none;
  }
</style>
