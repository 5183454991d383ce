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
