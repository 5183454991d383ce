// Training by next-symbol prediction, and parsing by distances: the same for both networks.
import { treeOfSpans } from '../../../src-shared/treebank/bracket-tree.ts';
import { spansOfDistances, wordFirstSpans } from '../../../src-shared/treebank/distances.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import type { BracketModel, BracketParser, TrainingContext } from '../model.ts';
import { chooseTrainingSet, holdOut } from '../training-set.ts';
import { runEpochs } from '../training/epochs.ts';
import type { DistanceOptions } from './description.ts';
import { Ensemble, type NetworkMaker, type SavedEnsemble } from './ensemble.ts';
import { OnLstm } from './on-lstm.ts';
import { Prpn } from './prpn.ts';
import { Symbols } from './symbols.ts';

/** Distances are rounded before they are decoded, so that those stored give the very tree. */
const DIGITS = 5;

function parserOf<Options extends DistanceOptions>(
  ensemble: Ensemble<Options>,
  { decoder }: Options,
): BracketParser {
  return {
    parse: (sentences) =>
      ensemble.distances(sentences).map((exact, index) => {
        const gaps = exact.map((distance) => Number(distance.toPrecision(DIGITS)));
        const tags = sentences[index].map(({ ownTag }) => ownTag);
        const spans =
          decoder === 'unbiased' ? spansOfDistances(gaps) : wordFirstSpans([-Infinity, ...gaps]);
        return { ...treeOfSpans(spans, tags), distances: [null, ...gaps] };
      }),
    save: () => ensemble.save({ withOptimiser: false }),
  };
}

function train<Options extends DistanceOptions>(
  Made: NetworkMaker<Options>,
  corpus: Token[][],
  options: Options,
  context: TrainingContext,
): BracketParser {
  const { random, note } = context;
  const { sentences, heldOut } = holdOut(chooseTrainingSet(corpus, options, note));
  const symbols = Symbols.fit(corpus, sentences, options, note);
  const resumed = context.resumeFrom as SavedEnsemble | undefined;
  const ensemble = new Ensemble(Made, options, resumed ?? { symbols: symbols.saved, random });
  const parser = parserOf(ensemble, options);
  const unseen = heldOut.map((tokens) => symbols.of(tokens));

  function step(examples: { tokens: number[] }[], through: number) {
    const batch = examples.map(({ tokens }) => tokens);
    // Level for the first half, and then down to nothing.
    const rate = options.rate * Math.min(1, 2 * (1 - through));
    let total = 0;
    for (const member of ensemble.members) {
      const observe = () => member.observe(batch, { ...options, random });
      total += member.parameters.ascend(rate, observe).logLikelihood;
    }
    return { logLikelihood: total / ensemble.members.length };
  }
  function review() {
    const values = unseen.length > 0 ? { perplexity: ensemble.perplexity(unseen) } : undefined;
    return { values, parser };
  }

  runEpochs(
    sentences.map((tokens) => ({ tokens: symbols.of(tokens) })),
    {
      phases: [{ name: 'Language model', epochs: options.epochs, step, review }],
      batch: options.batch,
      rates: 'rate',
      state: () => ensemble.save({ withOptimiser: true }),
    },
    context,
  );
  return parser;
}

const modelOf = <Options extends DistanceOptions>(
  Made: NetworkMaker<Options>,
): BracketModel<Options> => ({
  train: (corpus, options, context) => train(Made, corpus, options, context),
  load: (saved, options) => parserOf(new Ensemble(Made, options, saved as SavedEnsemble), options),
});

export const prpn = modelOf(Prpn);
export const onLstm = modelOf(OnLstm);
