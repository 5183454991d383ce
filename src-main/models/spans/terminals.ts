import type { ValuesOf } from '../../../src-shared/options.ts';
import { BLANK } from '../../../src-shared/treebank/sentence.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { counted } from '../../../src-shared/wording.ts';
import { Tagger, type SavedTagger } from '../classes/tagger.ts';
import { Vocabulary } from '../vocabulary.ts';
import type { TERMINAL_OPTIONS } from './options.ts';

/** Tables grow with powers of this, so the rarest of a very large tag set are merged. */
const MOST_TAGS = 100;

export interface SavedTerminals {
  words: string[];
  tags: string[];
  /** Absent where words alone are read. */
  tagger?: SavedTagger;
}

const withOwnTags = (tokens: Token[]) => tokens.map((token) => ({ ...token, tag: token.ownTag }));
/** All numbers of one shape are one word. */
const wordOf = ({ form }: Token) => form.replace(/\p{Nd}+/gu, '0');

function tagsOf(tokens: Token[], tagger: Tagger): string[] {
  const { isInduced, classes } = tagger.saved;
  if (isInduced) return tagger.classes.classify(tokens).map((own) => `[${classes.words[own][0]}]`);
  const isTagged = tokens.every(({ ownTag }) => ownTag !== BLANK);
  return isTagged
    ? tokens.map(({ ownTag }) => ownTag)
    : tagger.fill(withOwnTags(tokens)).map(({ tag }) => tag);
}

/** Numbers for what a model reads: 0 for the unknown, then the tags, then the words. */
export class Terminals {
  readonly saved: SavedTerminals;
  readonly #words: Vocabulary;
  readonly #tags: Vocabulary;
  readonly #tagger?: Tagger;

  constructor(saved: SavedTerminals) {
    this.saved = saved;
    this.#words = new Vocabulary(saved.words);
    this.#tags = new Vocabulary(saved.tags);
    this.#tagger = saved.tagger && new Tagger(saved.tagger);
  }

  /** `training` is the part of the corpus that is learned from. Word classes come from all of it. */
  static fit(
    corpus: Token[][],
    training: Token[][],
    { reads, vocabulary }: ValuesOf<typeof TERMINAL_OPTIONS>,
    note: (text: string) => void,
  ): Terminals {
    const words =
      reads === 'tags'
        ? []
        : Vocabulary.of(training.flat().map(wordOf), { size: vocabulary + 1, minCount: 2 }).entries;
    if (reads === 'words') return new Terminals({ words, tags: [] });
    const { tagger } = Tagger.fit(
      corpus.map(withOwnTags),
      { classes: '', verbOrder: 'auto' },
      () => {},
    );
    if (tagger.saved.isInduced) {
      const classes = counted(tagger.classes.count, 'induced word class', 'induced word classes');
      note(`Too few words have tags, so the model read ${classes} in their place.`);
    }
    const seen = training.flatMap((tokens) => tagsOf(tokens, tagger));
    const tags = Vocabulary.of(seen, { size: MOST_TAGS }).entries;
    return new Terminals({ words, tags, tagger: tagger.saved });
  }

  get size(): number {
    return this.#tags.size + this.saved.words.length;
  }

  ids(tokens: Token[]): number[] {
    const tags = this.#tagger && tagsOf(tokens, this.#tagger);
    return tokens.map((token, index) => {
      const word = this.saved.words.length && this.#words.id(wordOf(token));
      if (word) return this.saved.tags.length + word;
      return tags ? this.#tags.id(tags[index]) : 0;
    });
  }

  /** Undefined for the unknown. */
  name(id: number): string | undefined {
    return this.#tags.entry(id) ?? this.#words.entry(id - this.saved.tags.length);
  }
}
