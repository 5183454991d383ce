import type { Draft, GrammarFile } from '../../../src-shared/contract/grammars.ts';
import { call } from '../../client/api.ts';
import { pickFiles } from '../../client/files.ts';

/** Longer texts would make an editor sluggish, so they are only listed. */
export const LONGEST_EDITED = 60_000;

export const OWN_GRAMMAR: GrammarFile = {
  title: 'Your own grammar',
  text: `S -> NP VP [1.0]
NP -> 'fish' [0.6] | NP NP [0.4]
VP -> V [0.3] | V NP [0.7]
V -> 'fish' [1.0]
`,
  sentences: ['fish fish fish'],
};

/** What the user has opened and typed, by each grammar's key. The workspace keeps it. */
class Shelf {
  drafts = $state.raw<Record<string, Draft | undefined>>({});
  readonly #unsaved = new Map<string, Draft>();
  #isSaving = false;

  constructor(drafts: Record<string, Draft>) {
    this.drafts = drafts;
  }

  #show(key: string, change: Draft): void {
    this.drafts = { ...this.drafts, [key]: { ...this.drafts[key], ...change } };
  }

  change(key: string, change: Draft): void {
    // A long file is copied into the workspace only once it has been changed.
    const { file } = this.drafts[key] ?? {};
    if (change.text && file && file.text.length > LONGEST_EDITED) change = { file, ...change };
    this.#show(key, change);
    this.#unsaved.set(key, { ...this.#unsaved.get(key), ...change });
    if (!this.#isSaving) void this.#save();
  }

  /** One call at a time, so they arrive in order. What fails goes along with the next change. */
  async #save(): Promise<void> {
    this.#isSaving = true;
    try {
      for (let next; (next = this.#unsaved.entries().next().value);) {
        const [key, change] = next;
        await call('grammars.keep', { key, change });
        if (this.#unsaved.get(key) === change) this.#unsaved.delete(key);
      }
    } finally {
      this.#isSaving = false;
    }
  }

  /** The opened files of one kind. */
  files(kind: string): Record<string, GrammarFile> {
    return Object.fromEntries(
      Object.entries(this.drafts).flatMap(([key, draft]) =>
        draft?.file && key.startsWith(`${kind}-`) ? [[key, draft.file]] : [],
      ),
    );
  }

  /** Asks for a file, and returns its key. */
  async open(kind: string): Promise<string | undefined> {
    const [picked] = await pickFiles({ multiple: false });
    if (!picked) return undefined;
    const file = await call('grammars.read', picked);
    const key = `${kind}-${picked.ticket.slice(0, 8)}`;
    if (file.text.length > LONGEST_EDITED) this.#show(key, { file });
    else this.change(key, { file });
    return key;
  }
}

export const shelf = new Shelf(await call('grammars.drafts', {}));
