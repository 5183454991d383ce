import type { HeadChoice } from '../../../../src-shared/contract/insight.ts';
import { judge } from '../../../../src-shared/layout/figure.ts';
import { isError } from '../../../../src-shared/scoring/verdicts.ts';
import type { TreeEdit } from '../../../../src-shared/treebank/corrections.ts';
import { NO_HEAD, ROOT } from '../../../../src-shared/treebank/sentence.ts';
import { call } from '../../../client/api.ts';
import { Loaded } from '../../../client/loaded.svelte.ts';
import type { TreeSession } from '../session.svelte.ts';
import { SentenceEditor } from './sentence-editor.ts';

/** Correcting the open sentence's dependency tree. Make it as a component starts. */
export class Editor extends SentenceEditor {
  /** The selected word, which each new sentence clears. */
  word = $derived.by((): number | undefined => void this.session.position);
  /** Set while the user chooses the word's head: the head that Enter would take, if any. */
  choosing = $derived.by((): { head?: number } | undefined => void this.word);
  readonly #heads: Loaded<{ sentenceId: number; choices: HeadChoice[][] | null }>;

  readonly length = $derived.by(() => this.session.viewed?.sentence.words.length ?? 0);
  /** The selected word's likeliest heads; null if the model has no probabilities. */
  readonly suggestions = $derived.by(() => {
    const { sentenceId, choices } = this.#heads.value ?? {};
    if (sentenceId !== this.session.viewed?.id || !this.word) return undefined;
    return choices && choices[this.word - 1];
  });

  /** The arc that the user is asked about, while they go through the suspects. */
  readonly suspect = $derived.by(() => {
    const { listing, viewed } = this.session;
    return listing.kind === 'suspect'
      ? viewed?.suspects.find(({ verdict }) => verdict === 'open')
      : undefined;
  });

  constructor(session: TreeSession) {
    super(session);
    const isWanted = $derived(this.word !== undefined);
    const runId = $derived(session.adviser?.id);
    let isWarm = false;
    this.#heads = new Loaded(() => {
      const { target } = session;
      // The first sentence loads the model. After it, merely reading sentences costs nothing.
      if (!target || !runId || !(isWanted || !isWarm)) return undefined;
      isWarm = true;
      const answer = call('insight.heads', { target, runId });
      return answer.then((choices) => ({ sentenceId: target.sentenceId, choices }));
    });
  }

  /** Moves the selection, or the head that is being chosen, along the sentence. */
  move(by: number): void {
    const stepped = (from: number) => ((from - 1 + by + this.length) % this.length) + 1;
    if (!this.word) this.word = by > 0 ? 1 : this.length;
    else if (!this.choosing) this.word = stepped(this.word);
    else {
      const head = stepped(this.choosing.head || this.word);
      this.choosing = { head: head === this.word ? stepped(head) : head };
    }
  }

  /** Selects the next word that has another head in the compared layer, going round at the end. */
  nextDifference(): void {
    const { viewed } = this.session;
    const verdicts = viewed && judge(viewed.mask, viewed.shown, viewed.reference);
    const words = verdicts?.flatMap((verdict, index) => (isError(verdict) ? index + 1 : [])) ?? [];
    this.word = words.find((word) => word > (this.word ?? 0)) ?? words.at(0);
  }

  /** Starts to choose a head or, if one is chosen, takes it. */
  chooseHead(): void {
    if (this.choosing) this.attach(this.choosing.head);
    else if (this.word) this.choosing = {};
  }

  cancel(): void {
    if (this.choosing) this.choosing = undefined;
    else this.word = undefined;
  }

  attach(head: number | undefined, label?: string): void {
    const { word } = this;
    this.choosing = undefined;
    if (word && head !== undefined && head !== word)
      this.edit({ kind: 'attach', word, head, label });
  }

  makeRoot(): void {
    this.attach(ROOT);
  }

  detach(): void {
    this.attach(NO_HEAD);
  }

  /** Takes the compared layer's head and label. */
  copyArc(): void {
    const tree = this.session.viewed?.reference?.tree;
    if (this.word && tree) this.attach(tree.heads[this.word - 1], tree.labels?.[this.word - 1]);
  }

  toggleFixed(): void {
    const { word } = this;
    const confirmed = this.session.viewed?.shown?.tree.confirmed;
    if (word) this.edit({ kind: 'confirm', word, confirmed: !confirmed?.[word - 1] });
  }

  /** Dismissing fixes the arc, so no later check brings it up again. */
  settleSuspect(how: 'accept' | 'dismiss'): void {
    if (!this.suspect) return;
    const { word, suggestedHead } = this.suspect;
    this.edit(
      how === 'accept'
        ? { kind: 'attach', word, head: suggestedHead }
        : { kind: 'confirm', word, confirmed: true },
    );
  }

  edit(edit: TreeEdit): void {
    this.send((target) => call('corrections.edit', { target, edit }));
  }

  reparse(): void {
    const runId = this.session.adviser?.id;
    if (runId) this.send((target) => call('corrections.reparse', { target, runId }));
  }
}
