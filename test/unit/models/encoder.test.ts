import { expect, test } from 'vitest';
import { Random } from '../../../src-shared/random.ts';
import { Encoder } from '../../../src-main/models/rnng-vae/encoder.ts';
import { Lexicon } from '../../../src-main/models/rnng-vae/lexicon.ts';
import { scoped } from '../../../src-main/tensors/matrix.ts';
import { Parameters } from '../../../src-main/tensors/parameters.ts';
import { sum } from '../../support/enumeration.ts';
import { tokensOf } from '../../support/models.ts';
import { expectClose, randomArray } from '../../support/numbers.ts';
import { expectGradientsToMatch, onEachBackend } from '../../support/tensors.ts';

const SENTENCES = ['the/DET cat/NOUN sees/VERB us/PRON', 'we/PRON see/VERB the/DET dog/NOUN'].map(
  tokensOf,
);

function encoderOf(parameters, encoder, size = 6) {
  const options = { encoder, size, reads: 'tags-words', generates: 'tags', vocabulary: 20 };
  return new Encoder(parameters, Lexicon.of(SENTENCES, options), options);
}

test.each([
  ['tags', ({ tag }) => tag],
  ['tags-words', ({ tag, form }) => `${tag} ${form}`],
])('under reads=%s, words are of one kind exactly if they read alike', (reads, read) => {
  const random = new Random(4);
  const wordOf = () => `${'abc'[random.below(3)]}/${['DET', 'NOUN', 'VERB'][random.below(3)]}`;
  const batch = [0, 1, 2].map(() => tokensOf(Array.from({ length: 7 }, wordOf).join(' ')));
  const lexicon = Lexicon.of(batch, { reads, generates: 'tags', vocabulary: 20 });
  const { rows, kindOf } = lexicon.kinds(batch);
  const readings = [...kindOf].map((_, row) =>
    row < 3 ? 'ROOT' : read(batch[row % 3][Math.floor(row / 3) - 1]),
  );
  const firstPlaces = (items) => items.map((item) => items.indexOf(item));
  const count = lexicon.featureCount;
  const rowsOf = (kind) => rows.subarray(kind * count, (kind + 1) * count).join();
  expect(firstPlaces([...kindOf])).toEqual(firstPlaces(readings));
  expect(firstPlaces([...kindOf].map(rowsOf))).toEqual(firstPlaces(readings));
  expect(rows).toHaveLength(new Set(readings).size * count);
});

onEachBackend('the encoder', () => {
  test.each(['bilstm', 'feed-forward'])('the gradients of %s match finite differences', (kind) => {
    const build = (parameters) => {
      const encoder = encoderOf(parameters, kind);
      return (tape) => {
        const { matrices, seed } = encoder.score(SENTENCES);
        const random = new Random(1);
        // The output weights start small; this brings the objective up to a measurable size.
        const weights = matrices.map(({ length }) => randomArray(random, length, 30));
        if (tape.length > 0) seed(weights);
        return sum(
          matrices.map((matrix, k) => sum(matrix.map((score, arc) => score * weights[k][arc]))),
        );
      };
    };
    expectGradientsToMatch(build, { step: 0.002 });
  });

  test.each(['bilstm', 'feed-forward'])('%s scores a sentence alike in any batch', (kind) => {
    const encoder = encoderOf(new Parameters(new Random(2)), kind, 64);
    const random = new Random(3);
    // Long enough to be scored in several pieces, which then differ between the two calls.
    const batch = [0, 1, 2].map(() => random.shuffled(Array(8).fill(SENTENCES).flat(2)));
    const scoresOf = (sentences) => scoped(() => encoder.score(sentences).matrices.at(-1));
    const alone = scoresOf(batch.slice(-1));
    expect(new Set(alone).size).toBeGreaterThan(3000);
    expectClose(scoresOf(batch), alone, 1e-6);
  });
});
