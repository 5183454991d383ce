import { expect, test } from 'vitest';
import { resolveOptions } from '../../../src-shared/options.ts';
import { CueModel } from '../../../src-main/models/cues/cue-model.ts';
import { withCues } from '../../../src-main/models/cues/cue.ts';
import { PRIOR_OPTIONS } from '../../../src-main/models/priors/description.ts';
import { Priors } from '../../../src-main/models/priors/priors.ts';
import { tokensOf } from '../../support/models.ts';

test('a cue holds the marker on the side of adpositions, and the case or else the ending', () => {
  const tokens = tokensOf('to/ADP old/ADJ towns/NOUN near/ADP 町の/NOUN');
  tokens[2].feats = 'Case=Dat|Number=Plur';
  const cues = (postpositions) =>
    withCues(tokens, { traits: { postpositions } }).map(({ cue }) => cue);
  expect(cues(false)).toEqual([
    'ADP  to',
    'ADJ  ld',
    'NOUN to Case=Dat',
    'ADP  ar',
    'NOUN near の',
  ]);
  expect(cues(true)[2]).toBe('NOUN near Case=Dat');
});

test('a marker never seen after a verb comes to prefer nouns, unlike one that is', () => {
  const corpus = [
    'we/PRON sat/VERB with/ADP us/NOUN',
    'we/PRON saw/VERB us/NOUN with/ADP us/NOUN',
    'we/PRON saw/VERB us/NOUN of/ADP us/NOUN',
    'us/NOUN of/ADP us/NOUN sat/VERB',
  ].map(tokensOf);
  const priors = Priors.fit(corpus, resolveOptions(PRIOR_OPTIONS, { priors: 'basic' }), () => {});
  const cued = corpus.map((tokens) => withCues(tokens, priors.saved.typology));
  const model = CueModel.fit(Array(50).fill(cued).flat(), priors);
  const nounOverVerb = (tokens) => {
    const scores = model.addScores(tokens, new Float64Array(36));
    return scores[3 * 6 + 5] - scores[2 * 6 + 5];
  };
  expect(nounOverVerb(cued[2])).toBeGreaterThan(1);
  expect(nounOverVerb(cued[1])).toBeLessThan(0);
});
