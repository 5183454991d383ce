import type { TextChange } from '../../../src-shared/contract/text.ts';
import { editText } from '../../store/text-edits.ts';
import type { TaskContext } from '../task.ts';

export const editTextTask = ({ workspace }: TaskContext, change: TextChange) =>
  editText(workspace, change);
