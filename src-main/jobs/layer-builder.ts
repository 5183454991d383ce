import type { LayerInfo } from '../../src-shared/contract/corpora.ts';
import type { LayerTree } from '../../src-shared/treebank/dependency-tree.ts';
import { LayerShape } from '../../src-shared/treebank/layer-shape.ts';
import type { TagMapping } from '../../src-shared/treebank/tags.ts';
import { getCorpus, getTagMapping } from '../store/corpora.ts';
import { assertJobIsOpen } from '../store/jobs.ts';
import { createHiddenLayer, getLayer, publishLayer, putTree } from '../store/layers.ts';
import type { StoredSentence } from '../store/sentences.ts';
import { SplitBracketScores } from './split-bracket-scores.ts';
import { SplitScores } from './split-scores.ts';
import type { TaskContext } from './task.ts';

/** Fills a hidden layer, and scores it against gold as it goes. */
export class LayerBuilder {
  readonly mapping: TagMapping;
  readonly #context: TaskContext;
  readonly #corpusId: number;
  readonly #layerId: number;
  readonly #scores: SplitScores;
  readonly #bracketScores: SplitBracketScores;
  readonly #shape = new LayerShape();

  constructor(
    context: TaskContext,
    layer: Pick<LayerInfo, 'corpusId' | 'kind' | 'runId'>,
    trainedOn?: ReadonlySet<string>,
  ) {
    this.#context = context;
    this.#corpusId = getCorpus(context.workspace, layer.corpusId).id;
    this.#layerId = createHiddenLayer(context.workspace, context.jobId, layer);
    this.mapping = getTagMapping(context.workspace, layer.corpusId);
    this.#scores = new SplitScores(this.mapping);
    this.#bracketScores = new SplitBracketScores(this.mapping, trainedOn);
  }

  add(page: StoredSentence[], given: (LayerTree | undefined)[]): void {
    const trees = given.map((tree) => (tree && this.#shape.admits(tree) ? tree : undefined));
    const { workspace } = this.#context;
    workspace.transaction(() => {
      getCorpus(workspace, this.#corpusId);
      trees.forEach(
        (tree, index) => tree && putTree(workspace, this.#layerId, page[index].id, tree),
      );
    });
    page.forEach((stored, index) => {
      if (!trees[index]?.brackets) this.#scores.add(stored, trees[index]);
      this.#bracketScores.add(stored, trees[index]);
    });
  }

  /** Call it in a transaction. */
  publish(name: string): LayerInfo {
    const { workspace, jobId } = this.#context;
    assertJobIsOpen(workspace, jobId);
    const corpusId = getCorpus(workspace, this.#corpusId).id;
    const scores = this.#scores.result();
    publishLayer(workspace, this.#layerId, {
      corpusId,
      name,
      scores,
      bracketScores: this.#bracketScores.result(),
      ...this.#shape.result(),
    });
    return getLayer(workspace, this.#layerId);
  }
}
