// What an induced grammar's categories stand for. Gold meets them here, outside the model.
import {
  inducesCategories,
  NOT_GOLD,
  type InducedCategories,
  type Occurrence,
  type OccurrenceQuery,
  type Tally,
} from '../../../src-shared/contract/insight.ts';
import type { RunInfo } from '../../../src-shared/contract/runs.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { Random } from '../../../src-shared/random.ts';
import {
  bareLabel,
  crosses,
  pruned,
  spansOf,
  type Span,
} from '../../../src-shared/treebank/bracket-tree.ts';
import { layerTreeOf } from '../../../src-shared/treebank/dependency-tree.ts';
import { asBrackets } from '../../../src-shared/treebank/implied-brackets.ts';
import { formsOf, leafTagsOf } from '../../../src-shared/treebank/sentence-brackets.ts';
import { BLANK, type Sentence } from '../../../src-shared/treebank/sentence.ts';
import { tokenize, type TokenizedSentence } from '../../../src-shared/treebank/tokens.ts';
import { quoted } from '../../../src-shared/wording.ts';
import type { Analysis, InducedParser } from '../../models/induced-pcfg/parser.ts';
import { rulesOf, wordLabel } from '../../models/induced-pcfg/rules.ts';
import { prepareBackend } from '../../models/load.ts';
import { describeModel } from '../../models/registry.ts';
import { decodeSnapshot } from '../../models/snapshot.ts';
import { getRevision, getTagMapping } from '../../store/corpora.ts';
import { positionsWithTree } from '../../store/layers.ts';
import { getRun } from '../../store/runs.ts';
import { findSentence } from '../../store/sentence-lookup.ts';
import type { Workspace } from '../../store/workspace.ts';
import { trainedSnapshot } from '../stored-parser.ts';

/** Enough for steady counts, and few enough to parse in a second or two. */
const MOST_WORDS = 15_000;
const MOST_TALLIES = 8;
const CONTEXT_WORDS = 6;

type Source = NonNullable<InducedCategories['source']>;

interface Sampled extends TokenizedSentence {
  position: number;
  sentence: Sentence;
}

interface Use extends Occurrence {
  category: string;
  example: string;
  gold?: string;
}

async function loadGrammar(workspace: Workspace, run: RunInfo): Promise<InducedParser> {
  if (!inducesCategories(run)) {
    throw new UserError(
      `${run.name} induced no categories. Train scalar-pcfg, neural-pcfg or compound-pcfg.`,
    );
  }
  const snapshot = decodeSnapshot(trainedSnapshot(workspace, run));
  await prepareBackend(run.model);
  const model = await describeModel(run.model).load();
  return model.load(snapshot, run.options as never) as InducedParser;
}

/** A random choice, in corpus order, of the layer's sentences that the grammar parses whole. */
function sampleOf(workspace: Workspace, { corpusId, layerId }: Source, longest = Infinity) {
  const mapping = getTagMapping(workspace, corpusId);
  const sample: Sampled[] = [];
  let words = 0;
  for (const position of new Random(1).shuffled(positionsWithTree(workspace, layerId))) {
    const sentence = findSentence(workspace, corpusId, 'position', position)?.sentence;
    if (!sentence) continue;
    const { tokens, mask } = tokenize(sentence, mapping);
    if (tokens.length < 2 || tokens.length > longest) continue;
    sample.push({ position, sentence, tokens, mask });
    if ((words += tokens.length) >= MOST_WORDS) break;
  }
  return sample.sort((first, second) => first.position - second.position);
}

/** What gold makes of a span of tokens. `places` has each token's index among the words. */
function goldLabeller({ sentence, mask, tokens }: Sampled, places: number[]) {
  const own = layerTreeOf(sentence);
  const tree = asBrackets(own, leafTagsOf(sentence));
  if (!own || !tree) return undefined;
  const phrases = spansOf(pruned(tree, mask));
  return (span: Span): string => {
    // Of a chain of single children, the lowest says most.
    const same = phrases.findLast(({ start, end }) => start === span.start && end === span.end);
    if (!same)
      return phrases.some((each) => crosses(each, span)) ? NOT_GOLD.crossing : NOT_GOLD.extra;
    if (own.brackets) return bareLabel(same.label) || 'sentence';
    // A phrase that dependencies imply is named after its head, the word whose own head is outside.
    const [first, last] = [places[span.start] + 1, places[span.end - 1] + 1];
    const head = tokens.slice(span.start, span.end).find((_, offset) => {
      const above = own.heads[places[span.start + offset]];
      return above < first || above > last;
    });
    return head && head.ownTag !== BLANK ? `${head.ownTag} phrase` : 'in gold';
  };
}

