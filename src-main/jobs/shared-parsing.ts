// A long parse takes free cores too. Each process claims the next batch that nobody has. Helpers only
// save time: the job parses whatever they do not deliver, in the same batches, so its trees are the
// same with any number of them, and they may be killed at any moment.
import { deserialize, serialize } from 'node:v8';
import type { CorpusPart } from '../../src-shared/contract/call.ts';
import type { RunInfo } from '../../src-shared/contract/runs.ts';
import type { LayerTree } from '../../src-shared/treebank/dependency-tree.ts';
import { partSize } from '../../src-shared/treebank/splits.ts';
import type { Fallbacks } from '../models/model.ts';
import { describeModel } from '../models/registry.ts';
import { encodeSnapshot } from '../models/snapshot.ts';
import { getRevision, getCorpus, getTagMapping } from '../store/corpora.ts';
import { getRun } from '../store/runs.ts';
import { sentencePages, type StoredSentence } from '../store/sentences.ts';
import { claimShare, getShare, putShare } from '../store/shares.ts';
import type { Workspace } from '../store/workspace.ts';
import { parserFrom, type AnyParser } from './stored-parser.ts';
import type { TaskContext } from './task.ts';
import { Taught } from './taught.ts';

/** A chart of brackets takes long, so progress is told more often. */
const BRACKET_BATCH = 50;
/** A helper takes about a second to start. */
const LEAST_WORTH_SHARING_MS = 3000;
/** The first batches run before the compiler has warmed up, and say too little of the rest. */
const LEAST_MEASURED_MS = 300;
/** Batches that wait behind one of a helper's, before that one is given up on. */
const MOST_WAITING = 16;
const MODEL_PIECE = -1;

interface Parsed {
  trees: LayerTree[];
  fallbacks: Fallbacks;
}

/** `parse` stays usable after the next batch has been read. */
function* batchesOf(workspace: Workspace, run: RunInfo, parser: AnyParser, part: CorpusPart) {
  const mapping = getTagMapping(workspace, part.corpusId);
  const taught = new Taught(workspace, run);
  function parse(batch: StoredSentence[]): Parsed {
    if ('parse' in parser) return { trees: taught.parse(parser, batch, mapping), fallbacks: {} };
    const trees = parser.bracket(
      batch.map(({ sentence }) => sentence),
      mapping,
    );
    return { trees, fallbacks: parser.takeFallbacks?.() ?? {} };
  }
  let piece = 0;
  for (const page of sentencePages(workspace, part)) {
    const size = 'parse' in parser ? page.length : BRACKET_BATCH;
    for (let from = 0; from < page.length; from += size) {
      const batch = page.slice(from, from + size);
      yield { piece: piece++, batch, parse: () => parse(batch) };
    }
  }
}

/** Every batch of the part with its trees, in order. */
export function* parsedBatches(
  { workspace, jobId, progress, askForHelp }: TaskContext,
  run: RunInfo,
  parser: AnyParser,
  part: CorpusPart,
): Generator<Parsed & { batch: StoredSentence[] }> {
  const total = partSize(getCorpus(workspace, part.corpusId), part.split);
  const revision = getRevision(workspace, part.corpusId);
  function delivered(piece: number): Parsed | undefined {
    const data = getShare(workspace, jobId, piece);
    if (data) putShare(workspace, jobId, piece, null);
    return data && deserialize(data);
  }

  const waiting: { piece: number; batch: StoredSentence[]; parse(): Parsed; parsed?: Parsed }[] =
    [];
  function* ready(mostLeft: number) {
    while (waiting.length > 0) {
      const [{ piece, batch, parse, parsed = delivered(piece) }] = waiting;
      if (!parsed && waiting.length <= mostLeft) return;
      waiting.shift();
      yield { batch, ...(parsed ?? parse()) };
    }
  }

  let [seen, parsingMs, isShared] = [0, 0, false];
  for (const next of batchesOf(workspace, run, parser, part)) {
    progress('Parsing', seen / total);
    const started = performance.now();
    const isOurs = !isShared || claimShare(workspace, jobId, next.piece);
    waiting.push({ ...next, parsed: isOurs ? next.parse() : undefined });
    parsingMs += performance.now() - started;
    seen += next.batch.length;
    const isWorthSharing =
      parsingMs > LEAST_MEASURED_MS && parsingMs * (total / seen - 1) > LEAST_WORTH_SHARING_MS;
    if (!isShared && isWorthSharing && !describeModel(run.model).parsesAtRandom) {
      isShared = true;
      putShare(workspace, jobId, MODEL_PIECE, encodeSnapshot(parser.save()));
      const input: HelpInput = { runId: run.id, part, after: next.piece, revision };
      askForHelp('helpParse', input);
    }
    yield* ready(MOST_WAITING);
  }
  yield* ready(0);
}

interface HelpInput {
  runId: number;
  part: CorpusPart;
  /** The last piece that the job parsed without claiming it. */
  after: number;
  revision: number;
}

export async function helpParse(
  { workspace, jobId, progress }: TaskContext,
  { runId, part, after, revision }: HelpInput,
): Promise<void> {
  const run = getRun(workspace, runId);
  const parser = await parserFrom(getShare(workspace, jobId, MODEL_PIECE) as Uint8Array, run);
  for (const { piece, parse } of batchesOf(workspace, run, parser, part)) {
    progress('Parsing', 0);
    if (piece <= after || !claimShare(workspace, jobId, piece)) continue;
    const parsed = parse();
    // The job may have read other words than these.
    if (getRevision(workspace, part.corpusId) !== revision) return;
    putShare(workspace, jobId, piece, serialize(parsed));
  }
}
