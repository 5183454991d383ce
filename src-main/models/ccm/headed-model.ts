// The models that bracket by way of dependencies: DMV+CCM, and the dependency PCFG.
import { TreeDistribution } from '../../../src-shared/charts/distribution.ts';
import { spanCount, type SpanMatrix } from '../../../src-shared/charts/spans.ts';
import type { ValuesOf } from '../../../src-shared/options.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { wordsOnly } from '../classes/tagger.ts';
import { reachesOf } from '../dmv/attachment-order.ts';
import { Grammar } from '../dmv/grammar.ts';
import { firstSpanLeaf, headedLeaves, headedSpans } from '../dmv/headed-spans.ts';
import type { BracketModel, BracketParser, TrainingContext } from '../model.ts';
import { Priors, unknownTagsIn, type SavedPriors } from '../priors/priors.ts';
import { spanParser } from '../spans/span-parser.ts';
import { chooseTrainingSet } from '../training-set.ts';
import { runEm, smoothingPrior } from '../training/em.ts';
import { addInto } from '../vectors.ts';
import { Ccm, splitScores, type Outcomes, type SavedCcm } from './ccm.ts';
import type { DEP_PCFG_OPTIONS, DMV_CCM_OPTIONS } from './description.ts';
import { Reader, type Reading, type SavedReader } from '../spans/reader.ts';

type Options = ValuesOf<typeof DEP_PCFG_OPTIONS> | ValuesOf<typeof DMV_CCM_OPTIONS>;

/** The chart grows with the fourth power of the length. */
const LONGEST = 50;

export interface Saved {
  reader: SavedReader;
  priors: SavedPriors;
  /** The last E-step's counts, from which the grammar follows. */
  counts?: number[];
  ccm?: SavedCcm;
  iteration: number;
}

interface Example extends Reading {
  arcPriors: Float64Array;
  reaches: number[];
  outcomes?: Outcomes;
}

interface Counts {
  grammar: Float64Array;
  ccm?: Float64Array;
}

const trees = new TreeDistribution();

/** Near words are likelier to be joined, in inverse proportion to their distance. */
function harmonicScores(length: number): Float64Array {
  return Float64Array.from({ length: (length + 1) ** 2 }, (_, arc) => {
    const [head, dependent] = [Math.floor(arc / (length + 1)), arc % (length + 1)];
    return head === 0 || head === dependent ? 0 : -Math.log(Math.abs(head - dependent));
  });
}

/** A tree's weight is the product of the grammar's probability, the CCM's, the priors and the clues. */
class HeadedModel {
  readonly parser: BracketParser;
  #saved: Saved;
  #grammar: Grammar;
  readonly #options: Options;
  readonly #reader: Reader;
  readonly #priors: Priors;
  readonly #ccm?: Ccm;
  readonly #ccmWeight: number = 0;

