import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import type { Preferences } from '../../../src-shared/contract/insight.ts';
import type { RunInfo } from '../../../src-shared/contract/runs.ts';
import { resolveOptions } from '../../../src-shared/options.ts';
import { Random } from '../../../src-shared/random.ts';
import { countPreferences } from '../../../src-shared/scoring/preferences.ts';
import { tokenize, type TokenizedSentence } from '../../../src-shared/treebank/tokens.ts';
import { loadModel } from '../../models/load.ts';
import type { Parser } from '../../models/model.ts';
import { parseWhole } from '../../models/parse-whole.ts';
import { describeModel } from '../../models/registry.ts';
import { findCorpus, getTagMapping } from '../../store/corpora.ts';
import { viewedSentences } from '../../store/layer-sentences.ts';
import { getLayer, listLayers, positionsWithTree } from '../../store/layers.ts';
import { getRun } from '../../store/runs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { corpusTokens } from '../corpus-tokens.ts';
import { categorySurveyor } from './categories.ts';

/** Enough for steady shares, and few enough for the priors to parse at once. */
const MOST_SENTENCES = 4000;

/** The priors as the run had them, with nothing learned. Undefined if it had none. */
async function priorsOf(
  workspace: Workspace,
  run: RunInfo,
  fallback: CorpusPart,
): Promise<Parser | undefined> {
  const schema = describeModel('priors').options;
  if (run.model === 'priors' || (run.options.priors ?? 'none') === 'none') return undefined;
  const part = findCorpus(workspace, 'id', run.train.corpusId) ? run.train : fallback;
  const options = Object.fromEntries(Object.entries(run.options).filter(([key]) => key in schema));
  const ignore = () => {};
  const corpus = corpusTokens({ workspace, progress: ignore }, part);
  const context = {
    random: new Random(run.seed),
    progress: ignore,
    plot: ignore,
    note: ignore,
    checkpoint: ignore,
  };
  return (await loadModel('priors')).model.train(corpus, resolveOptions(schema, options), context);
}

/** A random choice of the sentences that have a sound tree in the layer and, if given, in gold. */
function sampleOf(workspace: Workspace, part: CorpusPart, layerId: number, goldId?: number) {
  const covered = positionsWithTree(workspace, getLayer(workspace, layerId).baseLayerId ?? layerId);
  const mapping = getTagMapping(workspace, part.corpusId);
  const sample = {
    sentences: [] as TokenizedSentence[],
    own: [] as number[][],
    gold: [] as number[][],
  };
  const view = { ...part, layerId, referenceId: goldId ?? layerId };
  for (const { sentence, split, shown, reference } of viewedSentences(
    workspace,
    view,
    new Random(1).shuffled(covered),
  )) {
    if (!shown || !reference || (part.split && split !== part.split)) continue;
    if ([shown, reference].some(({ problem, isStale }) => problem || isStale)) continue;
    sample.own.push(shown.tree.heads);
    sample.gold.push(reference.tree.heads);
    if (sample.sentences.push(tokenize(sentence, mapping)) === MOST_SENTENCES) break;
  }
  return sample;
}

/** Surveys what a run has learned. */
export function surveyor(workspace: Workspace) {
  return {
    ...categorySurveyor(workspace),

    /** Counts which tags head which in a layer, in gold and under the priors alone. */
    async preferences(input: {
      part: CorpusPart;
      layerId: number;
      runId?: number;
    }): Promise<Preferences> {
      const { part, layerId, runId } = input;
      const goldLayer = listLayers(workspace, part.corpusId).find(
        ({ id, kind }) => kind === 'gold' && id !== layerId,
      );
      const { sentences, own, gold } = sampleOf(workspace, part, layerId, goldLayer?.id);
      const priors =
        runId === undefined ? undefined : await priorsOf(workspace, getRun(workspace, runId), part);
      return {
        sentences: sentences.length,
        layer: countPreferences(sentences, own),
        gold: goldLayer && countPreferences(sentences, gold),
        priors:
          priors &&
          countPreferences(
            sentences,
            parseWhole(priors, sentences).map(({ heads }) => heads),
          ),
      };
    },
  };
}
