import { messageOf } from '../../../src-shared/errors.ts';

const COMPLAINT_DELAY_MS = 450;

/**
 * The answer to what the user is typing. A good one replaces the old one at once, and a complaint
 * waits until the typing pauses. `prepare` reads the state, and returns the call to make. While a
 * call is under way only the latest question waits, unless the backend cancels old ones itself.
 */
export class AsTyped<Value> {
  value = $state.raw<Value>();
  problem = $state<string>();
  isBusy = $state(true);
  readonly faultyLine = $derived(Number(/^line (\d+)/.exec(this.problem ?? '')?.[1]));

  constructor(
    prepare: () => () => Promise<Value>,
    { cancelsAfterMs = 0, isComplaint = (() => false) as (value: Value) => boolean } = {},
  ) {
    let turn: Promise<unknown> = Promise.resolve();
    $effect(() => {
      const ask = prepare();
      let isCurrent = true;
      const show = (isLate: boolean, change: Partial<AsTyped<Value>>) => {
        const act = () => isCurrent && Object.assign(this, { isBusy: false, ...change });
        if (isLate) setTimeout(act, COMPLAINT_DELAY_MS);
        else act();
      };
      const send = (): unknown =>
        isCurrent &&
        ask().then(
          (value) => show(isComplaint(value), { value, problem: undefined }),
          (error) => show(true, { problem: messageOf(error) }),
        );
      this.isBusy = true;
      if (cancelsAfterMs > 0) setTimeout(send, cancelsAfterMs);
      else turn = turn.then(send);
      return () => (isCurrent = false);
    });
  }
}
