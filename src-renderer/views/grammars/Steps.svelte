<!-- Where a parse's probability comes from: its rules or, under DOP, its derivations. -->
<script lang="ts">
  import type { ChartParse } from '../../../src-shared/contract/grammars.ts';
  import { probabilityText } from '../../../src-shared/grammar/probability-text.ts';
  import { counted } from '../../../src-shared/wording.ts';
  import { sceneOf } from './picture.ts';
  import TreePicture from './TreePicture.svelte';

  let { parse, rank }: { parse: ChartParse; rank: number } = $props();
  const { rules, derivations, derivationCount = 0 } = $derived(parse);
  const short = (probability: number) => probabilityText(Math.log(probability), 4);
</script>

{#if rules}
  <section aria-label="Rules of the parse">
    <h2>Rules of parse {rank + 1}</h2>
    <p class="help">From the top down.</p>
    <table>
      <tbody>
        {#each rules as { rule, probability }, index (index)}
          <tr>
            <td><code>{rule.replace('->', '→')}</code></td>
            <td class="number">{short(probability)}</td>
          </tr>
        {/each}
      </tbody>
      <tfoot>
        <tr><th>Product</th><td class="number">{probabilityText(parse.logProbability)}</td></tr>
      </tfoot>
    </table>
  </section>
{:else if derivations}
  <section class="wide" aria-label="Derivations of the parse">
    <h2>{counted(derivationCount, 'derivation')} of parse {rank + 1}</h2>
    <p class="help">
      Each fragment fills the leftmost open place (↓). Fragments multiply, and derivations add up.
      {#if derivations.length < derivationCount}These are the {derivations.length} likeliest.{/if}
    </p>
    <ol>
      {#each derivations as { logProbability, fragments }, index (index)}
        <li class="row">
          <strong>{probabilityText(logProbability, 4)}</strong>
          {#each fragments as { structure, tree, probability }, place (place)}
            <span class="muted" aria-hidden="true">{place === 0 ? '=' : '∘'}</span>
            <figure>
              <TreePicture scene={sceneOf(structure)} alt={tree} zoom={0.85} />
              <figcaption class="help">{short(probability)}</figcaption>
            </figure>
          {/each}
        </li>
      {/each}
    </ol>
  </section>
{/if}

<style>
  .wide {
    flex-basis: 100%;
  }

  table,
  ol {
    margin: 8px 0 0;
    padding: 0;
  }

  :is(td, th) {
    padding: 2px 0;
  }

  td + td,
  th + td {
    padding-inline-start: 16px;
  }

  tfoot :is(td, th) {
    border: 0;
    font-weight: 600;
  }

  ol {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 620px), 1fr));
    column-gap: 28px;
  }

  li {
    flex-wrap: wrap;
    gap: 0 2px;
    padding-bottom: 6px;
    border-top: 1px solid var(--line);
  }

  strong {
    width: 76px;
    font-variant-numeric: tabular-nums;
  }

  figure {
    align-self: end;
  }

  figcaption {
    position: relative;
    margin-top: -12px;
    text-align: center;
  }
</style>
