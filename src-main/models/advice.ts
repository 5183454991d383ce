// What a trained model can tell someone who is correcting one sentence.
import { bestTree, type ArcMatrix } from '../../src-shared/charts/eisner.ts';
import type { HeadChoice } from '../../src-shared/contract/insight.ts';
import { isUnder, UNLABELLED, type Draft } from '../../src-shared/treebank/dependency-tree.ts';
import { contentPositions, reattachPunctuation } from '../../src-shared/treebank/punctuation.ts';
import { NO_HEAD, ROOT } from '../../src-shared/treebank/sentence.ts';
import type { TokenizedSentence } from '../../src-shared/treebank/tokens.ts';
import { insistOn, toSupervision } from './corrections/supervision.ts';
import type { Parser } from './model.ts';

export type ArcModel = Required<Pick<Parser, 'arcProbabilities'>>;

export const givesArcs = (parser: Parser): parser is Parser & ArcModel =>
  parser.arcProbabilities !== undefined;

/** For each word of the whole sentence, all its possible heads, the likeliest first. */
function choicesOf(probabilities: ArcMatrix, mask: boolean[]): HeadChoice[][] {
  const positions = [ROOT, ...contentPositions(mask)];
  return mask.map((isMark, index) => {
    const column = positions.indexOf(index + 1);
    return positions
      .map((head, row) => ({ head, probability: probabilities[row * positions.length + column] }))
      .filter(({ head }) => !isMark && head !== index + 1)
      .sort((first, second) => second.probability - first.probability);
  });
}

function probabilitiesOf(
  model: ArcModel,
  { tokens }: TokenizedSentence,
  bonus?: ArcMatrix,
): ArcMatrix {
  return tokens.length > 0
    ? model.arcProbabilities([tokens], bonus && [bonus])[0]
    : new Float64Array(1);
}

export function headChoices(model: ArcModel, sentence: TokenizedSentence): HeadChoice[][] {
  return choicesOf(probabilitiesOf(model, sentence), sentence.mask);
}

/**
 * Keeps the tree's confirmed arcs, and lets the model choose the others in their light. Confirmed
 * arcs may cross, which the model's trees never do: a word whose proposed head would then close a
 * cycle takes its next likeliest one.
 */
export function reparse(model: ArcModel, sentence: TokenizedSentence, tree: Draft): Draft {
  const { tokens, mask } = sentence;
  const heads = tree.heads.map((head, index) => (tree.confirmed[index] ? head : NO_HEAD));
  const fixed = toSupervision(sentence, { heads })?.heads ?? tokens.map(() => NO_HEAD);
  const probabilities = probabilitiesOf(model, sentence, insistOn(fixed));
  const choices = choicesOf(probabilities, mask);
  const best = tokens.length > 0 ? bestTree(probabilities, tokens.length) : [];
  const proposed = reattachPunctuation({ heads: best }, mask).heads;

  const settle = (index: number, candidates: number[]) => {
    const fits = (head: number) =>
      head === ROOT ? !heads.includes(ROOT) : !isUnder(heads, head, index + 1);
    if (heads[index] === NO_HEAD) heads[index] = candidates.find(fits) ?? NO_HEAD;
  };
  proposed.forEach((head, index) => settle(index, [head]));
  const anywhere = [ROOT, ...heads.map((_, index) => index + 1)];
  choices.forEach((own, index) => settle(index, [...own.map(({ head }) => head), ...anywhere]));

  return {
    ...tree,
    heads,
    labels: heads.map((head, index) => {
      if (head === tree.heads[index]) return tree.labels[index];
      return head === ROOT ? 'root' : mask[index] ? 'punct' : UNLABELLED;
    }),
    named: heads.map((head, index) => head === tree.heads[index] && tree.named[index]),
    confidences: heads.map((head, index) => {
      const choice = choices[index].find((each) => each.head === head);
      return choice && !tree.confirmed[index] ? Number(choice.probability.toFixed(3)) : null;
    }),
  };
}
