import type { CorpusPart } from '../../../src-shared/contract/call.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { assertSameWords, haveSameWords } from '../../../src-shared/scoring/same-words.ts';
import { layerTreeOf } from '../../../src-shared/treebank/dependency-tree.ts';
import { hasTaughtMark } from '../../../src-shared/treebank/export-comments.ts';
import type { Sentence } from '../../../src-shared/treebank/sentence.ts';
import { partSize, SPLITS } from '../../../src-shared/treebank/splits.ts';
import { readFileSentences, type InputFile } from '../../files/read.ts';
import { getCorpus } from '../../store/corpora.ts';
import { sentencePages } from '../../store/sentences.ts';
import type { Workspace } from '../../store/workspace.ts';
import { LayerBuilder } from '../layer-builder.ts';
import type { TaskContext } from '../task.ts';
import { indexLayer } from '../upkeep.ts';

const SIDES = ['the corpus', 'the file'] as const;

async function* sentencesOf(files: InputFile[]): AsyncGenerator<Sentence, undefined> {
  for (const file of files) yield* readFileSentences(file, { isPrediction: true });
}

/** A parser's output often covers one split. Its first sentence and its length show which. */
async function coveredPart(
  workspace: Workspace,
  corpusId: number,
  files: InputFile[],
): Promise<CorpusPart> {
  const corpus = getCorpus(workspace, corpusId);
  let first: Sentence | undefined;
  let count = 0;
  let hasTrees = false;
  for await (const sentence of sentencesOf(files)) {
    first ??= sentence;
    hasTrees ||= layerTreeOf(sentence) !== undefined;
    count++;
  }
  if (!hasTrees) throw new UserError(`${files[0].name}: It holds no trees, so it makes no layer.`);
  const starting = [undefined, ...SPLITS].filter((split) => {
    const [page] = sentencePages(workspace, { corpusId, split });
    return page && first && (first.words.length === 0 || haveSameWords(page[0].sentence, first));
  });
  const distance = (split: CorpusPart['split']) => Math.abs(partSize(corpus, split) - count);
  return { corpusId, split: starting.sort((a, b) => distance(a) - distance(b))[0] };
}

/** Adds another parser's trees to a corpus that holds the same words. */
export async function importLayer(
  context: TaskContext,
  input: { part: CorpusPart; files: InputFile[]; name: string },
) {
  const { workspace, progress } = context;
  const { corpusId } = input.part;
  const builder = new LayerBuilder(context, { corpusId, kind: 'imported', runId: null });
  const part = input.part.split ? input.part : await coveredPart(workspace, corpusId, input.files);
  const total = partSize(getCorpus(workspace, corpusId), part.split);
  const parsed = sentencesOf(input.files);
  let number = 0;
  for (const page of sentencePages(workspace, part)) {
    progress('Reading the trees', number / total);
    const trees = [];
    for (const { sentence } of page) {
      const { value } = await parsed.next();
      assertSameWords(++number, sentence, value, SIDES);
      const tree = value && layerTreeOf(value);
      trees.push(tree && hasTaughtMark(value) ? { ...tree, isTaught: true as const } : tree);
    }
    builder.add(page, trees);
  }
  assertSameWords(number + 1, undefined, (await parsed.next()).value, SIDES);
  const layer = workspace.transaction(() => builder.publish(input.name));
  indexLayer(context, layer);
  return layer;
}
