import type { SplitScore } from '../../src-shared/contract/corpora.ts';
import { AttachmentScorer } from '../../src-shared/scoring/attachment.ts';
import { treeOf, type LayerTree } from '../../src-shared/treebank/dependency-tree.ts';
import { punctuationMask } from '../../src-shared/treebank/punctuation.ts';
import type { Split } from '../../src-shared/treebank/splits.ts';
import type { TagMapping } from '../../src-shared/treebank/tags.ts';
import type { StoredSentence } from '../store/sentences.ts';

/** Scores a layer against gold, split by split. */
export class SplitScores {
  readonly #mapping: TagMapping;
  readonly #scorers = new Map<Split | null, AttachmentScorer>();

  constructor(mapping: TagMapping) {
    this.#mapping = mapping;
  }

  add({ split, sentence }: StoredSentence, tree: LayerTree | undefined): void {
    const scorer = this.#scorers.get(split) ?? new AttachmentScorer();
    this.#scorers.set(split, scorer);
    if (tree?.isTaught) scorer.leaveOutTaught();
    else scorer.add(punctuationMask(sentence, this.#mapping), treeOf(sentence)?.heads, tree?.heads);
  }

  result(): SplitScore[] {
    return [...this.#scorers].flatMap(([split, scorer]): SplitScore[] => {
      const score = scorer.result();
      return score ? [{ ...score, split }] : [];
    });
  }
}
