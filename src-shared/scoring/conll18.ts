import { UserError } from '../errors.ts';
import { CHAIN_NAMES, CHAINS, type ChainName } from '../treebank/chains.ts';
import { treeOf, treeProblem } from '../treebank/dependency-tree.ts';
import { isEmptyNode, ROOT, type Sentence, type Sentences } from '../treebank/sentence.ts';
import { quoted } from '../wording.ts';
import type { AttachmentScore } from './attachment.ts';
import { alignWords, type PlacedWord } from './word-alignment.ts';

/** F1 over aligned words, punctuation included, as percentages. */
export interface Conll18Score extends Omit<AttachmentScore, 'protocol'> {
  protocol: 'conll18';
  /** Head and relation are right. Subtypes of relations do not count. */
  las: number;
  /** 100 where both sides hold the same words. */
  wordsF1: number;
}

type Cause = keyof AttachmentScore['leftOut'];

interface ScoredWord extends PlacedWord {
  /** Its sentence, shared by all words of it. */
  sentence: { number: number; first: number; length: number; leftOut?: Cause };
  head: number;
  relation: string;
}

function whyLeftOut(sentence: Sentence, maxLength: number | null): Cause | undefined {
  if (sentence.isTaught) return 'corrected';
  const heads = treeOf(sentence)?.heads;
  if (!heads || heads.some((head) => head < ROOT)) return 'withoutTree';
  if (treeProblem(heads)) return 'broken';
  return heads.length > (maxLength ?? Infinity) ? 'tooLong' : undefined;
}

async function readSide(sentences: Sentences, maxLength: number | null) {
  const words: ScoredWord[] = [];
  const tokens: string[] = [];
  let [end, number] = [0, 0];
  for await (const each of sentences) {
    const sentence = {
      number: ++number,
      first: words.length,
      length: each.words.length,
      leftOut: whyLeftOut(each, maxLength),
    };
    let [start, lastInRange] = [end, 0];
    each.words.forEach(({ form, head, deprel }, index) => {
      const range = each.sideLines.find((line) => line.wordsBefore === index && !isEmptyNode(line));
      if (index >= lastInRange) {
        const token = (range?.cells[1] ?? form).replace(/\p{Zs}/gu, '');
        [start, end] = [end, end + token.length];
        tokens.push(token);
        if (range) lastInRange = Number(range.cells[0].split('-')[1]);
      }
      const isInMultiword = index < lastInRange;
      const relation = deprel.split(':')[0];
      words.push({
        form: isInMultiword ? form : (tokens.at(-1) as string),
        start,
        end,
        isInMultiword,
        sentence,
        head,
        relation,
      });
    });
  }
  return { words, text: tokens.join('') };
}

type Side = Awaited<ReturnType<typeof readSide>>;

function assertSameText(gold: Side, predicted: Side): void {
  if (gold.text === predicted.text) return;
  let at = 0;
  while (gold.text[at] === predicted.text[at]) at++;
  const [ours, theirs] = [gold, predicted].map(({ words }) => words.find(({ end }) => end > at));
  const show = (word?: ScoredWord) =>
    word ? `${quoted(word.form)} in sentence ${word.sentence.number}` : 'ended';
  throw new UserError(
    `The two texts differ: gold has ${show(ours)} where the prediction has ${show(theirs)}. Both must hold the same characters, spaces aside.`,
  );
}

/** A sentence that either side leaves out takes the other side's sentences over its words with it. */
function spreadLeftOut(pairs: [ScoredWord, ScoredWord][]): void {
  for (let isSpreading = true; isSpreading;) {
    isSpreading = false;
    for (const [{ sentence: ours }, { sentence: theirs }] of pairs) {
      if (Boolean(ours.leftOut) === Boolean(theirs.leftOut)) continue;
      ours.leftOut = theirs.leftOut = ours.leftOut ?? theirs.leftOut;
      isSpreading = true;
    }
  }
}

/** The two sides may divide the text into sentences and words differently. */
export async function scoreConll18(
  goldSentences: Sentences,
  predictedSentences: Sentences,
  maxLength: number | null = null,
): Promise<Conll18Score | undefined> {
  const gold = await readSide(goldSentences, maxLength);
  const predicted = await readSide(predictedSentences, null);
  assertSameText(gold, predicted);
  const pairs = alignWords(gold.words, predicted.words).map(([g, p]): [ScoredWord, ScoredWord] => [
    gold.words[g],
    predicted.words[p],
  ]);
  spreadLeftOut(pairs);

  const isScored = ({ sentence }: ScoredWord) => !sentence.leftOut;
  const scored = gold.words.filter(isScored);
  if (scored.length === 0) return undefined;
  const headOf = ({ words }: Side, { sentence, head }: ScoredWord) =>
    words[sentence.first + head - 1];
  const partners = new Map(pairs);
  const aligned = pairs.filter(([ours]) => isScored(ours));
  const attached = aligned.filter(([ours, theirs]) =>
    ours.head === ROOT || theirs.head === ROOT
      ? ours.head === theirs.head
      : partners.get(headOf(gold, ours)) === headOf(predicted, theirs),
  );
  const total = scored.length + predicted.words.filter(isScored).length;
  const f1 = ({ length }: unknown[]) => (200 * length) / total;

  const leftOut = { broken: 0, withoutTree: 0, tooLong: 0, corrected: 0 };
  const baselines: Record<ChainName, number> = { 'next-word': 0, 'previous-word': 0 };
  let sentences = 0;
  for (const { first, length, leftOut: cause } of new Set(
    gold.words.map(({ sentence }) => sentence),
  )) {
    if (cause) leftOut[cause]++;
    else sentences++;
    for (const name of cause ? [] : CHAIN_NAMES) {
      const hits = CHAINS[name](length).filter(
        (head, index) => head === gold.words[first + index].head,
      );
      baselines[name] += (100 * hits.length) / scored.length;
    }
  }
  const las = f1(attached.filter(([ours, theirs]) => ours.relation === theirs.relation));
  const counts = { sentences, words: scored.length, leftOut };
  return {
    protocol: 'conll18',
    maxLength,
    uas: f1(attached),
    las,
    wordsF1: f1(aligned),
    baselines,
    ...counts,
  };
}
