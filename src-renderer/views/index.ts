import type { Component } from 'svelte';
import type { IconName } from '../components/Icon.svelte';

interface View {
  title: string;
  icon: IconName;
  load(): Promise<{ default: Component }>;
}

/** The sidebar, in order. A view's key is its name in the address. */
export const VIEWS: Record<string, View> = {
  corpora: { title: 'Corpora', icon: 'corpora', load: () => import('./corpora/Corpora.svelte') },
  train: { title: 'Train', icon: 'train', load: () => import('./train/Train.svelte') },
  trees: { title: 'Trees', icon: 'trees', load: () => import('./trees/Trees.svelte') },
  experiments: {
    title: 'Experiments',
    icon: 'experiments',
    load: () => import('./experiments/Experiments.svelte'),
  },
  ambiguity: {
    title: 'Ambiguity',
    icon: 'ambiguity',
    load: () => import('./ambiguity/Ambiguity.svelte'),
  },
  grammars: {
    title: 'Grammars',
    icon: 'grammars',
    load: () => import('./grammars/Grammars.svelte'),
  },
};

/** Loads the code of each view while the user does nothing, so that opening it need not. */
export async function preloadViews(): Promise<void> {
  for (const { load } of new Set([VIEWS.trees, ...Object.values(VIEWS)])) {
    await new Promise((resume) => requestIdleCallback(resume));
    await load();
  }
}
