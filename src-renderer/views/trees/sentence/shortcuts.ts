import { isRightToLeft } from '../../../../src-shared/treebank/surface.ts';
import type { Editor } from './editor.svelte.ts';
import type { SentenceEditor } from './sentence-editor.ts';

/** What a shortcut can ask of the pane round the editor. */
export interface Pane {
  focus(id: string): void;
  open(dialog: 'export' | 'shortcuts' | 'words'): void;
  zoom(how: 'in' | 'out' | 'whole'): void;
}

interface Shortcut<Subject = SentenceEditor> {
  /** As `keyOf` spells them. */
  keys: string[];
  meaning: string;
  /** It leaves the sentence, so it need not wait for that to load. */
  turns?: boolean;
  run(editor: Subject, pane: Pane, key: string): unknown;
}

/** By the titles of their groups. */
export type Shortcuts<Subject> = Record<string, Shortcut<Subject>[]>;

/** 1 if the arrow key points towards the end of the sentence, and else -1. */
export function stepOf({ session }: SentenceEditor, key: string): number {
  const sentence = session.viewed?.sentence;
  return key.endsWith('→') !== (sentence && isRightToLeft(sentence)) ? 1 : -1;
}

export const focusing = (key: string, meaning: string, id: string): Shortcut => ({
  keys: [key],
  meaning,
  run: (_, pane) => pane.focus(id),
});

export const MOVING: Shortcut[] = [
  {
    keys: ['↓', 'J'],
    meaning: 'Next sentence',
    turns: true,
    run: ({ session }) => session.step(1),
  },
  {
    keys: ['↑', 'K'],
    meaning: 'Previous sentence',
    turns: true,
    run: ({ session }) => session.step(-1),
  },
  {
    keys: ['PageDown', 'PageUp'],
    meaning: 'Ten sentences on, or back',
    turns: true,
    run: ({ session }, _, key) => session.step(key === 'PageUp' ? -10 : 10),
  },
  {
    keys: ['←', '→'],
    meaning: 'Select a word',
    run: (editor, _, key) => editor.move(stepOf(editor, key)),
  },
  { keys: ['Escape'], meaning: 'Cancel, or select nothing', run: (editor) => editor.cancel() },
  focusing('/', 'Search', 'query'),
  {
    keys: ['+', '-'],
    meaning: 'Zoom in, or out',
    run: (_, pane, key) => pane.zoom(key === '+' ? 'in' : 'out'),
  },
  { keys: ['0'], meaning: 'Fit the whole tree', run: (_, pane) => pane.zoom('whole') },
  { keys: ['?'], meaning: 'These shortcuts', run: (_, pane) => pane.open('shortcuts') },
];

export const ON_THE_SENTENCE: Shortcut[] = [
  {
    keys: ['G'],
    meaning: 'Flag it, or remove the flag',
    run: (editor) => editor.remark({ flagged: !editor.session.viewed?.remark.flagged }),
  },
  focusing('N', 'Write a note', 'note'),
  { keys: ['E'], meaning: 'Export or copy', run: (_, pane) => pane.open('export') },
  { keys: ['Ctrl+Z'], meaning: 'Undo', run: (editor) => editor.step('undo') },
  { keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], meaning: 'Redo', run: (editor) => editor.step('redo') },
];

export const SHORTCUTS: Shortcuts<Editor> = {
  Moving: MOVING,
  'The selected word': [
    {
      keys: ['H', 'Enter'],
      meaning: 'Choose its head with ← →, then Enter',
      run: (editor) => editor.chooseHead(),
    },
    {
      keys: ['1', '2', '3', '4', '5'],
      meaning: 'Take a likely head',
      run: (editor, _, key) => editor.attach(editor.suggestions?.[Number(key) - 1]?.head),
    },
    {
      keys: ['D'],
      meaning: 'Go to the next word whose head differs',
      run: (editor) => editor.nextDifference(),
    },
    { keys: ['C'], meaning: 'Copy the compared layer’s arc', run: (editor) => editor.copyArc() },
    { keys: ['R'], meaning: 'Make it the root', run: (editor) => editor.makeRoot() },
    { keys: ['P'], meaning: 'Fix its arc, or free it', run: (editor) => editor.toggleFixed() },
    { keys: ['Delete', 'Backspace'], meaning: 'Detach it', run: (editor) => editor.detach() },
    focusing('L', 'Label its arc', 'field-deprel'),
    focusing('T', 'Change its tag', 'field-upos'),
    focusing('M', 'Change its lemma', 'field-lemma'),
    focusing('F', 'Change its features', 'field-feats'),
  ],
  'The sentence': [
    { keys: ['A'], meaning: 'Accept the tree', run: (editor) => editor.edit({ kind: 'accept' }) },
    { keys: ['U'], meaning: 'Reparse all but the fixed arcs', run: (editor) => editor.reparse() },
    {
      keys: ['Y', 'X'],
      meaning: 'Accept a suspect arc’s suggestion, or dismiss it',
      run: (editor, _, key) => editor.settleSuspect(key === 'Y' ? 'accept' : 'dismiss'),
    },
    {
      keys: ['S'],
      meaning: 'Split or join words and sentences',
      run: (_, pane) => pane.open('words'),
    },
    ...ON_THE_SENTENCE,
  ],
};

const ARROWS: Record<string, string> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
};

/** Cmd counts as Ctrl. On a keyboard for another script, a letter is known by its place. */
function keyOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const typed = /^[^ -~]$/u.test(key) && code.startsWith('Key') ? code.slice(3) : key;
  const name = ARROWS[typed] ?? (typed.length === 1 ? typed.toUpperCase() : typed);
  if (shiftKey && typed in ARROWS && !ctrlKey && !metaKey) return `Shift+${name}`;
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}

/** Whether the focused control has a use of its own for the key. */
function isTaken(target: Element, key: string): boolean {
  if (target.matches('dialog *, textarea, input:not([type=radio], [type=checkbox])')) return true;
  if (target.matches('select')) return !key.startsWith('Ctrl');
  if (target.matches('input')) return Object.values(ARROWS).includes(key);
  return key === 'Enter' && target.matches('button, a, summary');
}

/** The shortcut that a key press stands for, if any. It then has no other effect. */
export function claimKey<Subject>(event: KeyboardEvent, shortcuts: Shortcuts<Subject>) {
  const key = keyOf(event);
  if (event.altKey || event.defaultPrevented || isTaken(event.target as Element, key)) return;
  const shortcut = Object.values(shortcuts)
    .flat()
    .find(({ keys }) => keys.includes(key));
  if (shortcut) event.preventDefault();
  return shortcut && { ...shortcut, key };
}
