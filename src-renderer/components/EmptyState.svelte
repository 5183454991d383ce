<!-- An empty screen: what is missing, and the buttons that mend it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon, { type IconName } from './Icon.svelte';

  interface Props {
    icon: IconName;
    title: string;
    text: string;
    children?: Snippet;
  }

  let { icon, title, text, children }: Props = $props();
</script>

<div class="empty">
  <span class="mark"><Icon name={icon} size={22} /></span>
  <h2>{title}</h2>
  <p class="muted">{text}</p>
  <div class="row">{@render children?.()}</div>
</div>

<style>
  .empty {
    display: flex;
    flex-direction: column;
    gap: 6px;
    align-items: center;
    max-width: 460px;
    margin: auto;
    padding: 48px 24px;
    text-align: center;
  }

  .mark {
    display: flex;
    margin-bottom: 6px;
    padding: 12px;
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
  }

  .row {
    margin-top: 10px;
  }
</style>
