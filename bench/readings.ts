// How the time to find every reading grows, up to the refusals: npm run bench -- bench/readings.ts
import { englishGrammar } from '../src-main/api/readings.ts';
import { messageOf } from '../src-shared/errors.ts';
import { Semantics } from '../src-shared/semantics/readings.ts';

const SENTENCES = [
  'every student takes a course',
  'every professor gives a student a book',
  'a student of every department of a university takes a course of every professor',
  'a student of every department gives a book of every professor to a dog of a man',
  `a man ${'of every man '.repeat(6)}screams`,
  `a man ${'of every man '.repeat(15)}screams`,
];
const REPEATS = 5;

const semantics = new Semantics((await englishGrammar()).text);
console.log('| Words | Readings | Median, ms |\n|--:|---|--:|');
for (const sentence of SENTENCES) {
  let outcome;
  const times = Array.from({ length: REPEATS }, () => {
    const began = performance.now();
    try {
      outcome = semantics.interpret(sentence).readings.length;
    } catch (error) {
      outcome = messageOf(error);
    }
    return performance.now() - began;
  }).sort((a, b) => a - b);
  console.log(`| ${sentence.split(' ').length} | ${outcome} | ${times[REPEATS >> 1].toFixed(1)} |`);
}
