import { Option } from 'commander';
import { MAX_SENTENCE_WORDS } from '../../src-shared/limits.ts';
import type { AttachmentScore } from '../../src-shared/scoring/attachment.ts';
import { counted } from '../../src-shared/wording.ts';
import { openSentences } from '../api/references.ts';
import { scoreSources } from '../api/scores.ts';
import { wholeNumber, type CommandSet } from './session.ts';

const LEFT_OUT = {
  broken: 'with a broken tree',
  withoutTree: 'without a tree',
  tooLong: 'too long',
};

export function describeScore(score: AttachmentScore): string {
  const baselines = Object.entries(score.baselines).map(
    ([name, uas]) => `${name} ${uas.toFixed(2)}`,
  );
  const leftOut = Object.entries(score.leftOut)
    .filter(([, count]) => count > 0)
    .map(([cause, count]) => `${count} ${LEFT_OUT[cause as keyof typeof LEFT_OUT]}`);
  const lengths = score.maxLength === null ? 'all lengths' : `at most ${score.maxLength} words`;
  return (
    `UAS ${score.uas.toFixed(2)} (baselines: ${baselines.join(', ')})\n` +
    `  ${counted(score.words, 'word')} in ${counted(score.sentences, 'sentence')},` +
    ` without punctuation, ${lengths}${leftOut.length > 0 ? `; left out: ${leftOut.join(', ')}` : ''}`
  );
}

export const scoreCommand: CommandSet = (program, session) => {
  program
    .command('score')
    .description('score predicted trees against gold')
    .argument('<gold>')
    .argument('<predicted>')
    .addOption(new Option('--protocol <name>').choices(['induction']).default('induction'))
    .option(
      '--max-length <words>',
      'leave out longer sentences, counted without punctuation',
      wholeNumber(1, MAX_SENTENCE_WORDS),
    )
    .action(async (gold: string, predicted: string, flags: { maxLength?: number }) => {
      const open = (text: string) => openSentences(() => session.open(), text);
      const score = await scoreSources(open(gold), open(predicted), flags.maxLength ?? null);
      session.print(score, describeScore(score));
    });
};
