import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { uasOf } from '../../../bench/support/treebanks.ts';
import { exchange } from '../../../src-main/models/classes/exchange.ts';
import { Tagger, wordsOnly } from '../../../src-main/models/classes/tagger.ts';
import { WordClasses } from '../../../src-main/models/classes/word-classes.ts';
import { decodeSnapshot, encodeSnapshot } from '../../../src-main/models/snapshot.ts';
import { formatClassNames, parseClassNames } from '../../../src-shared/priors/class-names.ts';
import { Random } from '../../../src-shared/random.ts';
import { UNIVERSAL_TAGS } from '../../../src-shared/treebank/tags.ts';
import { sample, sampleTokens, tokensOf, train } from '../../support/models.ts';

const plain = sampleTokens.map(wordsOnly);
const plainOf = (text) => wordsOnly(tokensOf(text));
const fit = (corpus, classes = '') => Tagger.fit(corpus, { classes, verbOrder: 'auto' }, () => {});
const tagsOf = (tagger, tokens) => tagger.fill(tokens).map(({ tag }) => tag);

function tagAccuracy(tagger) {
  const gold = sampleTokens.flat();
  const guessed = plain.flatMap((tokens) => tagsOf(tagger, tokens));
  return guessed.filter((tag, index) => tag === gold[index].tag).length / gold.length;
}

/** Sentences of a toy language. In `pattern`, `-ka` is any of 300 stems with that ending. */
function toy(pattern, sentences = 600) {
  const random = new Random(1);
  const stem = () => [...`${100 + random.below(300)}`].map((digit) => 'bcdfghjlmp'[digit]).join('');
  return Array.from({ length: sentences }, () => plainOf(pattern.replaceAll('-', stem)));
}

test('a settled exchange has no move that would raise the likelihood', async () => {
  const classCount = 3;
  /** From scratch: the class bigram model, and the Chinese-restaurant odds of the class sizes. */
  function objective(text, classOf) {
    const total = (keys, f) =>
      [...Map.groupBy(keys, String).values()].reduce((sum, { length }) => sum + f(length), 0);
    const classes = text.map((word) => classOf[word]);
    const nLogN = (n) => n * Math.log(n);
    const logFactorial = (n) => (n === 0 ? 0 : Math.log(n) + logFactorial(n - 1));
    const pairs = classes.slice(1).map((own, at) => [classes[at], own]);
    return (
      total(pairs, nLogN) -
      2 * total(classes.filter(Boolean), nLogN) +
      total(classOf.slice(1), logFactorial)
    );
  }
  await fc.assert(
    fc.property(fc.array(fc.nat(6), { minLength: 20, maxLength: 60 }), (drawn) => {
      const text = [0, 1, 2, 3, 4, 5, 6, ...drawn, 0];
      const endings = Array(7).fill([]);
      const classOf = [
        ...exchange({ text: Int32Array.from(text), endings, endingCount: 0, classCount }),
      ];
      for (let word = 1; word <= 6; word++) {
        for (let own = 1; own <= classCount; own++) {
          expect(objective(text, classOf.with(word, own))).toBeLessThan(
            objective(text, classOf) + 1e-9,
          );
        }
      }
    }),
  );
});

describe('word classes', () => {
  const classes = WordClasses.induce(toy('the -ka -ru to -ka'));
  const endingsOf = (own) => new Set(classes.saved.words[own].map((form) => form.slice(-2)));

  test('hold words that behave alike', () => {
    for (let own = 0; own < classes.count; own++) expect(endingsOf(own).size).toBe(1);
  });

  test('take an unseen word by its ending or, failing that, by its neighbours', () => {
    const ending = (text, index) => [...endingsOf(classes.classify(plainOf(text))[index])];
    expect(ending('x zzru x', 1)).toEqual(['ru']);
    expect(ending('x zzka x', 1)).toEqual(['ka']);
    expect(
      ending(`${classes.saved.words.flat().find((form) => form.endsWith('ka'))} zzz to`, 1),
    ).toEqual(['ru']);
    expect(ending('to zzz', 1)).toEqual(['ka']);
  });

  test('give every word of any corpus a universal tag', async () => {
    const word = fc.constantFrom('a', 'b', 'ab', '7', '日本', '😀', '__proto__', 'x=y;');
    const sentence = fc
      .array(word, { minLength: 1, maxLength: 8 })
      .map((words) => plainOf(words.join(' ')));
    await fc.assert(
      fc.property(
        fc.array(sentence, { minLength: 1, maxLength: 40 }),
        sentence,
        fc.constantFrom('auto', 'final', 'other'),
        (corpus, other, verbOrder) => {
          const { tagger } = Tagger.fit(corpus, { classes: '', verbOrder }, () => {});
          for (const tag of tagsOf(tagger, other)) expect(UNIVERSAL_TAGS).toContain(tag);
        },
      ),
    );
  });
});

