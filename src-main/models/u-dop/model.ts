import type { ValuesOf } from '../../../src-shared/options.ts';
import { Reader, type Reading, type SavedReader } from '../spans/reader.ts';
import type { BracketModel, BracketParser, TrainingContext } from '../model.ts';
import { piecesOf } from '../pieces.ts';
import { spanParser } from '../spans/span-parser.ts';
import { chooseTrainingSet } from '../training-set.ts';
import { runEm } from '../training/em.ts';
import type { U_DOP_OPTIONS } from './description.ts';
import { Fragments, type SavedFragments } from './fragments.ts';
import { collectFrontiers, FRAGMENT_LIMITS, longestWithin } from './frontiers.ts';

/** U-DOP is UML-DOP before its first iteration. */
type Options = ValuesOf<typeof U_DOP_OPTIONS> & { iterations?: number };

/** So many sentences must hold a fragment larger than a rule. At 1, EM would learn them by heart. */
function fewestSentences({ fragments, iterations }: Options): number {
  if (fragments === 'small') return 10;
  return iterations === undefined ? 1 : 2;
}

const withLimits = (options: Options) => ({ ...options, ...FRAGMENT_LIMITS[options.fragments] });

/** Of the progress, where EM follows. */
const COUNTING_SHARE = 0.2;

interface Saved {
  reader: SavedReader;
  fragments: SavedFragments;
  iteration: number;
}

function parserOf(
  reader: Reader,
  fragments: Fragments,
  options: Options,
  iteration: () => number,
): BracketParser {
  const save = (): Saved => ({
    reader: reader.saved,
    fragments: fragments.saved,
    iteration: iteration(),
  });
  return spanParser({ save, longest: longestWithin(withLimits(options)) }, (sentences) =>
    sentences.map((tokens) => fragments.marginals(reader.read(tokens))),
  );
}

function countFragments(
  readings: Reading[],
  terminals: number,
  options: Options,
  { progress }: TrainingContext,
): Fragments {
  const { frontiers, isFull } = collectFrontiers(
    readings.map(({ tokens }) => tokens),
    terminals,
    withLimits(options),
    fewestSentences(options),
    (done) => progress('Collecting fragments', done / 2),
  );
  const fragments = new Fragments(
    { frontiers: frontiers.keys, isFull },
    terminals,
    withLimits(options),
  );
  const counts = fragments.noCounts();
  readings.forEach((reading, index) => {
    progress('Counting fragments', (1 + index / readings.length) / 2);
    fragments.addOccurrences(reading, counts);
  });
  fragments.maximise(counts);
  return fragments;
}

export const model: BracketModel<Options> = {
  train(corpus, options, context) {
    const { iterations = 0 } = options;
    const resumed = context.resumeFrom as Saved | undefined;
    const reader = new Reader(Reader.fit(corpus, options, context.note), options);
    const { size } = reader.terminals;
    const longest = longestWithin(withLimits(options));
    const readings = chooseTrainingSet(corpus, options, context.note)
      .flatMap((tokens) => piecesOf(tokens, longest, ({ marksAfter }) => marksAfter))
      .map((tokens) => reader.read(tokens));
    const between = (from: number, to: number): TrainingContext => ({
      ...context,
      progress: (stage, done) => context.progress(stage, from + done * (to - from)),
    });
    const counted = iterations > 0 ? COUNTING_SHARE : 1;
    const fragments = resumed
      ? new Fragments(resumed.fragments, size, withLimits(options))
      : countFragments(readings, size, options, between(0, counted));
    if (fragments.saved.isFull)
      context.note('There were too many fragments, so new ones in later sentences were left out.');
    let done = resumed?.iteration ?? 0;
    const parser = parserOf(reader, fragments, options, () => done);
    if (!resumed)
      context.plot({ phase: iterations ? 'UML-DOP' : 'U-DOP', epoch: 0, values: {} }, parser);
    runEm(
      readings,
      {
        name: 'UML-DOP',
        iterations,
        done,
        noCounts: () => fragments.noCounts(),
        expect: (reading, counts) => fragments.addUses(reading, counts),
        logPrior: () => fragments.logPrior(),
        maximise(counts, iteration) {
          fragments.maximise(counts);
          done = iteration;
        },
        parser,
        state: parser.save,
      },
      between(counted, 1),
    );
    return parser;
  },
  load(snapshot, options) {
    const saved = snapshot as Saved;
    const reader = new Reader(saved.reader, options);
    const fragments = new Fragments(saved.fragments, reader.terminals.size, withLimits(options));
    return parserOf(reader, fragments, options, () => saved.iteration);
  },
};
