import { answer } from '../jobs/answer.ts';
import type { Assignment, Question } from '../jobs/messages.ts';
import { parentChannel } from '../jobs/parent-channel.ts';
import { runTask } from '../jobs/run-task.ts';

const parent = parentChannel();
parent.onMessage((received) => {
  const message = received as Assignment | Question;
  void ('task' in message ? runTask(message, parent.send) : answer(message).then(parent.send));
});
