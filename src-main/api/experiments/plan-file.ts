import { readFileSync, statSync } from 'node:fs';
import { z } from 'zod';
import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import { experimentPlan, type OpenedPlan } from '../../../src-shared/contract/experiments.ts';
import { messageOf, UserError } from '../../../src-shared/errors.ts';
import { SPLITS } from '../../../src-shared/treebank/splits.ts';
import { explainFileError } from '../../files/file-error.ts';
import type { InputFile } from '../../files/read.ts';
import { findCorpus } from '../../store/corpora.ts';
import { getFingerprint, type Experiment } from '../../store/experiments.ts';
import type { Workspace } from '../../store/workspace.ts';
import { checkPlan } from './design.ts';

const MOST_BYTES = 1_000_000;

/** Ids mean nothing in another workspace. There, the fingerprint finds the same files under any name. */
const namedPart = z.object({
  name: z.string(),
  split: z.enum(SPLITS).optional(),
  fingerprint: z.string().nullish(),
});
type NamedPart = z.infer<typeof namedPart>;

const planFile = z.strictObject({
  ...experimentPlan.shape,
  name: z.string(),
  /** The version that wrote it, for the record. */
  coppice: z.string().optional(),
  corpora: z.array(z.object({ train: namedPart, parse: namedPart })),
});

export function writePlanFile(workspace: Workspace, { name, plan, conditions }: Experiment) {
  const named = ({ corpusId, split }: CorpusPart): NamedPart => ({
    name: findCorpus(workspace, 'id', corpusId)?.name ?? 'removed',
    split,
    fingerprint: getFingerprint(workspace, corpusId),
  });
  const corpora = plan.corpora.map(({ train, parse }) => ({
    train: named(train),
    parse: named(parse),
  }));
  const file: z.infer<typeof planFile> = { coppice: conditions.version, name, ...plan, corpora };
  return `${JSON.stringify(file, null, 2)}\n`;
}

function readBytes({ path, name }: InputFile): Uint8Array | undefined {
  try {
    return statSync(path).size > MOST_BYTES ? undefined : readFileSync(path);
  } catch (error) {
    throw explainFileError(name, error);
  }
}

function parsePlanFile(file: InputFile): z.infer<typeof planFile> {
  const bytes = readBytes(file);
  try {
    if (!bytes) throw new Error('it is larger than 1 MB');
    return planFile.parse(JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)));
  } catch (error) {
    const issue = error instanceof z.ZodError && error.issues[0];
    const cause = issue
      ? [issue.path.join('.'), issue.message].filter(Boolean).join(': ')
      : messageOf(error);
    throw new UserError(
      `${file.name}: this is not an experiment file (${cause.replace(/\s+/g, ' ')}).` +
        ' Choose one that Coppice exported.',
    );
  }
}

/** The plan holds those corpora that the workspace has. */
export function readPlanFile(workspace: Workspace, file: InputFile): OpenedPlan {
  const { name, corpora, hypothesis, isTable, model, set, vary, except, seeds } =
    parsePlanFile(file);
  const missing = new Set<string>();
  const find = ({ name, split, fingerprint }: NamedPart): CorpusPart | undefined => {
    const named = findCorpus(workspace, 'name', name);
    const isNamed = !fingerprint || (named && getFingerprint(workspace, named.id) === fingerprint);
    const corpus = isNamed ? named : findCorpus(workspace, 'fingerprint', fingerprint);
    if (!corpus) missing.add(name);
    return corpus && { corpusId: corpus.id, split };
  };
  const found = corpora.flatMap((pair) => {
    const [train, parse] = [find(pair.train), find(pair.parse)];
    return train && parse ? { train, parse } : [];
  });
  const plan = checkPlan({ hypothesis, isTable, model, set, vary, except, seeds, corpora: found });
  return { name, plan, missing: [...missing] };
}
