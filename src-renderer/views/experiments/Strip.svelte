<!-- A mean, its interval and the values behind it, on a scale that a whole column shares. -->
<script lang="ts">
  interface Props {
    /** Every value that the column shows. */
    extent: [number, number];
    /** Lines that run through the column, such as baselines. */
    rules: number[];
    mean?: number;
    interval?: [number, number];
    points?: number[];
    color?: string;
    isHollow?: boolean;
  }

  let { extent, rules, mean, interval, points = [], color, isHollow }: Props = $props();

  const [low, high] = $derived(extent);
  const at = (value: number) => `${high > low ? 3 + (94 * (value - low)) / (high - low) : 50}%`;
</script>

<svg aria-hidden="true" style:color>
  {#each rules as rule, index (index)}
    <line class="rule" x1={at(rule)} x2={at(rule)} y1="0" y2="100%" />
  {/each}
  {#if interval}
    <line class="interval" x1={at(interval[0])} x2={at(interval[1])} y1="50%" y2="50%" />
  {/if}
  {#each points as point, index (index)}
    <line class="point" x1={at(point)} x2={at(point)} y1="26%" y2="74%" />
  {/each}
  {#if mean !== undefined}<circle class={{ isHollow }} cx={at(mean)} cy="50%" r="3" />{/if}
</svg>

<style>
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    stroke: currentColor;
  }

  .rule {
    stroke: var(--line-strong);
    stroke-dasharray: 2 2;
  }

  .interval {
    stroke-linecap: round;
    stroke-width: 1.6;
  }

  .point {
    opacity: 0.6;
  }

  circle {
    fill: currentColor;
    stroke-width: 1.4;
  }

  .isHollow {
    fill: var(--surface);
  }
</style>
