// Accuracy and training time of the attachment methods on Ratnaparkhi's cases, from NLTK's data:
// npm run bench -- bench/attachment.ts --nltk-data DIR [--split devset|test]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readCaseFile } from '../src-main/jobs/attachment-sources.ts';
import { METHOD_NAMES } from '../src-shared/attachment/method.ts';
import { Methods, needsAnswers } from '../src-shared/attachment/methods.ts';
import { Study } from '../src-shared/attachment/study.ts';

const { values: flags } = parseArgs({
  options: { 'nltk-data': { type: 'string' }, split: { type: 'string', default: 'devset' } },
});
if (!flags['nltk-data']) throw new Error('Give --nltk-data, the folder above corpora/ppattach.');
const folder = join(flags['nltk-data'], 'corpora/ppattach');
const read = (name: string) => readCaseFile({ name, path: join(folder, name) });
const [train, test] = [await read('training'), await read(flags.split)];

console.log(`| Method | Accuracy on ${flags.split} | 95% interval | Training, s |`);
console.log('|---|--:|--:|--:|');
for (const name of METHOD_NAMES) {
  const began = performance.now();
  const methods = new Methods(needsAnswers(name) ? train : { ...train, answers: [] });
  methods.get(name);
  const seconds = (performance.now() - began) / 1000;
  const { accuracy, interval } = new Study(methods, test).score(name);
  const bounds = interval?.map((bound) => bound.toFixed(1)).join('–');
  console.log(`| ${name} | ${accuracy?.toFixed(2)} | ${bounds} | ${seconds.toFixed(2)} |`);
}
