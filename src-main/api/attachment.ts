import { existsSync, statSync } from 'node:fs';
import type { Source } from '../../src-shared/attachment/cases.ts';
import { Extraction } from '../../src-shared/attachment/extraction.ts';
import { placementIn } from '../../src-shared/attachment/placement.ts';
import { holdsCases } from '../../src-shared/attachment/ppattach.ts';
import type { LayerDecisions } from '../../src-shared/attachment/report.ts';
import type { attachmentCalls, CaseSource } from '../../src-shared/contract/attachment.ts';
import { layerTreeOf } from '../../src-shared/treebank/dependency-tree.ts';
import type { Split } from '../../src-shared/treebank/splits.ts';
import { openingLines } from '../files/read.ts';
import {
  answerLayer,
  corpusMaterial,
  placementsIn,
  readCaseFile,
  rivalLayers,
} from '../jobs/attachment-sources.ts';
import type { Backend } from './backend.ts';
import { chooseSaveTarget } from './files.ts';
import type { Handlers } from './handler.ts';
import { openSentences, resolveCorpus, type Reading } from './references.ts';
import { resident } from './residents.ts';

const OPENING_LINES = 50;

export type NamedSource = Source & { layers(): LayerDecisions[] };

async function fileSource(openBackend: () => Backend, name: string, reading: Reading) {
  const file = { path: name, name, answers: reading.answers };
  const mayHoldCases = !reading.answers?.from && statSync(name).isFile();
  if (mayHoldCases && holdsCases(await openingLines(file, OPENING_LINES))) {
    return readCaseFile(file);
  }
  const corpus = openSentences(openBackend, name, reading);
  const extraction = new Extraction();
  const answers: Source['answers'] = [];
  let position = 0;
  for await (const sentence of corpus.sentences) {
    for (const { place } of extraction.add(sentence, position++, corpus.mapping)) {
      answers.push(placementIn(layerTreeOf(sentence), place));
    }
  }
  return { name, answers, ...extraction.finish(name) };
}

/**
 * The cases of what the user typed: a file of cases, a corpus file, or a name in the workspace.
 * A bare name stands for the `usual` split, if the corpus has it.
 */
export async function openCases(
  openBackend: () => Backend,
  text: string,
  usual: Split,
  reading: Reading,
): Promise<NamedSource> {
  if (existsSync(text))
    return { ...(await fileSource(openBackend, text, reading)), layers: () => [] };
  const { workspace } = openBackend();
  const { corpus, part, layer } = await resolveCorpus(openBackend(), text, reading);
  const split = part.split ?? (corpus.splits[usual] ? usual : undefined);
  const material = corpusMaterial(workspace, { ...part, split });
  const answers = answerLayer(workspace, corpus.id, layer?.id);
  return {
    ...material,
    answers: placementsIn(workspace, material, answers),
    layers: () =>
      rivalLayers(workspace, answers, corpus.id).map((rival) => ({
        ...rival,
        decisions: placementsIn(workspace, material, rival),
      })),
  };
}

type Pair = Record<'train' | 'test', CaseSource>;

/** The service, and the question with its tickets redeemed. */
function prepare<Input extends Pair>(backend: Backend, input: Input) {
  const [train, test] = [input.train, input.test].map((source) =>
    'ticket' in source ? backend.tickets.redeem(source.ticket) : source,
  );
  const topic = JSON.stringify([train, test]);
  const attacher = resident(backend, 'attacher');
  return { attacher, topic, question: { ...(input as Omit<Input, keyof Pair>), train, test } };
}

export const attachmentHandlers: Handlers<typeof attachmentCalls> = {
  'attachment.report'(backend, input) {
    const { attacher, topic, question } = prepare(backend, input);
    attacher.cancel((other) => other !== undefined && other !== topic);
    return attacher.ask('report', question, topic);
  },
  'attachment.cases'(backend, input) {
    const { attacher, topic, question } = prepare(backend, input);
    return attacher.ask('cases', question, topic);
  },
  'attachment.explain'(backend, input) {
    const { attacher, topic, question } = prepare(backend, input);
    return attacher.ask('explain', question, topic);
  },
  'attachment.rules'(backend, input) {
    const { attacher, topic, question } = prepare(backend, input);
    return attacher.ask('rules', question, topic);
  },
  async 'attachment.export'(backend, input) {
    const { attacher, question } = prepare(backend, input);
    const target = await chooseSaveTarget(backend, 'attachments.csv');
    if (target) await attacher.ask('save', { ...question, path: target.path });
    return target?.saved ?? null;
  },
};
