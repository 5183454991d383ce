import { isDeepStrictEqual } from 'node:util';
import type { correctionCalls, EditTarget } from '../../src-shared/contract/corrections.ts';
import { UserError } from '../../src-shared/errors.ts';
import { applyBracketEdit } from '../../src-shared/treebank/bracket-edits.ts';
import { applyEdit, describeEdit, draftOf } from '../../src-shared/treebank/corrections.ts';
import type { Structure } from '../../src-shared/treebank/dependency-tree.ts';
import { changeRemark, correctTree, layerOf, stepHistory } from '../store/corrections.ts';
import type { Backend } from './backend.ts';
import type { Handlers } from './handler.ts';
import { advisorFor } from './insight.ts';

/** News of a change makes a window reload all its lists, so it waits until the edit is drawn. */
const ANNOUNCEMENT_DELAY_MS = 100;

function announced<Result>(backend: Backend, result: Result): Result {
  setTimeout(() => backend.emit({ type: 'changed' }), ANNOUNCEMENT_DELAY_MS).unref();
  return result;
}

const correct = (backend: Backend, target: EditTarget, change: Parameters<typeof correctTree>[2]) =>
  announced(backend, correctTree(backend.workspace, target, change));

function checkStructure({ workspace }: Backend, target: EditTarget, needed: Structure): EditTarget {
  const layer = layerOf(workspace, target.corpusId, target.layerId);
  if ((layer?.structure ?? 'dependency') === needed) return target;
  throw new UserError(
    needed === 'bracket'
      ? 'These brackets follow from arcs. Correct the arcs, and the brackets will follow.'
      : 'This layer holds brackets, which have no arcs.',
  );
}

export const correctionHandlers: Handlers<typeof correctionCalls> = {
  'corrections.edit': (backend, { target, edit }) =>
    correct(backend, checkStructure(backend, target, 'dependency'), ({ sentence, stored }) => ({
      tree: applyEdit(sentence, stored?.tree, edit),
      description: describeEdit(sentence, edit),
    })),
  'corrections.editBrackets': (backend, { target, edit }) =>
    correct(backend, checkStructure(backend, target, 'bracket'), ({ sentence, stored }) =>
      applyBracketEdit(sentence, stored?.tree, edit),
    ),
  async 'corrections.reparse'(backend, input) {
    checkStructure(backend, input.target, 'dependency');
    const { before, after } = await (await advisorFor(backend, input.runId)).ask('reparse', input);
    return correct(backend, input.target, ({ sentence, stored }) => {
      if (!isDeepStrictEqual(draftOf(sentence, stored?.tree), before)) {
        throw new UserError('The tree was edited while the model parsed it. Reparse it again.');
      }
      return { tree: after, description: 'reparse the sentence' };
    });
  },
  'corrections.revert': (backend, { target }) =>
    correct(backend, target, () => ({ description: 'drop the corrections' })),
  'corrections.remark': (backend, { target, ...change }) =>
    announced(backend, changeRemark(backend.workspace, target, change)),
  'corrections.undo': (backend, { corpusId }) =>
    announced(backend, stepHistory(backend.workspace, corpusId, 'undo')),
  'corrections.redo': (backend, { corpusId }) =>
    announced(backend, stepHistory(backend.workspace, corpusId, 'redo')),
};
