import type { CallName, OutputOf, ParsedInputOf } from '../../src-shared/api.ts';
import type { Backend } from './backend.ts';

/** The handlers of one feature's calls, such as `Handlers<typeof runCalls>`. */
export type Handlers<Calls> = {
  [Name in keyof Calls & CallName]: (
    backend: Backend,
    input: ParsedInputOf<Name>,
  ) => OutputOf<Name> | Promise<OutputOf<Name>>;
};
