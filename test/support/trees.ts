import * as fc from 'fast-check';
import { textColumns, treeColumns } from '../../src-shared/treebank/columns.ts';
import { treeProblem } from '../../src-shared/treebank/dependency-tree.ts';
import { newWord } from '../../src-shared/treebank/sentence.ts';

/** Any tree over so many words, crossing arcs included: each word hangs on one placed before it. */
export const anyHeads = (length) =>
  fc
    .tuple(
      fc.shuffledSubarray([...Array(length).keys()], { minLength: length }),
      fc.array(fc.nat(), { minLength: length, maxLength: length }),
    )
    .map(([order, picks]) => {
      const heads = [];
      order.forEach((word, rank) => (heads[word] = rank === 0 ? 0 : order[picks[rank] % rank] + 1));
      return heads;
    });

export const FORMS = ['a', 'b', 'Ab', 'extraordinarily'];
export const TAGS = ['NOUN', 'VERB', 'PUNCT'];
export const LABELS = ['obj', 'nsubj', 'nsubj:pass'];

const anyWord = fc.record({
  form: fc.constantFrom(...FORMS),
  upos: fc.constantFrom(...TAGS),
  feats: fc.constantFrom('_', 'Case=Nom', 'Case=Acc|Number=Plur'),
});

/** A sentence with two trees, `gold` and `run`. */
export const anyParsed = (maxLength) =>
  fc.integer({ min: 1, max: maxLength }).chain((length) => {
    const each = (item) => fc.array(item, { minLength: length, maxLength: length });
    const tree = fc.record({ heads: anyHeads(length), labels: each(fc.constantFrom(...LABELS)) });
    const sentence = each(anyWord).map((words) => ({
      comments: [],
      sideLines: [],
      words: words.map(newWord),
    }));
    return fc.record({ sentence, gold: tree, run: tree });
  });

export function columnsOf(corpus, layer) {
  const words = corpus.reduce((sum, { sentence }) => sum + sentence.words.length, 0);
  const text = textColumns({ sentences: corpus.length, words }, corpus, {});
  const trees = corpus.flatMap(({ [layer]: tree }, position) =>
    tree ? [{ position, tree, state: treeProblem(tree.heads) ? 'broken' : 'sound' }] : [],
  );
  const all = { ...text, ...treeColumns(text.start.ids, trees) };
  return (name) => all[name];
}

/** CoNLL-U from rows whose cells are separated by spaces. */
export const conllu = (text) =>
  `${text
    .trim()
    .split('\n')
    .map((line) => line.trim())
    .map((line) => (line.startsWith('#') ? line : line.replaceAll(' ', '\t')))
    .join('\n')}\n\n`;

export const SMALL_TREEBANK = conllu(`
  # sent_id = one
  # text = The dog chased a cat.
  1 The the DET _ _ 2 det 2:det _
  2 dog dog NOUN _ Number=Sing 3 nsubj 3:nsubj _
  3 chased chase VERB _ Tense=Past 0 root 0:root _
  4 a a DET _ _ 5 det 5:det _
  5 cat cat NOUN _ Number=Sing 3 obj 3:obj SpaceAfter=No
  5.1 ran run VERB _ _ _ _ 3:conj _
  6 . . PUNCT _ _ 3 punct 3:punct _

  # sent_id = two
  # text = Cats don't eat =SUM(A1)
  1 Cats cat NOUN _ Number=Plur 4 nsubj _ _
  2-3 don't _ _ _ _ _ _ _ _
  2 do do AUX _ _ 4 aux _ _
  3 n't not PART _ _ 4 advmod _ Gloss=NEG
  4 eat eat VERB _ _ 0 root _ _
  5 =SUM(A1) sum NOUN _ _ 4 obj _ _

  # sent_id = three
  1 Birds bird NOUN _ Number=Plur 2 nsubj _ _
  2 sing sing VERB _ _ 0 root _ _
`);
