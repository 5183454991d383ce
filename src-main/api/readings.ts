import { join } from 'node:path';
import type { GrammarFile } from '../../src-shared/contract/grammars.ts';
import type { readingCalls } from '../../src-shared/contract/readings.ts';
import { GRAMMARS_FOLDER } from '../files/package-paths.ts';
import { readExample } from './grammars.ts';
import type { Handlers } from './handler.ts';
import { resident } from './residents.ts';

export const englishGrammar = (): Promise<GrammarFile> =>
  readExample(join(GRAMMARS_FOLDER, '../semantics'), 'english.sem');

// Every question has a limit on its work, so none needs cancelling.
export const readingHandlers: Handlers<typeof readingCalls> = {
  'readings.grammar': englishGrammar,
  'readings.find': (backend, input) => resident(backend, 'logician').ask('find', input),
  'readings.write': (backend, input) => resident(backend, 'logician').ask('write', input),
  'readings.reduce': (backend, input) => resident(backend, 'logician').ask('reduce', input),
};
