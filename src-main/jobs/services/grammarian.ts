import type { ParsedInputOf } from '../../../src-shared/api.ts';
import type { GrammarFile } from '../../../src-shared/contract/grammars.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { GrammarWorkbench } from '../../../src-shared/grammar/workbench.ts';
import type { Terminals } from '../../models/pcfg/lexicon.ts';
import type { SavedPcfg } from '../../models/pcfg/model.ts';
import { writeLearned } from '../../models/pcfg/written.ts';
import { decodeSnapshot } from '../../models/snapshot.ts';
import { getRun } from '../../store/runs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { trainedSnapshot } from '../stored-parser.ts';

/** Parses for the grammar workbench, and keeps the last grammar ready. */
export function grammarian(workspace: Workspace) {
  let last: { text: string; workbench: GrammarWorkbench } | undefined;
  return {
    parse({ grammar: text, sentence, count }: ParsedInputOf<'grammars.parse'>) {
      if (last?.text !== text) last = { text, workbench: new GrammarWorkbench(text) };
      return last.workbench.parse(sentence, count);
    },
    learned({ runId }: { runId: number }): GrammarFile {
      const run = getRun(workspace, runId);
      if (run.model !== 'pcfg') {
        throw new UserError(`${run.name} has no rules to show. Choose a run of the model pcfg.`);
      }
      const { counts, example } = decodeSnapshot(trainedSnapshot(workspace, run)) as SavedPcfg;
      const terminals = run.options.terminals as Terminals;
      return { title: run.name, text: writeLearned(counts, terminals), sentences: [example] };
    },
  };
}
