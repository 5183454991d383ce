import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import type { ClassInfo, PriorsInfo } from '../../../src-shared/contract/priors.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { Tagger } from '../../models/classes/tagger.ts';
import { withoutCorrections } from '../../models/corrections/corrected-parser.ts';
import { Priors, type PriorOptions } from '../../models/priors/priors.ts';
import { describeModel } from '../../models/registry.ts';
import { decodeSnapshot } from '../../models/snapshot.ts';
import { getRun } from '../../store/runs.ts';
import { corpusTokens } from '../corpus-tokens.ts';
import { trainedSnapshot } from '../stored-parser.ts';
import type { TaskContext } from '../task.ts';

export function findClasses(
  context: TaskContext,
  { part, options }: { part: CorpusPart; options: PriorOptions },
): ClassInfo[] {
  const { tagger } = Priors.fit(corpusTokens(context, part), options, () => {}).saved;
  return new Tagger(tagger).describe();
}

export function priorsOfRun({ workspace }: TaskContext, { runId }: { runId: number }): PriorsInfo {
  const run = getRun(workspace, runId);
  const snapshot = withoutCorrections(decodeSnapshot(trainedSnapshot(workspace, run)));
  const saved = describeModel(run.model).priorsIn?.(snapshot as never);
  if (!saved) throw new UserError(`The model of ${run.name} has no priors.`);
  return {
    rules: saved.rules,
    traits: saved.typology.traits,
    classes: new Tagger(saved.tagger).describe(),
  };
}
