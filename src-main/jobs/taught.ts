import type { RunInfo } from '../../src-shared/contract/runs.ts';
import { wordsKey } from '../../src-shared/scoring/same-words.ts';
import { draftOf } from '../../src-shared/treebank/corrections.ts';
import { treeOf, UNLABELLED, type LayerTree } from '../../src-shared/treebank/dependency-tree.ts';
import { BLANK, NO_HEAD, ROOT, type Sentence } from '../../src-shared/treebank/sentence.ts';
import { builtInMapping, ownTag, type TagMapping } from '../../src-shared/treebank/tags.ts';
import { tokenize, type TokenizedSentence } from '../../src-shared/treebank/tokens.ts';
import { distinctTrees } from '../../src-shared/treebank/user-work.ts';
import { givesArcs, reparse } from '../models/advice.ts';
import { isNamed, toSupervision, type Supervision } from '../models/corrections/supervision.ts';
import type { Parser } from '../models/model.ts';
import { parseWhole } from '../models/parse-whole.ts';
import { getTagMapping } from '../store/corpora.ts';
import { getRunCorrections, type Correction } from '../store/run-corrections.ts';
import { sentencePages, type StoredSentence } from '../store/sentences.ts';
import type { Workspace } from '../store/workspace.ts';

const isUntagged = ({ words }: Sentence) => words.every((word) => ownTag(word) === BLANK);

/** What the user has taught a run. For an unsupervised run, that is nothing. */
export class Taught {
  readonly #corrections: Correction[];
  readonly #byWords: Map<string, Correction[]>;
  readonly #mappings = new Map<number | null, TagMapping>();
  readonly #workspace: Workspace;
  readonly #run: RunInfo;

  constructor(workspace: Workspace, run: RunInfo) {
    this.#workspace = workspace;
    this.#run = run;
    this.#corrections = getRunCorrections(workspace, run.id);
    this.#byWords = Map.groupBy(this.#corrections, ({ sentence }) => wordsKey(sentence));
  }

  /** A file's tags are read like those of the training corpus. */
  #mappingOf(corpusId: number | null): TagMapping {
    const known = this.#mappings.get(corpusId);
    if (known) return known;
    const tags = this.#corrections
      .filter((correction) => correction.corpusId === corpusId)
      .flatMap(({ sentence }) => sentence.words.map((word): [string, number] => [ownTag(word), 1]));
    const stored = getTagMapping(this.#workspace, corpusId ?? this.#run.train.corpusId);
    const mapping = corpusId === null ? { ...builtInMapping(tags), ...stored } : stored;
    this.#mappings.set(corpusId, mapping);
    return mapping;
  }

  #tokenized({ sentence, corpusId }: Correction): TokenizedSentence {
    return tokenize(sentence, this.#mappingOf(corpusId));
  }

  #withWordsOf(sentence: Sentence): Correction[] {
    return (this.#byWords.size > 0 && this.#byWords.get(wordsKey(sentence))) || [];
  }

  /** Whether the run has been told arcs of these words, in whichever corpus or file. */
  covers(sentence: Sentence): boolean {
    return this.#withWordsOf(sentence).some((correction) => treeOf(correction.sentence));
  }

  /** A correction that gives only words and heads takes its tags from the run's corpora. */
  supervision(): Supervision[] {
    const tagged = new Map<string, TokenizedSentence>();
    if (this.#corrections.some(({ sentence }) => isUntagged(sentence))) {
      for (const corpusId of new Set([this.#run.parse.corpusId, this.#run.train.corpusId])) {
        const mapping = getTagMapping(this.#workspace, corpusId);
        for (const page of sentencePages(this.#workspace, { corpusId })) {
          for (const { sentence } of page.filter((each) => this.covers(each.sentence)))
            tagged.set(wordsKey(sentence), tokenize(sentence, mapping));
        }
      }
    }
    return distinctTrees(this.#corrections).flatMap((correction) => {
      const { sentence } = correction;
      const borrowed = isUntagged(sentence) ? tagged.get(wordsKey(sentence)) : undefined;
      const tree = treeOf(sentence);
      return (tree && toSupervision(borrowed ?? this.#tokenized(correction), tree)) ?? [];
    });
  }

  /** A tree for each sentence. A corrected one is read with the user's tags and keeps their arcs. */
  parse(parser: Parser, page: StoredSentence[], mapping: TagMapping): LayerTree[] {
    const readings = page.map(({ id, sentence }) => {
      const alike = this.#withWordsOf(sentence);
      const own = alike.find(({ sentenceId }) => sentenceId === id);
      const withArcs = [own, ...alike.toReversed()].find((each) => each && treeOf(each.sentence));
      const tags = own ?? withArcs;
      const tokenized =
        tags && !isUntagged(tags.sentence) ? this.#tokenized(tags) : tokenize(sentence, mapping);
      return { ...tokenized, withArcs };
    });
    return parseWhole(parser, readings).map((parsed, index) => {
      const { withArcs, ...tokenized } = readings[index];
      if (!withArcs || !givesArcs(parser)) return parsed;
      const draft = draftOf(withArcs.sentence, parsed);
      withArcs.sentence.words.forEach(({ head, deprel }, word) => {
        if (head === NO_HEAD) return;
        if (head !== draft.heads[word]) draft.labels[word] = head === ROOT ? 'root' : UNLABELLED;
        if (isNamed(deprel)) [draft.labels[word], draft.named[word]] = [deprel, true];
        [draft.heads[word], draft.confirmed[word]] = [head, true];
      });
      const { heads, labels, confidences, confirmed, named } = reparse(parser, tokenized, draft);
      // Carried arcs are fixed in the corrections layer alone, so that dropping them there is final.
      const fixed = withArcs.isCarried ? {} : { confirmed, named };
      return { heads, labels, confidences, ...fixed, isTaught: true };
    });
  }
}