function usesIn(sampled: Sampled, { tree, wordCategories }: Analysis): Use[] {
  const { position, sentence, tokens, mask } = sampled;
  const forms = formsOf(sentence);
  const places = mask.flatMap((isMark, index) => (isMark ? [] : [index]));
  const goldOf = goldLabeller(sampled, places);
  function use({ label, start, end }: Span, gold?: string): Use {
    const [first, next] = [places[start], places[end - 1] + 1];
    const text = forms.slice(first, next).join(' ');
    const [from, to] = [Math.max(0, first - CONTEXT_WORDS), next + CONTEXT_WORDS];
    const before = (from > 0 ? '… ' : '') + forms.slice(from, first).join(' ');
    const after = forms.slice(next, to).join(' ') + (to < forms.length ? ' …' : '');
    return { position, before, text, after, category: label, example: text.toLowerCase(), gold };
  }
  return [
    ...spansOf(tree).map((span) => use(span, goldOf?.(span))),
    ...wordCategories.map((category, start) => {
      const { ownTag } = tokens[start];
      const word = { label: wordLabel(category), start, end: start + 1 };
      return use(word, ownTag === BLANK ? undefined : ownTag);
    }),
  ];
}

/** Among equals, the shorter text is the easier to take in. */
function commonest(texts: string[]): Tally[] {
  return [...Map.groupBy(texts, (text) => text)]
    .map(([text, { length }]) => ({ text, count: length }))
    .sort((first, second) => second.count - first.count || first.text.length - second.text.length)
    .slice(0, MOST_TALLIES);
}

async function survey(workspace: Workspace, run: RunInfo, source?: Source) {
  const parser = await loadGrammar(workspace, run);
  const sample = source ? sampleOf(workspace, source, parser.longest) : [];
  const analyses = parser.analyse(sample.map(({ tokens }) => tokens));
  const uses = Map.groupBy(
    sample.flatMap((sampled, index) => usesIn(sampled, analyses[index])),
    ({ category }) => category,
  );
  const categories = rulesOf(parser)
    .map((category) => {
      const own = uses.get(category.name) ?? [];
      const examples = commonest(own.map(({ example }) => example));
      const gold = commonest(own.flatMap(({ gold }) => gold ?? []));
      return { ...category, count: own.length, examples, gold };
    })
    .sort((first, second) => first.kind.localeCompare(second.kind) || second.count - first.count);
  const overview: InducedCategories = { source, sentences: sample.length, categories };
  return { overview, uses };
}

/** Keeps its last survey, since the questions that follow are about the same run. */
export function categorySurveyor(workspace: Workspace) {
  let last: ({ key: string } & Awaited<ReturnType<typeof survey>>) | undefined;

  async function surveyOf(runId: number) {
    const run = getRun(workspace, runId);
    const layer = run.layers.at(-1);
    const source = layer && { corpusId: layer.corpusId, layerId: layer.id };
    const revision = source && getRevision(workspace, source.corpusId);
    const key = JSON.stringify([runId, source, revision]);
    if (last?.key !== key) last = { key, ...(await survey(workspace, run, source)) };
    return last;
  }

  return {
    categories: async ({ runId }: { runId: number }) => (await surveyOf(runId)).overview,

    async occurrences({ runId, category, limit, ...wanted }: OccurrenceQuery) {
      const { overview, uses } = await surveyOf(runId);
      if (!overview.categories.some(({ name }) => name === category)) {
        throw new UserError(`This grammar has no category ${quoted(category)}.`);
      }
      const fitting = (uses.get(category) ?? []).filter(
        ({ example, gold }) =>
          (wanted.example ?? example) === example && (wanted.gold ?? gold) === gold,
      );
      const shown = fitting
        .slice(0, limit)
        .map(({ position, before, text, after }): Occurrence => ({
          position,
          before,
          text,
          after,
        }));
      return { total: fitting.length, shown };
    },
  };
}
