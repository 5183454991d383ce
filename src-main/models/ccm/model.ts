import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { binaryTrees, type SpanMatrix } from '../../../src-shared/charts/spans.ts';
import type { ValuesOf } from '../../../src-shared/options.ts';
import type { BracketModel, BracketParser } from '../model.ts';
import { spanParser } from '../spans/span-parser.ts';
import { chooseTrainingSet } from '../training-set.ts';
import { runEm } from '../training/em.ts';
import { addInto } from '../vectors.ts';
import { treeCount } from '../spans/catalan.ts';
import { Ccm, splitScores, type Outcomes, type SavedCcm } from './ccm.ts';
import type { CCM_OPTIONS } from './description.ts';
import { Reader, type Reading, type SavedReader } from '../spans/reader.ts';

const LONGEST = 80;

interface Saved {
  reader: SavedReader;
  ccm: SavedCcm;
  iteration: number;
}

const trees = new TreeDistribution();

/** The marginals are valid until the next call. */
function posterior(ccm: Ccm, { tokens, clues }: Reading, outcomes: Outcomes) {
  const scores = clues.slice();
  const base = ccm.addScores(scores, outcomes) - Math.log(treeCount(tokens.length));
  trees.load(binaryTrees(tokens.length), scores);
  return { logLikelihood: base + trees.logPartition, marginals: trees.marginals() };
}

function parserOf(reader: Reader, ccm: Ccm, iteration: () => number): BracketParser {
  const save = (): Saved => ({ reader: reader.saved, ccm: ccm.saved, iteration: iteration() });
  return spanParser({ save, longest: LONGEST }, (sentences) =>
    sentences.map((tokens): SpanMatrix => {
      const reading = reader.read(tokens);
      return posterior(ccm, reading, ccm.outcomes(reading)).marginals.slice();
    }),
  );
}

export const model: BracketModel<ValuesOf<typeof CCM_OPTIONS>> = {
  train(corpus, options, context) {
    const resumed = context.resumeFrom as Saved | undefined;
    const reader = new Reader(Reader.fit(corpus, options, context.note), options);
    const { size } = reader.terminals;
    const readings = chooseTrainingSet(corpus, options, context.note).map((tokens) =>
      reader.read(tokens),
    );
    const ccm = new Ccm(resumed?.ccm ?? Ccm.untrained(readings, size), size, options);
    const examples = readings.map((reading) => ({ ...reading, outcomes: ccm.outcomes(reading) }));
    if (!resumed) {
      const counts = ccm.noCounts();
      for (const { tokens, clues, outcomes } of examples) {
        context.progress('Making a first guess', 0);
        trees.load(binaryTrees(tokens.length), addInto(splitScores(tokens.length), clues));
        ccm.addCounts(counts, outcomes, trees.marginals());
      }
      ccm.maximise(counts);
    }
    let done = resumed?.iteration ?? 0;
    const parser = parserOf(reader, ccm, () => done);
    runEm(
      examples,
      {
        name: 'CCM',
        iterations: options.iterations,
        done,
        noCounts: () => ccm.noCounts(),
        expect(example, counts) {
          const { logLikelihood, marginals } = posterior(ccm, example, example.outcomes);
          ccm.addCounts(counts, example.outcomes, marginals);
          return logLikelihood;
        },
        logPrior: () => ccm.logPrior(),
        maximise(counts, iteration) {
          ccm.maximise(counts);
          done = iteration;
        },
        parser,
        state: parser.save,
      },
      context,
    );
    return parser;
  },
  load(snapshot, options) {
    const saved = snapshot as Saved;
    const reader = new Reader(saved.reader, options);
    const ccm = new Ccm(saved.ccm, reader.terminals.size, options);
    return parserOf(reader, ccm, () => saved.iteration);
  },
};
