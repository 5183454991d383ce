import type { ArcMatrix } from '../../src-shared/charts/eisner.ts';
import type { CurvePoint, ModelInfo } from '../../src-shared/contract/runs.ts';
import type { OptionValues } from '../../src-shared/options.ts';
import type { Random } from '../../src-shared/random.ts';
import type { BracketTree, Span } from '../../src-shared/treebank/bracket-tree.ts';
import type { DependencyTree } from '../../src-shared/treebank/dependency-tree.ts';
import type { Token } from '../../src-shared/treebank/tokens.ts';
import type { Priors, SavedPriors } from './priors/priors.ts';

/** Plain data: JSON values and Float32Arrays, nested at will. See `snapshot.ts`. */
export type Snapshot = object;

/** A model of either kind of tree, in training. */
export type Parsing = Pick<Parser, 'parse'> | Pick<BracketParser, 'parse' | 'longest'>;

export interface TrainingContext {
  random: Random;
  /** `fraction` is of the whole training. Call it often: it is cheap. */
  progress(stage: string, fraction: number): void;
  /** With the model as it is now, the job adds its accuracy where there is gold. We never learn it. */
  plot(point: CurvePoint, parser?: Parsing): void;
  /** Tells the user of a decision that training took by itself. A resumed run repeats its notes. */
  note(text: string): void;
  /**
   * Offers a state from which training can continue to the same result. Call it wherever that is
   * possible: `state` runs only when a checkpoint is due. The generator is saved with it.
   */
  checkpoint(state: () => Snapshot): void;
  /** The last checkpoint's state, when a run is resumed. `random` is then restored too. */
  resumeFrom?: Snapshot;
}

/** In words. A generative model may otherwise never stop. */
export const LONGEST_SAMPLE = 40;

/** A trained model. Sentences have at least one token and no punctuation. */
export interface Parser {
  parse(sentences: Token[][]): DependencyTree[];
  save(): Snapshot;
  /** Where the model has them. They also tell how it reads tags. */
  priors?: Priors;
  /** The probability of each arc, after `bonuses` are added to the arcs' log-scores. */
  arcProbabilities?(sentences: Token[][], bonuses?: ArcMatrix[]): ArcMatrix[];
  /** A sentence and its tree from the generative model; undefined past LONGEST_SAMPLE. */
  sample?(random: Random): { words: Partial<Token>[]; heads: number[] } | undefined;
}

export interface Model<Options = OptionValues> {
  train(sentences: Token[][], options: Options, context: TrainingContext): Parser;
  load(snapshot: Snapshot, options: Options): Parser;
}

/** How many sentences met each fate that the user should know of, worded to follow "3 sentences". */
export type Fallbacks = Record<string, number>;

/** A trained model of brackets. Each tree holds every word of its sentence, once and in order. */
export interface BracketParser<Word = Token> {
  parse(sentences: Word[][]): BracketTree[];
  save(): Snapshot;
  /** A longer sentence comes to `parse` in pieces, which are then joined under one node. */
  longest?: number;
  /** Of the parses since the last call. */
  takeFallbacks?(): Fallbacks;
}

/** Induces brackets. It sees what `Model` sees, and the job puts tags and punctuation back. */
export interface BracketModel<Options = OptionValues> {
  /** `start` has, for each sentence, its phrases in the layer that an option names. Never gold's. */
  train(
    sentences: Token[][],
    options: Options,
    context: TrainingContext,
    start?: (Span[] | undefined)[],
  ): BracketParser;
  load(snapshot: Snapshot, options: Options): BracketParser;
}

/** Any word, punctuation too, in its own letter case and with its tag as the corpus spells it. */
export interface TaggedWord {
  form: string;
  tag: string;
}

/** The only way for gold to reach a model. Each tree is `normalised`, so TOP is at its top. */
export interface Supervision {
  trees: BracketTree[];
}

/** Learns from a treebank. Its parses have TOP at the top, and there is one for every sentence. */
export interface SupervisedModel<Options = OptionValues> {
  train(
    sentences: TaggedWord[][],
    options: Options,
    context: TrainingContext,
    supervision: Supervision,
  ): BracketParser<TaggedWord>;
  load(snapshot: Snapshot, options: Options): BracketParser<TaggedWord>;
}

/** All that the main process knows of a model. Only a worker calls `load`. */
export type ModelDescription = ModelInfo & {
  usesTensors: boolean;
  /** A sentence's parse depends on those before it, so one process must parse them all. */
  parsesAtRandom?: true;
  /** Where its snapshot keeps the priors. Loading the model to ask it could load TensorFlow. */
  priorsIn?(snapshot: never): SavedPriors;
} & (
    | { trees: 'dependency'; supervision: 'none'; load(): Promise<Model<never>> }
    | { trees: 'bracket'; supervision: 'none'; load(): Promise<BracketModel<never>> }
    | { trees: 'bracket'; supervision: 'trees'; load(): Promise<SupervisedModel<never>> }
  );
