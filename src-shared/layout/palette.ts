import type { Role, Tone } from './scene.ts';

export interface Palette extends Record<Tone, string> {
  background: string;
  text: string;
  muted: string;
  /** Behind the selected word, and behind words that a search has found. */
  selection: string;
  highlight: string;
}

/** Vermilion, purple and blue stay apart in every kind of colour vision. */
export const PALETTES: Record<'light' | 'dark', Palette> = {
  light: {
    background: '#ffffff',
    text: '#1d2320',
    muted: '#59625d',
    selection: '#d5ebe1',
    highlight: '#fbe9a5',
    plain: '#56605b',
    quiet: '#aab1ac',
    wrong: '#c4500a',
    reversed: '#9c3f97',
    missing: '#1670b8',
    confirmed: '#176b55',
  },
  dark: {
    background: '#191c1b',
    text: '#e5e9e6',
    muted: '#a0aaa4',
    selection: '#23453a',
    highlight: '#574a17',
    plain: '#aab4ae',
    quiet: '#5d6661',
    wrong: '#ff9757',
    reversed: '#e29be0',
    missing: '#6db8f5',
    confirmed: '#6fcbad',
  },
};

/** So that colour is never the only signal. A wrong arc's label starts with a cross instead. */
export const DASHES: Partial<Record<Tone, number[]>> = { missing: [6, 3], reversed: [2, 2.5] };

export function textColor(palette: Palette, role: Role, tone: Tone): string {
  if (tone !== 'plain' && tone !== 'quiet') return palette[tone];
  return tone === 'plain' && (role === 'word' || role === 'twig') ? palette.text : palette.muted;
}

/** For plots. Told apart with any kind of colour vision, and legible on light and dark. */
export const SERIES_COLORS = ['#1f9577', '#d9731a', '#3d8fd1', '#c86fa5', '#8a8f8c', '#b39b00'];
