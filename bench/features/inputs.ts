// The files that features are timed on, at any multiple of two test sets that nothing was tuned to.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { formatSentence, parseSentence } from '../../src-shared/formats/conllu.ts';
import { Random } from '../../src-shared/random.ts';
import { emptySentence, type Sentence, type Word } from '../../src-shared/treebank/sentence.ts';
import { treebankPath } from '../support/treebanks.ts';

const OPEN_CLASS = /^(NOUN|PROPN|VERB|ADJ|ADV|NN|VB|JJ|RB)/;
const [DROPPED, COINED] = [0.2, 0.1];
const PRETERMINAL = /\(([^\s()]+) ([^\s()]+)\)(?=(\s*\()?)/g;

const blocksOf = (treebank: string) =>
  gunzipSync(readFileSync(treebankPath(treebank, 'test')))
    .toString()
    .trim()
    .split('\n\n');

/**
 * Mere copies would flatter every cache of words, tag sequences or subtrees. So a copy loses some
 * leaves, and its content words are drawn again, some of them new, as a real vocabulary grows.
 */
class Variation {
  readonly #random = new Random(1);
  readonly #words: Map<string, string[][]>;

  constructor(tagsAndForms: string[][]) {
    this.#words = Map.groupBy(tagsAndForms, ([tag]) => tag);
  }

  drops = () => this.#random.uniform() < DROPPED;

  form(tag: string, form: string): string {
    const others = this.#words.get(tag);
    if (!others || !OPEN_CLASS.test(tag)) return form;
    const [, other] = others[this.#random.below(others.length)];
    return this.#random.uniform() < COINED ? this.#random.below(36).toString(36) + other : other;
  }
}

/** An even sample of the items for a scale below 1, and else the items followed by variants. */
function scaled<Item>(
  items: Item[],
  scale: number,
  size: (item: Item) => number,
  vary: (item: Item) => Item,
) {
  const chosen = items.filter((_item, index) => index % Math.ceil(1 / scale) === 0);
  let missing = (scale - 1) * items.reduce((sum, item) => sum + size(item), 0);
  while (missing > 0) {
    chosen.push(vary(items[chosen.length % items.length]));
    missing -= size(chosen[chosen.length - 1]);
  }
  return chosen;
}

export function dependencyCorpus(scale: number): Sentence[] {
  const sentences = blocksOf('ud/en').map(parseSentence);
  const variation = new Variation(
    sentences.flatMap(({ words }) => words.map(({ xpos, form }) => [xpos, form])),
  );
  function vary({ words }: Sentence): Sentence {
    const heads = new Set(words.map(({ head }) => head));
    const kept = words.filter(
      ({ head }, index) => head === 0 || heads.has(index + 1) || !variation.drops(),
    );
    const varied = kept.map((word) => {
      const form = variation.form(word.xpos, word.form);
      const lemma = form === word.form ? word.lemma : form.toLowerCase();
      return { ...word, form, lemma, head: kept.indexOf(words[word.head - 1]) + 1, deps: '_' };
    });
    return { ...emptySentence(), words: varied };
  }
  return scaled(sentences, scale, ({ words }) => words.length, vary);
}

export function bracketCorpus(scale: number): string {
  const trees = blocksOf('brackets/gum');
  const leavesOf = (tree: string) => [...tree.matchAll(PRETERMINAL)].map((match) => match.slice(1));
  const variation = new Variation(trees.flatMap(leavesOf));
  const vary = (tree: string) =>
    tree.replace(PRETERMINAL, (_all, tag, form, sibling) =>
      sibling && variation.drops() ? '' : `(${tag} ${variation.form(tag, form)})`,
    );
  return scaled(trees, scale, (tree) => leavesOf(tree).length, vary).join('\n\n');
}

const xml = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const line = ({ words }: Sentence, show: (word: Word) => string) => words.map(show).join(' ');
const item = (type: string, text: string) => `<item type="${type}" lang="en">${xml(text)}</item>`;

function elan(sentences: Sentence[]): string {
  const note = (kind: string, id: string, links: string, text: string) =>
    `<ANNOTATION><${kind}_ANNOTATION ANNOTATION_ID="${id}" ${links}><ANNOTATION_VALUE>${xml(text)}</ANNOTATION_VALUE></${kind}_ANNOTATION></ANNOTATION>`;
  const [slots, texts, forms, tags]: string[][] = [[], [], [], []];
  sentences.forEach((sentence, n) => {
    slots.push(`<TIME_SLOT TIME_SLOT_ID="t${n}" TIME_VALUE="${1000 * n}"/>`);
    const times = `TIME_SLOT_REF1="t${n}" TIME_SLOT_REF2="t${n}"`;
    texts.push(
      note(
        'ALIGNABLE',
        `s${n}`,
        times,
        line(sentence, ({ form }) => form),
      ),
    );
    sentence.words.forEach(({ form, upos }, k) => {
      const previous = k > 0 ? ` PREVIOUS_ANNOTATION="w${n}.${k - 1}"` : '';
      forms.push(note('REF', `w${n}.${k}`, `ANNOTATION_REF="s${n}"${previous}`, form));
      tags.push(note('REF', `p${n}.${k}`, `ANNOTATION_REF="w${n}.${k}"`, upos));
    });
  });
  return `<ANNOTATION_DOCUMENT><TIME_ORDER>${slots.join('\n')}</TIME_ORDER>
<TIER TIER_ID="tx">${texts.join('\n')}</TIER>
<TIER TIER_ID="words" PARENT_REF="tx">${forms.join('\n')}</TIER>
<TIER TIER_ID="ps" PARENT_REF="words">${tags.join('\n')}</TIER></ANNOTATION_DOCUMENT>`;
}

function flex(sentences: Sentence[]): string {
  const word = ({ form, upos }: Word) => `<word>${item('txt', form)}${item('pos', upos)}</word>\n`;
  const phrases = sentences.map((each) => `<phrase><words>${line(each, word)}</words></phrase>`);
  return `<document><interlinear-text><phrases>${phrases.join('\n')}</phrases></interlinear-text></document>`;
}

function toolboxRecord(sentence: Sentence, index: number): string {
  const tier = (key: 'form' | 'upos') =>
    line(sentence, (word) => word[key].padEnd(Math.max(word.form.length, word.upos.length)));
  return `\\ref ${index}\n\\tx ${tier('form')}\n\\ps ${tier('upos')}\n`;
}

export const conllu = (sentences: Sentence[]): string => sentences.map(formatSentence).join('');

/** By extension: the formats that Coppice reads and cannot write. */
export const READ_ONLY_FORMATS: Record<string, (sentences: Sentence[]) => string> = {
  txt: (sentences) => sentences.map((each) => line(each, ({ form }) => form)).join('\n'),
  pos: (sentences) =>
    sentences.map((each) => line(each, ({ form, upos }) => `${form}/${upos}`)).join('\n'),
  flextext: flex,
  tbt: (sentences) => sentences.map(toolboxRecord).join('\n'),
  eaf: elan,
};
