import type { EditTarget } from '../../../src-shared/contract/corrections.ts';
import type { SampledSentence } from '../../../src-shared/contract/insight.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { Random } from '../../../src-shared/random.ts';
import { draftOf } from '../../../src-shared/treebank/corrections.ts';
import { treeProblem, withOverrides } from '../../../src-shared/treebank/dependency-tree.ts';
import { NO_HEAD } from '../../../src-shared/treebank/sentence.ts';
import { tokenize } from '../../../src-shared/treebank/tokens.ts';
import { givesArcs, headChoices, reparse } from '../../models/advice.ts';
import type { Parser } from '../../models/model.ts';
import { getTagMapping } from '../../store/corpora.ts';
import { editedTree } from '../../store/corrections.ts';
import { getRun } from '../../store/runs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { loadParser } from '../stored-parser.ts';

const SHOWN_HEADS = 5;
const SAMPLES = 8;
const SAMPLE_ATTEMPTS = 100;

interface AboutSentence {
  target: EditTarget;
  runId: number;
}

/** Keeps models loaded, so that the editor's questions are answered at once. */
export function advisor(workspace: Workspace) {
  const parsers = new Map<number, Parser>();

  async function parserOf(runId: number): Promise<Parser> {
    const run = getRun(workspace, runId);
    const parser = parsers.get(runId) ?? (await loadParser(workspace, run));
    parsers.set(runId, parser);
    return parser;
  }

  /** The model sees the user's corrected tags. */
  function read(target: EditTarget) {
    const { sentence, stored } = editedTree(workspace, target);
    const tokenized = tokenize(
      withOverrides(sentence, stored?.tree),
      getTagMapping(workspace, target.corpusId),
    );
    return { tokenized, tree: draftOf(sentence, stored?.tree) };
  }

  return {
    async heads({ target, runId }: AboutSentence) {
      const parser = await parserOf(runId);
      if (!givesArcs(parser)) return null;
      return headChoices(parser, read(target).tokenized).map((choices) =>
        choices.slice(0, SHOWN_HEADS),
      );
    },

    async reparse({ target, runId }: AboutSentence) {
      const parser = await parserOf(runId);
      if (!givesArcs(parser))
        throw new UserError('A baseline cannot reparse. Train a model first.');
      const { tokenized, tree } = read(target);
      const problem = treeProblem(
        tree.heads.map((head, index) => (tree.confirmed[index] ? head : NO_HEAD)),
      );
      if (problem) throw new UserError(`The fixed arcs cannot all be kept: ${problem}.`);
      return { before: tree, after: reparse(parser, tokenized, tree) };
    },

    async samples({ runId, seed }: { runId: number; seed: number }) {
      const parser = await parserOf(runId);
      if (!parser.sample) return null;
      const random = new Random(seed);
      const samples: SampledSentence[] = [];
      for (let attempt = 0; attempt < SAMPLE_ATTEMPTS && samples.length < SAMPLES; attempt++) {
        const sample = parser.sample(random);
        if (sample) samples.push(sample);
      }
      return samples;
    },
  };
}
