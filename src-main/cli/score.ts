import { Option } from 'commander';
import type { LayerInfo } from '../../src-shared/contract/corpora.ts';
import { MAX_SENTENCE_WORDS } from '../../src-shared/limits.ts';
import type { AttachmentScore } from '../../src-shared/scoring/attachment.ts';
import type { Conll18Score } from '../../src-shared/scoring/conll18.ts';
import { counted } from '../../src-shared/wording.ts';
import { openSentences } from '../api/references.ts';
import { PROTOCOLS, scoreSources, type Protocol } from '../api/scores.ts';
import { readingOf, withReadingFlags } from './reading.ts';
import { wholeNumber, type CommandSet } from './session.ts';

const LEFT_OUT = {
  broken: 'with a broken tree',
  withoutTree: 'without a tree',
  tooLong: 'too long',
  corrected: 'corrected, which this semi-supervised model learned from',
};

function describeScore(score: AttachmentScore | Conll18Score): string {
  const baselines = Object.entries(score.baselines).map(
    ([name, uas]) => `${name} ${uas.toFixed(2)}`,
  );
  const leftOut = Object.entries(score.leftOut)
    .filter(([, count]) => count > 0)
    .map(([cause, count]) => `${count} ${LEFT_OUT[cause as keyof typeof LEFT_OUT]}`);
  const isConll = score.protocol === 'conll18';
  const lengths = score.maxLength === null ? 'all lengths' : `at most ${score.maxLength} words`;
  return (
    `UAS ${score.uas.toFixed(2)} (baselines: ${baselines.join(', ')})\n` +
    (isConll ? `LAS ${score.las.toFixed(2)}\n` : '') +
    (isConll && score.wordsF1 < 100 ? `Words F1 ${score.wordsF1.toFixed(2)}\n` : '') +
    `  ${counted(score.words, 'word')} in ${counted(score.sentences, 'sentence')},` +
    ` ${isConll ? 'with' : 'without'} punctuation, ${lengths}${leftOut.length > 0 ? `; left out: ${leftOut.join(', ')}` : ''}`
  );
}

export function describeScores({ scores }: LayerInfo): string[] {
  return scores.map((each) => `${each.split ? `${each.split}: ` : ''}${describeScore(each)}`);
}

export const scoreCommand: CommandSet = (program, session) => {
  withReadingFlags(program.command('score'))
    .description('score predicted trees against gold')
    .argument('<gold>')
    .argument('<predicted>')
    .addOption(
      new Option('--protocol <name>', 'induction drops punctuation; conll18 keeps it, and adds LAS')
        .choices(PROTOCOLS)
        .default('induction'),
    )
    .option(
      '--max-length <words>',
      'leave out longer sentences, counted as the protocol counts',
      wholeNumber(1, MAX_SENTENCE_WORDS),
    )
    .action(
      async (
        gold: string,
        predicted: string,
        flags: { maxLength?: number; protocol: Protocol },
      ) => {
        const open = (text: string) =>
          openSentences(() => session.open(), text, { ...readingOf(flags), forScoring: true });
        const score = await scoreSources(
          open(gold),
          open(predicted),
          flags.maxLength ?? null,
          flags.protocol,
        );
        session.print(score, describeScore(score));
      },
    );
};
