import type { GrammarFile } from '../../../src-shared/contract/grammars.ts';

/** Longer texts would make an editor sluggish, so they are only listed. */
export const LONGEST_EDITED = 60_000;
const STORAGE_KEY = 'grammar-drafts';

export const OWN_GRAMMAR: GrammarFile = {
  title: 'Your own grammar',
  text: `S -> NP VP [1.0]
NP -> 'fish' [0.6] | NP NP [0.4]
VP -> V [0.3] | V NP [0.7]
V -> 'fish' [1.0]
`,
  sentences: ['fish fish fish'],
};

interface Draft {
  text?: string;
  sentence?: string;
}

/** What the user has opened and typed, by each grammar's key. Choosing another loses none of it. */
class Shelf {
  files = $state.raw<Record<string, GrammarFile>>({});
  drafts = $state.raw<Record<string, Draft | undefined>>(
    JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}'),
  );

  change(key: string, change: Draft): void {
    this.drafts = { ...this.drafts, [key]: { ...this.drafts[key], ...change } };
    // Files and runs may be others by the next start.
    const lasting = Object.entries(this.drafts).filter(([name]) => !/^(file|run)-/.test(name));
    localStorage.setItem(STORAGE_KEY, JSON.stringify(Object.fromEntries(lasting)));
  }

  /** Returns its key. */
  add(file: GrammarFile): string {
    const key = `file-${Object.keys(this.files).length + 1}`;
    this.files = { ...this.files, [key]: file };
    return key;
  }
}

export const shelf = new Shelf();
