import type { EditPlace, EditTarget, Remark } from '../../../../src-shared/contract/corrections.ts';
import { call } from '../../../client/api.ts';
import { notices } from '../../../client/notices.svelte.ts';
import type { TreeSession } from '../session.svelte.ts';

/** What correcting the open sentence takes, whatever the kind of its tree. */
export abstract class SentenceEditor {
  readonly session: TreeSession;

  constructor(session: TreeSession) {
    this.session = session;
  }

  /** Moves the selection along the sentence. */
  abstract move(by: number): void;
  abstract cancel(): void;

  revert(): void {
    if (this.session.viewed?.shown?.isCorrected)
      this.send((target) => call('corrections.revert', { target }));
  }

  remark(change: Partial<Remark>): void {
    this.send((target) => call('corrections.remark', { target, ...change }));
  }

  async step(direction: 'undo' | 'redo'): Promise<void> {
    const { session } = this;
    const place = await session.commit(() =>
      call(`corrections.${direction}`, { corpusId: session.corpus.id }),
    );
    if (!place || place.position === session.position) return;
    session.open(place.position);
    notices.tell(
      `${direction === 'undo' ? 'Undone' : 'Redone'} in sentence ${place.position + 1}: ${place.description}`,
    );
  }

  protected send(request: (target: EditTarget) => Promise<EditPlace>): void {
    const { target } = this.session;
    if (target) void this.session.commit(() => request(target));
  }
}
