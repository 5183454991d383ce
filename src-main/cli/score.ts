import { Option } from 'commander';
import type { LayerInfo } from '../../src-shared/contract/corpora.ts';
import { MAX_SENTENCE_WORDS } from '../../src-shared/limits.ts';
import type { AttachmentScore } from '../../src-shared/scoring/attachment.ts';
import type { Conll18Score } from '../../src-shared/scoring/conll18.ts';
import {
  BRACKET_PROTOCOLS,
  type Accuracy,
  type BracketScore,
} from '../../src-shared/scoring/parseval.ts';
import { describeExtent, trainedOnWarning } from '../../src-shared/scoring/wording.ts';
import { counted } from '../../src-shared/wording.ts';
import { openSentences } from '../api/references.ts';
import { PROTOCOLS, scoreSources, type Protocol } from '../api/scores.ts';
import { readingOf, withReadingFlags } from './reading.ts';
import { wholeNumber, type CommandSet } from './session.ts';

function describeScore(score: AttachmentScore | Conll18Score): string {
  const baselines = Object.entries(score.baselines).map(
    ([name, uas]) => `${name} ${uas.toFixed(2)}`,
  );
  const isConll = score.protocol === 'conll18';
  return (
    `UAS ${score.uas.toFixed(2)} (baselines: ${baselines.join(', ')})\n` +
    (isConll ? `LAS ${score.las.toFixed(2)}\n` : '') +
    (isConll && score.wordsF1 < 100 ? `Words F1 ${score.wordsF1.toFixed(2)}\n` : '') +
    `  ${counted(score.words, 'word')} in ${counted(score.sentences, 'sentence')},` +
    ` ${isConll ? 'with' : 'without'} punctuation, ${describeExtent(score)}`
  );
}

const SHOWN_LABELS = 8;

const figures = ({ f1, precision, recall }: Accuracy) =>
  `F1 ${f1.toFixed(2)} (precision ${precision.toFixed(2)}, recall ${recall.toFixed(2)})`;

function describeBrackets(score: BracketScore): string {
  const { protocol, crossing, labels } = score;
  const isLabelled = protocol !== 'induction';
  const baselines = Object.entries(score.baselines).map(([name, f1]) => `${name} ${f1.toFixed(2)}`);
  const recalls = labels
    .slice(0, SHOWN_LABELS)
    .map(({ label, recall }) => `${label || '(none)'} ${recall.toFixed(1)}`);
  return [
    `${isLabelled ? 'Labelled' : 'Unlabelled'} ${figures(score)}`,
    isLabelled
      ? `Unlabelled ${figures(score.unlabelled)}`
      : score.labelled && `Labelled ${figures(score.labelled)}`,
    `Unlabelled F1 of binary trees: ${baselines.join(', ')}`,
    `Sentence average F1 ${score.sentenceAverage.f1.toFixed(2)}; exact ${score.exact.toFixed(2)}%; ${crossing.average.toFixed(2)} crossing brackets a sentence, none in ${crossing.none.toFixed(2)}%`,
    recalls.length > 0 && `Recall by label: ${recalls.join(', ')}`,
    `${counted(score.brackets.gold, 'gold bracket')} in ${counted(score.sentences, 'sentence')}, corpus average, ${describeExtent(score)}`,
    `Protocol ${protocol}: ${BRACKET_PROTOCOLS[protocol]}`,
  ]
    .filter(Boolean)
    .join('\n  ');
}

export function describeScores({ scores, bracketScores }: LayerInfo): string[] {
  const prefix = (split: string | null) => (split ? `${split}: ` : '');
  return [
    ...scores.map((each) => prefix(each.split) + describeScore(each)),
    ...bracketScores.map((each) =>
      [prefix(each.split) + describeBrackets(each), trainedOnWarning(each)]
        .filter(Boolean)
        .join('\n  '),
    ),
  ];
}

export const scoreCommand: CommandSet = (program, session) => {
  withReadingFlags(program.command('score'))
    .description('score predicted trees against gold')
    .argument('<gold>')
    .argument('<predicted>')
    .addOption(
      new Option(
        '--protocol <name>',
        'induction drops punctuation and labels; conll18 keeps both, for arcs; evalb and parseval score labelled brackets',
      )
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
        const open = (text: string, isPrediction = false) =>
          openSentences(() => session.open(), text, {
            ...readingOf(flags),
            forScoring: true,
            isPrediction,
          });
        const score = await scoreSources(
          open(gold),
          open(predicted, true),
          flags.maxLength ?? null,
          flags.protocol,
        );
        session.print(score, 'f1' in score ? describeBrackets(score) : describeScore(score));
      },
    );
};
