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

  constructor(load: () => Promise<Value> | undefined) {
    $effect(() => {
      let isCurrent = true;
      const settle = (value?: Value, error?: string) => {
        if (!isCurrent) return;
        if (JSON.stringify(value) !== JSON.stringify(this.value)) this.value = value;
        [this.error, this.isLoading] = [error, false];
      };
      this.isLoading = true;
      Promise.resolve(load()).then(settle, (error) => settle(undefined, messageOf(error)));
      return () => (isCurrent = false);
    });
  }
}
