import type { textCalls } from '../../src-shared/contract/text.ts';
import { editableText, editText } from '../store/text-edits.ts';
import type { Handlers } from './handler.ts';

export const textHandlers: Handlers<typeof textCalls> = {
  'text.get': ({ workspace }, { corpusId, position }) =>
    editableText(workspace, corpusId, position),
  async 'text.edit'(backend, change) {
    // All later sentences get new numbers, which takes too long for this process in a large corpus.
    const result = change.edit.kind.includes('Sentence')
      ? await backend.jobs.start({ task: 'editText', title: 'Renumbering', input: () => change })
          .result
      : editText(backend.workspace, change);
    backend.emit({ type: 'changed' });
    return result;
  },
};