  constructor(saved: Saved, options: Options) {
    this.#saved = saved;
    this.#options = options;
    this.#reader = new Reader(saved.reader, options);
    this.#priors = new Priors(saved.priors);
    if (saved.ccm && 'ccmWeight' in options) {
      this.#ccm = new Ccm(saved.ccm, this.#reader.terminals.size, options);
      this.#ccmWeight = options.ccmWeight;
    }
    this.#grammar = this.#grammarOf(saved.counts);
    this.parser = spanParser({ save: () => this.#saved, longest: LONGEST }, (sentences) =>
      sentences.map((tokens) => {
        this.#infer(this.#read(tokens));
        return spanMarginals(tokens.length).slice();
      }),
    );
  }

  #grammarOf(counts?: ArrayLike<number>): Grammar {
    const hasValence = this.#ccm !== undefined;
    return new Grammar(this.#reader.terminals.size, counts, this.#options.smoothing, hasValence);
  }

  #read(sentence: Token[]): Example {
    const { tags, order, priorWeight } = this.#options;
    const reading = this.#reader.read(tags === 'ignore' ? wordsOnly(sentence) : sentence);
    const tagged = this.#priors.retag(sentence);
    return {
      ...reading,
      arcPriors: this.#priors.scores(tagged).map((score) => score * priorWeight),
      reaches: reachesOf(tagged, order, this.#saved.reader.clues.isVerbFinal),
      outcomes: this.#ccm?.outcomes(reading),
    };
  }

  /** Loads `trees` with the sentence's posterior, and returns its log-likelihood. */
  #infer({ tokens, clues, arcPriors, reaches, outcomes }: Example): number {
    const spans = clues.slice();
    const base = (outcomes && this.#ccm?.addScores(spans, outcomes, this.#ccmWeight)) ?? 0;
    const dependencies = addInto(this.#grammar.leafScores(tokens), arcPriors);
    trees.load(headedSpans(tokens.length), headedLeaves(dependencies, spans, reaches));
    return base + trees.logPartition;
  }

  #noCounts(): Counts {
    return { grammar: new Float64Array(this.#grammar.weights.length), ccm: this.#ccm?.noCounts() };
  }

  #addCounts({ tokens, outcomes }: Example, { grammar, ccm }: Counts): void {
    this.#grammar.addCounts(grammar, tokens, trees.marginals());
    if (ccm && outcomes) this.#ccm?.addCounts(ccm, outcomes, spanMarginals(tokens.length));
  }

  #maximise({ grammar, ccm }: Counts, iteration: number): void {
    this.#grammar = this.#grammarOf(grammar);
    if (ccm) this.#ccm?.maximise(ccm);
    this.#saved = { ...this.#saved, counts: [...grammar], ccm: this.#ccm?.saved, iteration };
  }

  /** The first counts come from the priors or, without any, from short arcs and even splits. */
  #start(examples: Example[], context: TrainingContext): void {
    const counts = this.#noCounts();
    const hasPriors = this.#priors.saved.rules !== '';
    for (const example of examples) {
      context.progress('Making a first guess', 0);
      const { tokens, arcPriors, clues, reaches } = example;
      const { length } = tokens;
      const arcs = hasPriors ? arcPriors : harmonicScores(length);
      const spans = hasPriors || !this.#ccm ? clues : addInto(splitScores(length), clues);
      trees.load(headedSpans(length), headedLeaves(arcs, spans, reaches));
      this.#addCounts(example, counts);
    }
    this.#maximise(counts, 0);
  }

  train(sentences: Token[][], context: TrainingContext): void {
    const { iterations, smoothing } = this.#options;
    const examples = sentences.map((tokens) => this.#read(tokens));
    if (!this.#saved.counts) this.#start(examples, context);
    runEm(
      examples,
      {
        name: this.#ccm ? 'DMV+CCM' : 'dependency PCFG',
        iterations,
        done: this.#saved.iteration,
        noCounts: () => this.#noCounts(),
        expect: (example, counts) => {
          const logLikelihood = this.#infer(example);
          this.#addCounts(example, counts);
          return logLikelihood;
        },
        logPrior: () =>
          smoothingPrior(this.#grammar.weights, smoothing) +
          this.#ccmWeight * (this.#ccm?.logPrior() ?? 0),
        maximise: (counts, iteration) => this.#maximise(counts, iteration),
        parser: this.parser,
        state: this.parser.save,
      },
      context,
    );
  }
}

function spanMarginals(length: number): SpanMatrix {
  const first = firstSpanLeaf(length);
  return trees.marginals().subarray(first, first + spanCount(length));
}

/** These models can learn from any tags, so those that the priors do not know are no obstacle. */
function fitPriors(corpus: Token[][], options: Options, note: (text: string) => void): Priors {
  if (options.priors === 'none' || !unknownTagsIn(corpus)) return Priors.fit(corpus, options, note);
  note(
    'The priors do not know this corpus’s tags, so they were left out. To use them, map the tags' +
      ' to universal ones on the corpus’s page or with "coppice tags".',
  );
  return Priors.fit(corpus, { ...options, priors: 'none' }, note);
}

export const model: BracketModel<Options> = {
  train(given, options, context) {
    const corpus = options.tags === 'ignore' ? given.map(wordsOnly) : given;
    const priors = fitPriors(corpus, options, context.note);
    const reader = new Reader(Reader.fit(corpus, options, context.note, priors), options);
    const sentences = chooseTrainingSet(corpus, options, context.note);
    const untrained = (): Saved => ({
      reader: reader.saved,
      priors: priors.saved,
      ccm:
        'ccmWeight' in options
          ? Ccm.untrained(
              sentences.map((tokens) => reader.read(tokens)),
              reader.terminals.size,
            )
          : undefined,
      iteration: 0,
    });
    const headed = new HeadedModel(
      (context.resumeFrom as Saved | undefined) ?? untrained(),
      options,
    );
    headed.train(sentences, context);
    return headed.parser;
  },
  load: (snapshot, options) => new HeadedModel(snapshot as Saved, options).parser,
};
