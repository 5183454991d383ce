import type { RunInfo } from '../../src-shared/contract/runs.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { Random, RandomState } from '../../src-shared/random.ts';
import type { Snapshot } from '../models/model.ts';
import { decodeSnapshot, encodeSnapshot } from '../models/snapshot.ts';
import { getRevision } from '../store/corpora.ts';
import { countCurvePoints, getCheckpoint, putCheckpoint, trimCurve } from '../store/runs.ts';
import type { Workspace } from '../store/workspace.ts';

const INTERVAL_MS = 3000;
/** A large model is saved less often, so that saving takes at most this share of the time. */
const MOST_TIME_SPENT = 0.02;

interface Checkpoint {
  state: Snapshot;
  random: RandomState;
  curvePoints: number;
  seconds: number;
  processorSeconds: number;
  /** Of the training corpus. */
  revision: number;
}

/** A run's way back into its training. Making one winds the run back to its last checkpoint. */
export class Checkpoints {
  readonly resumeFrom?: Snapshot;
  readonly #save: (state: Snapshot) => void;
  readonly #started: number;
  readonly #earlierProcessorSeconds: number;
  #due = 0;

  constructor(workspace: Workspace, run: RunInfo, random: Random, started: number) {
    const stored = getCheckpoint(workspace, run.id);
    const last = stored && (decodeSnapshot(stored) as Checkpoint);
    const revision = getRevision(workspace, run.train.corpusId);
    if (last && last.revision !== revision) {
      throw new UserError(
        `The words or tags that ${run.name} was learning from have changed. Start a new run.`,
      );
    }
    trimCurve(workspace, run.id, last?.curvePoints ?? 0);
    if (last) random.state = last.random;
    this.resumeFrom = last?.state;
    this.#started = started - 1000 * (last?.seconds ?? 0);
    this.#earlierProcessorSeconds = last?.processorSeconds ?? 0;
    this.#save = (state) => {
      const curvePoints = countCurvePoints(workspace, run.id);
      const checkpoint: Checkpoint = {
        state,
        random: random.state,
        curvePoints,
        seconds: this.seconds,
        processorSeconds: this.processorSeconds,
        revision,
      };
      putCheckpoint(workspace, run.id, encodeSnapshot(checkpoint));
    };
  }

  /** Of all sittings together. */
  get seconds(): number {
    return (performance.now() - this.#started) / 1000;
  }

  /** Likewise. Unlike `seconds`, it hardly depends on what else the machine is doing. */
  get processorSeconds(): number {
    const { user, system } = process.cpuUsage();
    return this.#earlierProcessorSeconds + (user + system) / 1e6;
  }

  offer(state: () => Snapshot): void {
    const before = performance.now();
    if (before < this.#due) return;
    this.#save(state());
    const after = performance.now();
    this.#due = after + Math.max(INTERVAL_MS, (after - before) / MOST_TIME_SPENT);
  }
}
