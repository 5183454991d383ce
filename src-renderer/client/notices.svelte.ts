import { messageOf } from '../../src-shared/errors.ts';
import { isCancellation } from './api.ts';

interface Notice {
  text: string;
  isFailure: boolean;
}

const SHOWN_MS = 3500;

/** Short messages at the foot of the window. A failure stays until it is dismissed. */
class Notices {
  shown = $state.raw<Notice[]>([]);

  tell(text: string): void {
    const notice = this.#show(text, false);
    setTimeout(() => this.dismiss(notice), SHOWN_MS);
  }

  fail(error: unknown): void {
    if (!isCancellation(error)) this.#show(messageOf(error), true);
  }

  dismiss(notice: Notice): void {
    this.shown = this.shown.filter((other) => other !== notice);
  }

  #show(text: string, isFailure: boolean): Notice {
    const notice = { text, isFailure };
    this.shown = [...this.shown.filter((other) => other.text !== text), notice];
    return notice;
  }
}

export const notices = new Notices();
