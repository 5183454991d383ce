import type { ClassInfo, ClassLabel } from '../../../src-shared/contract/priors.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { parseClassNames, type ClassNames } from '../../../src-shared/priors/class-names.ts';
import { BLANK } from '../../../src-shared/treebank/sentence.ts';
import type { Token } from '../../../src-shared/treebank/tokens.ts';
import { counted, quoted } from '../../../src-shared/wording.ts';
import { evenSample, wordCount } from '../training-set.ts';
import { Vocabulary } from '../vocabulary.ts';
import {
  guessAdjectives,
  guessOrder,
  guessTags,
  type GuessedOrder,
  type VerbOrder,
} from './guess.ts';
import { Profile } from './profile.ts';
import { WordClasses, type SavedClasses } from './word-classes.ts';

/** Of a larger corpus an even sample is used, which bounds the time. */
const MOST_WORDS = 150_000;
/** From this share of tagged words on, the tags themselves are the classes. */
const WELL_TAGGED = 0.9;
/** Under this share, those that are spread are as unsure as guesses. */
const BARELY_TAGGED = 0.1;
/** A corpus's own tags may be countless, and the pairs of classes are counted. */
const MOST_TAGS = 200;
const FEW_WORDS = 3000;
const EXAMPLES = 12;

export interface SavedTagger {
  classes: SavedClasses;
  labels: ClassLabel[];
  /** Words whose own tag is known, and is not their class's. */
  exceptions: [form: string, tag: string][];
  isInduced: boolean;
}

interface TaggerOptions {
  classes: string;
  verbOrder: VerbOrder | 'auto';
}

const isTagged = ({ tag }: Token) => tag !== BLANK;
const tagOf = ({ named, guess }: ClassLabel) => named?.tag ?? guess;

export function wordsOnly(tokens: Token[]): Token[] {
  return tokens.map((token) => ({
    ...token,
    lemma: token.form,
    tag: BLANK,
    ownTag: BLANK,
    feats: BLANK,
  }));
}

/** How often the other occurrences of a tagged word are tagged too. */
function taggingRate(words: Token[]): number {
  let [tagged, all] = [0, 0];
  for (const uses of Map.groupBy(words, ({ form }) => form).values()) {
    if (uses.length === 1) continue;
    const count = uses.filter(isTagged).length;
    tagged += (count * (count - 1)) / (uses.length - 1);
    all += count;
  }
  return all && tagged / all;
}

/**
 * The commonest tag in each group of words. A group that is tagged far under the usual rate has
 * none: where only verbs are tagged, one stray verb must not rename a class of nouns.
 */
function spreadTags<Key>(words: Token[], rate: number, groupOf: (word: Token) => Key) {
  const spread = new Map<Key, string>();
  for (const [key, group] of Map.groupBy(words, groupOf)) {
    const tags = group.filter(isTagged).map(({ tag }) => tag);
    if (tags.length > (rate * group.length) / 2) spread.set(key, Vocabulary.of(tags).entries[0]);
  }
  return spread;
}

function checkNames(names: ClassNames, classes: WordClasses): void {
  const unknown = [...names.keys()].find((form) => classes.classOf(form) === undefined);
  if (unknown === undefined) return;
  throw new UserError(
    `No word class holds ${quoted(unknown)}. Name each class by one of its commonest words in this corpus.`,
  );
}

function describeInduction(labels: ClassLabel[], share: number): string {
  const count = (fits: (label: ClassLabel) => unknown) => labels.filter(fits).length;
  const sources = [
    [count(({ named }) => named), 'named by you'],
    [count(({ named, isSpread }) => !named && isSpread), 'named after their tagged words'],
    [count(({ named, isSpread }) => !named && !isSpread), 'guessed from their distribution'],
  ].filter(([classes]) => classes);
  const percent = Math.min(99, Math.round(100 * (1 - share)));
  return (
    `${share === 0 ? 'The model saw no tags' : `${percent}% of the words have no tag`},` +
    ` so the words were sorted into ${counted(labels.length, 'class', 'classes')}:` +
    ` ${sources.map((source) => source.join(' ')).join(', ')}.`
  );
}

/** Gives a tag to each word that has none, through its class. */
export class Tagger {
  readonly saved: SavedTagger;
  readonly #exceptions: Map<string, string>;
  /** Built on first use, which for tagged text is never. */
  #classes?: WordClasses;

