import type { LayerInfo, SplitScore } from '../../src-shared/contract/corpora.ts';
import { AttachmentScorer } from '../../src-shared/scoring/attachment.ts';
import { treeOf, type DependencyTree } from '../../src-shared/treebank/dependency-tree.ts';
import { punctuationMask } from '../../src-shared/treebank/punctuation.ts';
import type { Split } from '../../src-shared/treebank/splits.ts';
import type { TagMapping } from '../../src-shared/treebank/tags.ts';
import { getCorpus, getTagMapping } from '../store/corpora.ts';
import { assertJobIsOpen } from '../store/jobs.ts';
import { createHiddenLayer, getLayer, publishLayer, putTree } from '../store/layers.ts';
import type { StoredSentence } from '../store/sentences.ts';
import type { TaskContext } from './task.ts';

/** Fills a hidden layer, and scores it against gold as it goes. */
export class LayerBuilder {
  readonly mapping: TagMapping;
  readonly #context: TaskContext;
  readonly #corpusId: number;
  readonly #layerId: number;
  readonly #scorers = new Map<Split | null, AttachmentScorer>();

  constructor(context: TaskContext, layer: Pick<LayerInfo, 'corpusId' | 'kind' | 'runId'>) {
    this.#context = context;
    this.#corpusId = getCorpus(context.workspace, layer.corpusId).id;
    this.#layerId = createHiddenLayer(context.workspace, context.jobId, layer);
    this.mapping = getTagMapping(context.workspace, layer.corpusId);
  }

  add(page: StoredSentence[], trees: (DependencyTree | undefined)[]): void {
    const { workspace } = this.#context;
    workspace.transaction(() => {
      getCorpus(workspace, this.#corpusId);
      trees.forEach(
        (tree, index) => tree && putTree(workspace, this.#layerId, page[index].id, tree),
      );
    });
    page.forEach(({ split, sentence }, index) => {
      const scorer = this.#scorers.get(split) ?? new AttachmentScorer();
      scorer.add(
        punctuationMask(sentence, this.mapping),
        treeOf(sentence)?.heads,
        trees[index]?.heads,
      );
      this.#scorers.set(split, scorer);
    });
  }

  /** Call it in a transaction. */
  publish(name: string): LayerInfo {
    const { workspace, jobId } = this.#context;
    assertJobIsOpen(workspace, jobId);
    const corpusId = getCorpus(workspace, this.#corpusId).id;
    const scores = [...this.#scorers].flatMap(([split, scorer]): SplitScore[] => {
      const score = scorer.result();
      return score ? [{ ...score, split }] : [];
    });
    publishLayer(workspace, this.#layerId, { corpusId, name, scores });
    return getLayer(workspace, this.#layerId);
  }
}
