import { resolveOptions } from '../../src-shared/options.ts';
import { Random } from '../../src-shared/random.ts';
import { prepareBackend } from '../../src-main/models/load.ts';
import { describeModel } from '../../src-main/models/registry.ts';
import { readTokenized } from '../../bench/support/corpus.ts';
import { SAMPLE } from './coppice.ts';

/** Tokens from `'the/DET cat/NOUN'`. A bare tag is its own word. */
export function tokensOf(text) {
  return text.split(' ').map((word) => {
    const [form, tag = form] = word.split('/');
    return { form, lemma: form, tag, ownTag: tag, feats: '_', marksAfter: '' };
  });
}

export const sample = await readTokenized(SAMPLE);
export const sampleTokens = sample.map(({ tokens }) => tokens);

/** Trains as a job would, and keeps all that the model reported. */
export async function train(name, sentences, settings = {}, context = {}) {
  await prepareBackend(name);
  const model = await describeModel(name).load();
  const options = resolveOptions(describeModel(name).options, settings);
  const random = context.random ?? new Random(1);
  const [points, notes, checkpoints] = [[], [], []];
  const parser = model.train(sentences, options, {
    random,
    progress: () => {},
    plot: (point) => points.push(point),
    note: (text) => notes.push(text),
    checkpoint: (state) => checkpoints.push({ state: state(), randomState: random.state }),
    ...context,
  });
  return { model, options, parser, points, notes, checkpoints };
}
