import type { Random } from '../../../src-shared/random.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { scoped } from '../../tensors/matrix.ts';
import { Parameters, type SavedParameters } from '../../tensors/parameters.ts';
import { edgesOf } from '../spans/marks.ts';
import { wordCount } from '../training-set.ts';
import type { DistanceOptions } from './description.ts';
import { LanguageModel } from './language-model.ts';
import type { Network } from './network.ts';
import { Symbols, type SavedSymbols } from './symbols.ts';

/** The steps times the sequences of a batch that is only read. */
const MOST_ROWS = 4096;

export type NetworkMaker<Options> = new (parameters: Parameters, options: Options) => Network;

export interface SavedEnsemble {
  symbols: SavedSymbols;
  members: SavedParameters[];
}

/** The sequences' indices, in batches of like lengths, which need little padding. */
function paddedBatches(sequences: number[][]): number[][] {
  const order = [...sequences.keys()].sort((a, b) => sequences[b].length - sequences[a].length);
  const batches: number[][] = [];
  while (order.length > 0)
    batches.push(order.splice(0, Math.ceil(MOST_ROWS / sequences[order[0]].length)));
  return batches;
}

/** Language models that learn apart, and whose distances are averaged. */
export class Ensemble<Options extends DistanceOptions> {
  readonly symbols: Symbols;
  readonly members: LanguageModel[];

  constructor(
    Made: NetworkMaker<Options>,
    options: Options,
    source: SavedEnsemble | { symbols: SavedSymbols; random: Random },
  ) {
    const { networks, direction, width } = options;
    this.symbols = new Symbols(source.symbols);
    this.members = Array.from({ length: networks }, (_, index) => {
      const parameters = new Parameters('random' in source ? source.random : source.members[index]);
      return new LanguageModel(parameters, new Made(parameters, options), {
        symbols: this.symbols.size,
        width,
        isBackward: direction === 'both' ? index % 2 === 1 : direction === 'backward',
      });
    });
  }

  save(how: { withOptimiser: boolean }): SavedEnsemble {
    const members = this.members.map(({ parameters }) => parameters.save(how));
    return { symbols: this.symbols.saved, members };
  }

  /** For each symbol and each end of a sentence: the geometric mean of the members' own. */
  perplexity(sequences: number[][]): number {
    let total = 0;
    for (const indices of paddedBatches(sequences)) {
      const batch = indices.map((index) => sequences[index]);
      for (const member of this.members) total += scoped(() => member.observe(batch).logLikelihood);
    }
    return Math.exp(-total / this.members.length / (wordCount(sequences) + sequences.length));
  }

  /** For each sentence, between each word and the next. */
  distances(sentences: Token[][]): number[][] {
    const sequences = sentences.map((tokens) => this.symbols.of(tokens));
    const means = sequences.map(({ length }) => new Array<number>(length - 1).fill(0));
    for (const indices of paddedBatches(sequences)) {
      const batch = indices.map((index) => sequences[index]);
      for (const member of this.members) {
        scoped(() => member.distances(batch)).forEach((own, at) =>
          own.forEach((each, gap) => (means[indices[at]][gap] += each / this.members.length)),
        );
      }
    }
    return sentences.map((tokens, index) =>
      this.#betweenWords(tokens, sequences[index], means[index]),
    );
  }

  /** Two of the symbols' `gaps` lie round a mark. One that joins words, as a hyphen does, counts the smaller. */
  #betweenWords(tokens: Token[], sequence: number[], gaps: number[]): number[] {
    const { network } = this.members[0];
    const places = [...sequence.keys()].filter((at) => !this.symbols.isMark(sequence[at]));
    const isParted = edgesOf(tokens);
    return places.slice(1).map((place, gap) => {
      const [before, after] = [gaps[places[gap]], gaps[place - 1]];
      if (place === places[gap] + 1) return after;
      return isParted[gap + 1] ? network.acrossMark(before, after) : Math.min(before, after);
    });
  }
}
