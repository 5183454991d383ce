import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readFileSentences } from '../../src-main/files/read.ts';
import { formatSentence, parseSentence, writeConllu } from '../../src-shared/formats/conllu.ts';
import { hasSharedData, SHARED_DATA } from '../support/coppice.ts';
import { written } from '../support/sentences.ts';

const filesLike = (pattern) =>
  globSync(pattern, { cwd: SHARED_DATA }).map((name) => join(SHARED_DATA, name));

/** Through the form in which a workspace stores a sentence. */
async function roundTrip(path) {
  const sentences = await Array.fromAsync(
    readFileSentences({ path, name: path }, { mayBeEmpty: true }),
  );
  return written(writeConllu(sentences.map((sentence) => parseSentence(formatSentence(sentence)))));
}

test.skipIf(!hasSharedData)(
  'real treebanks and the valid cases come back byte for byte',
  async () => {
    const paths = filesLike('{ud/*/dev,ud-samples/*,conllu-cases/valid/*}.conllu*');
    expect(paths.length).toBeGreaterThan(15);
    for (const path of paths) {
      const bytes = path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path);
      expect((await roundTrip(path)) === bytes.toString(), path).toBe(true);
    }
  },
);

test.skipIf(!hasSharedData)(
  'an invalid case is refused at a line, or keeps every line',
  async () => {
    const paths = filesLike('conllu-cases/invalid/*/*.conllu');
    expect(paths.length).toBeGreaterThan(80);
    const linesOf = (text) => text.split(/\r?\n/).filter((line) => line.trim() !== '');
    for (const path of paths) {
      const outcome = await roundTrip(path).catch((error) => error);
      if (outcome instanceof Error) expect(outcome.message).toMatch(/\.conllu, line \d+: \w/);
      else expect(linesOf(outcome), path).toEqual(linesOf(readFileSync(path, 'utf8')));
    }
  },
);
