// The process's memory over a long run of the proposal's model, which should stay flat:
// npm run bench -- bench/memory.ts
import { resolveOptions } from '../src-shared/options.ts';
import { loadModel } from '../src-main/models/load.ts';
import { VAE_OPTIONS } from '../src-main/models/rnng-vae/description.ts';
import { quietly, readSplit } from './support/treebanks.ts';

const options = resolveOptions(VAE_OPTIONS, { preset: 'proposal', epochs: 30, maxWords: 20_000 });
const sentences = (await readSplit('benchmark/en', 'train')).map(({ tokens }) => tokens);
const mebibytes: number[] = [];
const checkpoint = () => void mebibytes.push(Math.round(process.memoryUsage.rss() / 2 ** 20));
(await loadModel('rnng-vae')).model.train(sentences, options, { ...quietly(1), checkpoint });
console.log(`MiB after each epoch: ${mebibytes.join(' ')}`);
