import { describeVote } from '../../src-shared/consensus/wording.ts';
import type { OutputFormat } from '../../src-shared/formats/writers.ts';
import { heldOut } from '../../src-shared/scoring/wording.ts';
import { startConsensus } from '../api/consensus.ts';
import { layerNamed, resolveCorpus } from '../api/references.ts';
import { exportTo, formatOption, prepareTarget } from './export.ts';
import { readingOf, withReadingFlags } from './reading.ts';
import { describeScores } from './score.ts';
import type { CommandSet } from './session.ts';

interface ConsensusFlags {
  name?: string;
  brackets?: boolean;
  withGold?: boolean;
  output?: string;
  to?: OutputFormat;
}

export const consensusCommand: CommandSet = (program, session) => {
  withReadingFlags(program.command('consensus'))
    .description('let several layers vote, and keep the trees with the most votes as a new layer')
    .argument('<corpus>', 'NAME[@SPLIT] in the workspace, or the file that it came from')
    .argument('<layer...>', 'two or more of its layers; a run’s layer has the run’s name')
    .option('--name <name>', 'the name of the new layer (default: consensus)')
    .option('--brackets', 'make brackets even if all the layers hold dependencies')
    .option('--with-gold', 'allow gold to vote; the result is then not scored')
    .option('-o, --output <file>', 'write the trees here')
    .addOption(formatOption())
    .action(async (text: string, names: string[], flags: ConsensusFlags) => {
      const { output, name, brackets: asBrackets, withGold } = flags;
      const target = output !== undefined && prepareTarget(session, output, flags.to, [text]);
      const backend = session.open();
      const { corpus, part } = await resolveCorpus(backend, text, readingOf(flags));
      const layerIds = names.map((each) => layerNamed(corpus, each).id);
      const request = { part, layerIds, name, asBrackets, withGold };
      const made = await startConsensus(backend, request).result;
      const { layer, ...counts } = made;
      if (target) await exportTo(session, target, part, layer.id);
      const { precision, recall, f1, protocol } = heldOut(layer.bracketScores) ?? {};
      session.print(
        {
          layer: layer.name,
          structure: layer.structure,
          voters: names,
          ...counts,
          ...{ uas: heldOut(layer.scores)?.uas, precision, recall, f1, protocol },
          scores: [...layer.scores, ...layer.bracketScores],
        },
        [
          `Made ${corpus.name}:${layer.name}.`,
          ...describeVote(made),
          ...describeScores(layer),
          ...(target ? [`Wrote ${output}`] : []),
        ].join('\n'),
      );
    });
};
