import { writeWhole } from '../../files/write.ts';
import { endAllJobs } from '../../store/jobs.ts';
import { Workspace } from '../../store/workspace.ts';
import type { TaskContext } from '../task.ts';

/** A consistent copy, in one file, even while others write. */
export async function backUp({ workspace, progress }: TaskContext, { path }: { path: string }) {
  progress('Copying', 0);
  await writeWhole(path, (temporary) => {
    workspace.copyTo(temporary);
    const copy = new Workspace(temporary);
    // Nobody works on the copy, so what was running is interrupted there.
    endAllJobs(copy);
    copy.close();
  });
}
