import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { SAMPLE } from './coppice.ts';

/** With these the VAE trains in about a second. */
export const TINY_VAE = { size: 4, epochs: 1, decoderEpochs: 0, batch: 1, cues: false };

/** Writes some sentences of the sample, and returns the file's path. */
export function writeSample(path, { first = 0, count = 40, withGold = true } = {}) {
  const sentences = gunzipSync(readFileSync(SAMPLE)).toString().split('\n\n');
  const text = `${sentences.slice(first, first + count).join('\n\n')}\n\n`;
  writeFileSync(path, withGold ? text : text.replace(/^((?:.*?\t){6}).*?\t.*?\t/gm, '$1_\t_\t'));
  return path;
}

/** Writes a small bracketed treebank, of short and long sentences, and returns the file's path. */
export function writeBracketSample(path) {
  const noun = (size) =>
    size === 0 ? '(NP (PRP it))' : `(NP (DT the) ${'(JJ old) '.repeat(size - 1)}(NN dog))`;
  const trees = Array.from({ length: 48 }, (_, at) => {
    const place = at % 3 === 0 ? '' : ` (PP (IN near) ${noun(at % 5)})`;
    return `( (S ${noun(at % 4)} (VP (VBD saw) ${noun((at >> 2) % 4)}${place}) (. .)) )\n`;
  });
  writeFileSync(path, trees.join(''));
  return path;
}
