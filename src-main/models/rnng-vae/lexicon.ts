import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { cueOf } from '../cues/cue.ts';
import { UNKNOWN, Vocabulary } from '../vocabulary.ts';
import type { VaeOptions } from './description.ts';
import { PairIds } from './pair-ids.ts';

/** What the encoder can read of a word. Each has its own embeddings. */
const FEATURES = {
  tag: (token: Token) => token.tag,
  form: (token: Token) => token.form,
  cue: cueOf,
  marks: (token: Token) => token.marksAfter.slice(0, 1),
};
type Feature = keyof typeof FEATURES;

const FEATURES_READ: Record<LexiconOptions['reads'], Feature[]> = {
  tags: ['tag'],
  'tags-words': ['tag', 'form'],
  'tags-marks': ['tag', 'marks'],
  all: ['tag', 'form', 'cue', 'marks'],
};

export interface SavedLexicon {
  features: Record<Feature, string[]>;
  /** For each tag id, the words that the decoder can generate after it. */
  wordsByTag: string[][];
}

export interface LexiconOptions extends Pick<VaeOptions, 'generates' | 'vocabulary'> {
  reads: VaeOptions['reads'] | 'tags-marks';
}

/**
 * Turns tokens into numbers. The decoder generates a symbol in up to two steps: its class (a tag,
 * or a word) and then, under `tags-words`, which member of that class it is.
 */
export class Lexicon {
  readonly saved: SavedLexicon;
  /** Rows of the encoder's embedding table. */
  readonly featureRows: number;
  readonly classes: Vocabulary;
  /** For each class, its members; empty unless the decoder generates in two steps. */
  readonly members: Vocabulary[];
  /** The class of each symbol, and the first symbol of each class. */
  readonly classOf: number[] = [];
  readonly firstSymbol: number[] = [];
  readonly #classFeature: Feature;
  readonly #features: {
    read: (token: Token) => string;
    vocabulary: Vocabulary;
    firstRow: number;
  }[] = [];

  constructor(saved: SavedLexicon, { reads, generates }: LexiconOptions) {
    this.saved = saved;
    let firstRow = 0;
    for (const feature of FEATURES_READ[reads]) {
      const vocabulary = new Vocabulary(saved.features[feature]);
      // The row after a feature's vocabulary is ROOT's.
      this.#features.push({ read: FEATURES[feature], vocabulary, firstRow });
      firstRow += vocabulary.size + 1;
    }
    this.featureRows = firstRow;

    this.#classFeature = generates === 'words' ? 'form' : 'tag';
    this.classes = new Vocabulary(saved.features[this.#classFeature]);
    this.members =
      generates === 'tags-words' ? saved.wordsByTag.map((words) => new Vocabulary(words)) : [];
    for (let id = 0; id < this.classes.size; id++) {
      this.firstSymbol.push(this.classOf.length);
      for (let k = this.members.at(id)?.size ?? 1; k > 0; k--) this.classOf.push(id);
    }
  }

  static of(sentences: Token[][], options: LexiconOptions): Lexicon {
    const tokens = sentences.flat();
    const common = (among: Token[], feature: Feature, minCount: number) =>
      Vocabulary.of(among.map(FEATURES[feature]), { size: options.vocabulary, minCount });
    const [tags, forms] = [Vocabulary.of(tokens.map(FEATURES.tag)), common(tokens, 'form', 1)];
    const known = Map.groupBy(
      tokens.filter(({ form }) => forms.id(form) !== UNKNOWN),
      ({ tag }) => tags.id(tag),
    );
    const wordsByTag = Array.from(
      { length: tags.size },
      (_, id) => common(known.get(id) ?? [], 'form', 1).entries,
    );
    return new Lexicon(
      {
        features: {
          tag: tags.entries,
          form: forms.entries,
          cue: common(tokens, 'cue', 2).entries,
          marks: common(tokens, 'marks', 2).entries,
        },
        wordsByTag,
      },
      options,
    );
  }

  get featureCount(): number {
    return this.#features.length;
  }

  /**
   * Words that read alike are of one kind. `rows` has each kind's embedding rows, and `kindOf` the
   * kind at each [position, sentence] of these equally long sentences; position 0 is ROOT.
   */
  kinds(sentences: Token[][]): { rows: Int32Array; kindOf: Int32Array } {
    const batch = sentences.length;
    const kindOf = new Int32Array((sentences[0].length + 1) * batch);
    const rows = this.#features.map(({ vocabulary, firstRow }) => firstRow + vocabulary.size);
    const count = rows.length;
    // A trie over the features in turn. A kind's id is that of its last node.
    const nodes = new PairIds(kindOf.length * count);
    let innerCount = 1;
    sentences.forEach((tokens, sentence) => {
      for (let position = 1; position <= tokens.length; position++) {
        const next = rows.length / count;
        let node = 0;
        for (let k = 0; k < count; k++) {
          const { read, vocabulary, firstRow } = this.#features[k];
          const row = firstRow + vocabulary.id(read(tokens[position - 1]));
          rows.push(row);
          node = nodes.idOf(node, row, k < count - 1 ? innerCount++ : next);
        }
        if (node < next) rows.length -= count;
        kindOf[position * batch + sentence] = node;
      }
    });
    return { rows: new Int32Array(rows), kindOf };
  }

  symbol(token: Token): number {
    const id = this.classes.id(FEATURES[this.#classFeature](token));
    return this.firstSymbol[id] + (this.members.at(id)?.id(token.form) ?? 0);
  }

  /** What is known of a generated word. A rare word has no form. */
  describe(symbol: number): Partial<Token> {
    const id = this.classOf[symbol];
    const form = this.members.at(id)?.entry(symbol - this.firstSymbol[id]);
    return { form, [this.#classFeature]: this.classes.entry(id) };
  }
}
