import { messageOf } from '../../src-shared/errors.ts';

/**
 * The latest answer of `load`, which runs again when state that it read changes. The old value
 * stays until a different one arrives, so nothing flickers or redraws in vain. Make it while a
 * component starts.
 */
export class Loaded<Value> {
  value = $state.raw<Value>();
  error = $state<string>();
  isLoading = $state(true);
  readonly #load: () => Promise<Value> | undefined;
  /** Answers to any other request are out of date. */
  #latest?: Promise<unknown>;

  constructor(load: () => Promise<Value> | undefined) {
    this.#load = load;
    $effect(() => {
      this.reload();
      return () => (this.#latest = undefined);
    });
  }

  reload(): void {
    const request = (this.#latest = Promise.resolve(this.#load()).then(
      (value) => settle(value),
      (error) => settle(undefined, messageOf(error)),
    ));
    const settle = (value?: Value, error?: string): void => {
      if (this.#latest !== request) return;
      if (JSON.stringify(value) !== JSON.stringify(this.value)) this.value = value;
      [this.error, this.isLoading] = [error, false];
    };
    this.isLoading = true;
  }
}
