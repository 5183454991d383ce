import { parentChannel } from '../jobs/parent-channel.ts';
import type { Assignment } from '../jobs/messages.ts';
import { runTask } from '../jobs/run-task.ts';

const parent = parentChannel();
parent.onMessage((assignment) => void runTask(assignment as Assignment, parent.send));
