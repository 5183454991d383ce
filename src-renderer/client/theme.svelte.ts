import { MediaQuery } from 'svelte/reactivity';
import { PALETTES } from '../../src-shared/layout/palette.ts';

const prefersDark = new MediaQuery('prefers-color-scheme: dark');

/** For what CSS cannot colour: canvases and pictures. */
export const theme = {
  get palette() {
    return PALETTES[prefersDark.current ? 'dark' : 'light'];
  },
};
