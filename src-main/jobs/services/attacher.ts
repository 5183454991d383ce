import { statSync } from 'node:fs';
import type { Source } from '../../../src-shared/attachment/cases.ts';
import { Methods } from '../../../src-shared/attachment/methods.ts';
import { Report } from '../../../src-shared/attachment/report.ts';
import { Study } from '../../../src-shared/attachment/study.ts';
import { CASES_A_PAGE, type CaseFilter } from '../../../src-shared/contract/attachment.ts';
import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import type { TreeLayer } from '../../../src-shared/contract/trees.ts';
import { UserError } from '../../../src-shared/errors.ts';
import type { InputFile } from '../../files/read.ts';
import { spreadsheetRows } from '../../files/spreadsheet.ts';
import { writeText } from '../../files/write.ts';
import type { Workspace } from '../../store/workspace.ts';
import {
  answerLayer,
  corpusMaterial,
  placementsIn,
  readCaseFile,
  rivalLayers,
} from '../attachment-sources.ts';
import { ColumnCache } from './column-cache.ts';

type Part = CorpusPart & { layerId?: number };
export type Origin = Part | InputFile;
type Pair = Record<'train' | 'test', Origin>;

/** Keeps the cases of corpora and files, and the methods trained on them. */
export function attacher(workspace: Workspace) {
  const cache = new ColumnCache(workspace);
  // Apart, so that a corpus with many layers cannot push its own cases out.
  const placed = new WeakMap<object, Map<number, { revision: string; value: Source['answers'] }>>();

  const material = ({ corpusId, split }: Part) =>
    cache.remember(['material', corpusId, split], cache.revisionOf(corpusId), () =>
      corpusMaterial(workspace, { corpusId, split }),
    );

  function placements(part: Part, layer?: TreeLayer): Source['answers'] {
    const cases = material(part);
    const layers = placed.get(cases) ?? new Map();
    const revision = cache.revisionOf(part.corpusId, layer?.id);
    if (layers.get(layer?.id)?.revision !== revision) {
      layers.set(layer?.id, { revision, value: placementsIn(workspace, cases, layer) });
    }
    placed.set(cases, layers);
    return layers.get(layer?.id).value;
  }

  const answersOf = ({ corpusId, layerId }: Part) => answerLayer(workspace, corpusId, layerId);
  const revisionOf = (origin: Origin) =>
    'path' in origin
      ? `${statSync(origin.path, { throwIfNoEntry: false })?.mtimeMs}`
      : cache.revisionOf(origin.corpusId, answersOf(origin)?.id);

  const sourceOf = (origin: Origin) =>
    cache.remember(['source', origin], revisionOf(origin), async (): Promise<Source> => {
      if ('path' in origin) return readCaseFile(origin);
      return { ...material(origin), answers: placements(origin, answersOf(origin)) };
    });

  async function studyOf({ train, test }: Pair): Promise<Study> {
    const taught = await sourceOf(train);
    const tested = await sourceOf(test);
    const methods = cache.remember(
      ['methods', train],
      revisionOf(train),
      () => new Methods(taught),
    );
    const revision = [train, test].map(revisionOf).join();
    return cache.remember(['study', train, test], revision, () => new Study(methods, tested));
  }

  async function reportOf(pair: Pair): Promise<Report> {
    const [study, { test }] = [await studyOf(pair), pair];
    if ('path' in test) return new Report(study, []);
    const layers = rivalLayers(workspace, answersOf(test), test.corpusId);
    return new Report(
      study,
      layers.map((layer) => ({ ...layer, decisions: placements(test, layer) })),
    );
  }

  return {
    report: async (pair: Pair) => ({
      ...(await reportOf(pair)).summary(),
      answerLayerId: 'path' in pair.test ? undefined : answersOf(pair.test)?.id,
    }),
    async cases({ filter, page, ...pair }: Pair & { filter: CaseFilter; page: number }) {
      const report = await reportOf(pair);
      const found = report.find(filter);
      const shown = found.slice(page * CASES_A_PAGE, (page + 1) * CASES_A_PAGE);
      return { total: found.length, cases: report.list(shown) };
    },
    async explain({ which, ...pair }: Pair & { which: number | string }) {
      const study = await studyOf(pair);
      if (typeof which === 'number' && which >= study.test.cases.length) {
        throw new UserError('That case is no longer in the corpus. Choose another.');
      }
      return study.explain(which);
    },
    rules: async (pair: Pair) => (await reportOf(pair)).rules(),
    async save({ filter, path, ...pair }: Pair & { filter: CaseFilter; path: string }) {
      const report = await reportOf(pair);
      await writeText(path, spreadsheetRows(report.rows(report.find(filter))));
    },
  };
}