  constructor(saved: SavedTagger) {
    this.saved = saved;
    this.#exceptions = new Map(saved.exceptions);
  }

  /** `guessedOrder` is set where the tags are mostly guesses: it is the order that they assume. */
  static fit(
    whole: Token[][],
    options: TaggerOptions,
    note: (text: string) => void,
  ): { tagger: Tagger; guessedOrder?: GuessedOrder } {
    const corpus = evenSample(whole, MOST_WORDS / wordCount(whole));
    const words = corpus.flat();
    const share = words.filter(isTagged).length / words.length;
    const rate = taggingRate(words);
    const ofWord = spreadTags(words, rate, ({ form }) => form);
    const names = parseClassNames(options.classes);
    if (share >= WELL_TAGGED) {
      if (names.size > 0) {
        throw new UserError(
          'This corpus has tags, so it has no word classes to name. Clear their names, or set tags=ignore.',
        );
      }
      if (share < 1)
        note('The few words without a tag got that of the tagged words most like them.');
      return { tagger: Tagger.#ofTags(corpus, ofWord) };
    }

    const classes = WordClasses.induce(corpus);
    checkNames(names, classes);
    const profile = new Profile(corpus, classes);
    const order = options.verbOrder === 'auto' ? guessOrder(profile) : options.verbOrder;
    const ofClass = spreadTags(words, rate, ({ form }) => classes.classOf(form));
    const { isFunction } = profile;
    const labels = guessTags(profile, order).map((guess, own): ClassLabel => {
      const word = classes.saved.words[own].find((form) => names.has(form));
      return {
        isFunction: isFunction[own],
        guess: ofClass.get(own) ?? guess,
        isSpread: ofClass.has(own),
        named: word === undefined ? undefined : { word, tag: names.get(word) as string },
      };
    });
    const exceptions = [...new Map([...ofWord, ...names])].filter(
      ([form, tag]) => tag !== tagOf(labels[classes.classOf(form) as number]),
    );
    note(describeInduction(labels, share));
    if (words.length < FEW_WORDS)
      note('So little text gives poor classes. More text helps, even without tags.');
    const isGuessed =
      share < BARELY_TAGGED ||
      profile.overall(labels.map(({ isSpread }) => Number(isSpread))) < 0.5;
    return {
      tagger: new Tagger({ classes: classes.saved, labels, exceptions, isInduced: true }),
      guessedOrder: isGuessed
        ? {
            verbOrder: order,
            adjectives: order === 'final' ? 'first' : guessAdjectives(profile, labels.map(tagOf)),
          }
        : undefined,
    };
  }

  /** With one class for each tag, a model of a tagged corpus can still parse plain text. */
  static #ofTags(corpus: Token[][], ofWord: Map<string, string>): Tagger {
    const common = Vocabulary.of(ofWord.values(), { size: MOST_TAGS });
    const tagFor = (form: string) => common.entry(common.id(ofWord.get(form) ?? BLANK));
    const tagged = corpus.map((tokens) => tokens.filter(({ form }) => tagFor(form)));
    const { saved } = WordClasses.grouped(tagged, tagFor);
    const labels = saved.words.map(([form]) => ({
      isFunction: false,
      guess: tagFor(form) as string,
      isSpread: true,
    }));
    return new Tagger({ classes: saved, labels, exceptions: [], isInduced: false });
  }

  get classes(): WordClasses {
    return (this.#classes ??= new WordClasses(this.saved.classes));
  }

  fill(tokens: Token[]): Token[] {
    if (tokens.every(isTagged)) return tokens;
    return this.classes.classify(tokens).map((own, index) => {
      const token = tokens[index];
      if (isTagged(token)) return token;
      return { ...token, tag: this.#exceptions.get(token.form) ?? tagOf(this.saved.labels[own]) };
    });
  }

  /** The induced classes, for the user to see. */
  describe(): ClassInfo[] {
    if (!this.saved.isInduced) return [];
    return this.saved.classes.words.map((members, own) => ({
      ...this.saved.labels[own],
      examples: members.slice(0, EXAMPLES),
      words: members.length,
      occurrences: this.classes.sizes[own],
    }));
  }
}
