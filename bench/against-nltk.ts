// The best parse by Coppice and by NLTK's ViterbiParser, from the same grammar text and sentences:
// npm run bench -- bench/against-nltk.ts PYTHON [--lengths 5,10,15]
// PYTHON is an interpreter that has nltk 3.10. Times are CPU time, without preparing the grammar.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readGrammar } from '../src-shared/grammar/notation.ts';
import { WordGrammar } from '../src-shared/grammar/word-grammar.ts';
import type { SavedPcfg } from '../src-main/models/pcfg/model.ts';
import { writeLearned } from '../src-main/models/pcfg/written.ts';
import { readGum, trainSupervised } from './support/bracket-treebanks.ts';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { lengths: { type: 'string', default: '5,10,15' } },
});
const [python = 'python3'] = positionals;

const learned = await trainSupervised(readGum('train'), 'pcfg', { grammar: 'plain' });
const text = writeLearned((learned.save() as SavedPcfg).counts, 'tags');
const test = readGum('test').map(({ words }) => words.map(({ tag }) => tag));
const sentences = flags.lengths
  .split(',')
  .flatMap((length) => test.filter((tags) => tags.length === Number(length)).slice(0, 2));

const { start, rules } = readGrammar(text);
const grammar = new WordGrammar(start, rules);
grammar.pcfg.unaryChains('best');
const began = process.cpuUsage();
const ours = sentences.map((words) => grammar.parses(words, grammar.chart(words, 'best'), 1));
const { user, system } = process.cpuUsage(began);
const seconds = (user + system) / 1e6;

const input = JSON.stringify({ grammar: text, sentences });
const script = join(import.meta.dirname, 'nltk_viterbi.py');
const nltk = JSON.parse(execFileSync(python, [script], { input, encoding: 'utf8' }));
ours.forEach(([best], at) => {
  const probability = best ? Math.exp(best.logProbability) : 0;
  if (Math.abs(probability - nltk.best[at]) > 1e-9 * probability) {
    throw new Error(`${sentences[at].join(' ')}: ${probability} here, ${nltk.best[at]} in NLTK`);
  }
});
console.log(`${rules.length} rules, ${sentences.length} sentences, equal best probabilities`);
console.log(`NLTK ${nltk.version}: ${nltk.seconds.toFixed(2)} s`);
console.log(`Coppice, from a cold start: ${seconds.toFixed(3)} s`);
console.log(`Ratio: ${Math.round(nltk.seconds / seconds)}`);