describe('guessed tags', () => {
  test('find the function words and the order of the sample', () => {
    const { tagger, guessedOrder } = fit(plain);
    const classes = tagger.describe();
    expect(guessedOrder.verbOrder).toBe('other');
    expect(classes[0]).toMatchObject({ isFunction: true, guess: 'DET' });
    expect(classes.reduce((sum, { occurrences }) => sum + occurrences, 0)).toBe(
      plain.flat().length,
    );
  });

  test('leave a verb-final language without function words at the next-word chain', async () => {
    const corpus = toy('-no -ga -ni -wo -ta');
    const { parser, notes } = await train('priors', corpus);
    expect(notes.join(' ')).toMatch(/saw no tags.* assume: verb-final, postpositions/);
    expect(parser.parse([corpus[0]])[0].heads).toEqual([2, 3, 4, 5, 0]);
  });

  test('see verb-final order behind rare verbs and frequent postpositions', () => {
    const corpus = [...toy('the -ka ga the -po wo -ru'), ...toy('the -ne -ka ga -po ni -ru')];
    const { tagger, guessedOrder } = fit(corpus);
    expect(guessedOrder.verbOrder).toBe('final');
    expect(tagsOf(tagger, corpus[0]).slice(-3)).toEqual(['NOUN', 'ADP', 'VERB']);
  });

  test('parse the sample far better than a chain', async () => {
    const some = sample.slice(0, 300);
    const chain = uasOf((await train('next-word', plain)).parser, some);
    const { parser } = await train('priors', sampleTokens, { tags: 'ignore' });
    expect(uasOf(parser, some)).toBeGreaterThan(chain + 15);
  });
});

test('under tags=ignore, nothing but the words reaches a model, which also loads again', async () => {
  const corpus = sampleTokens.slice(0, 300);
  const marked = corpus.map((tokens) =>
    tokens.map((token) => ({
      ...token,
      lemma: 'SECRET',
      tag: 'SECRET',
      ownTag: 'CONJ',
      feats: 'SECRET',
    })),
  );
  const bare = await train('dmv', corpus.map(wordsOnly), { iterations: 1 });
  const { parser, model, options } = await train('dmv', marked, { iterations: 1, tags: 'ignore' });
  const saved = encodeSnapshot(parser.save());
  expect(`${saved}`).not.toContain('SECRET');
  expect(model.load(decodeSnapshot(saved), options).parse(marked)).toEqual(
    bare.parser.parse(corpus.map(wordsOnly)),
  );
});

describe('given tags', () => {
  test('stay, and spread to their classes', () => {
    const { tagger } = fit(
      plain.map((tokens, index) => (index % 25 ? tokens : sampleTokens[index])),
    );
    expect(tagAccuracy(tagger)).toBeGreaterThan(0.85);
    expect(tagsOf(tagger, tokensOf('the/INTJ the/_'))).toEqual(['INTJ', 'DET']);
  });

  test('do not spread from a stray word where only one kind of word is tagged', () => {
    const corpus = toy('the -ka -ru to -ka').map((tokens, index) =>
      tokens.map((token, at) =>
        at === 2 || (at === 0 && index % 5 === 0) ? { ...token, tag: 'VERB' } : token,
      ),
    );
    const tags = tagsOf(fit(corpus).tagger, wordsOnly(corpus[1]));
    expect(tags[2]).toBe('VERB');
    expect(fit(corpus).tagger.describe()[0]).toMatchObject({ examples: ['the'], isSpread: false });
  });

  test('let a model of a tagged corpus parse plain text', () => {
    expect(tagAccuracy(fit(sampleTokens.slice(0, 1000)).tagger)).toBeGreaterThan(0.9);
  });
});

describe('class names', () => {
  const corpus = toy('the -ka -ru to -ka');

  test('read back, whatever a word holds', () => {
    const names = new Map([
      ['a;b', 'NOUN'],
      ['=', 'SYM'],
      ['new york', 'PROPN'],
      ['é', 'AUX'],
    ]);
    expect(parseClassNames(formatClassNames(names))).toEqual(names);
    expect([...parseClassNames('The = det, E\u0301=aux\nto=ADP;')]).toEqual([
      ['the', 'DET'],
      ['é', 'AUX'],
      ['to', 'ADP'],
    ]);
  });

  test('name the whole class, and each named word itself', () => {
    const { examples } = fit(corpus)
      .tagger.describe()
      .find(({ words }) => words > 2);
    const { tagger } = fit(corpus, `${examples[1]}=SYM; ${examples[0]}=INTJ`);
    expect(tagsOf(tagger, plainOf(examples.slice(0, 3).join(' ')))).toEqual([
      'INTJ',
      'SYM',
      'INTJ',
    ]);
  });

  test('are refused where they would do nothing', () => {
    expect(() => fit(corpus, 'the')).toThrow(/"the" names no class/);
    expect(() => fit(corpus, 'the=ARTICLE')).toThrow(/no universal tag/);
    expect(() => fit(corpus, 'teh=DET')).toThrow(/No word class holds "teh"/);
    expect(() => fit(sampleTokens, 'the=DET')).toThrow(/tags=ignore/);
  });
});
