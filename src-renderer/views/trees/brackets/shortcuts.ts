import {
  focusing,
  MOVING,
  ON_THE_SENTENCE,
  stepOf,
  type Shortcuts,
} from '../sentence/shortcuts.ts';
import type { BracketEditor } from './bracket-editor.svelte.ts';

export const BRACKET_SHORTCUTS: Shortcuts<BracketEditor> = {
  Moving: MOVING,
  'The selection': [
    {
      keys: ['Shift+←', 'Shift+→'],
      meaning: 'Take in more words',
      run: (editor, _, key) => editor.move(stepOf(editor, key), true),
    },
    { keys: ['U'], meaning: 'Up to its phrase', run: (editor) => editor.climb('up') },
    { keys: ['D'], meaning: 'Down to its first child', run: (editor) => editor.climb('down') },
    {
      keys: ['X'],
      meaning: 'The next bracket that differs',
      run: (editor) => editor.nextDifference(),
    },
    {
      keys: ['B'],
      meaning: 'Group it under a new bracket',
      run: (editor, pane) =>
        editor.session.layer?.hasPhraseLabels ? pane.focus('field-group') : editor.group(),
    },
    { keys: ['Delete', 'Backspace'], meaning: 'Ungroup it', run: (editor) => editor.ungroup() },
    focusing('L', 'Change its label or tag', 'field-label'),
    {
      keys: ['M', 'Enter'],
      meaning: 'Move it: choose a phrase with ← →, then Enter',
      run: (editor) => editor.chooseParent(),
    },
    { keys: ['C'], meaning: 'Copy the compared layer’s bracket', run: (editor) => editor.copy() },
  ],
  'The sentence': [
    {
      keys: ['H'],
      meaning: 'Show or hide the distances',
      run: (editor) => editor.toggleDistances(),
    },
    ...ON_THE_SENTENCE,
  ],
};
