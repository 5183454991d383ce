// Writes resources/synthetic-sample.conllu.gz: `node bin/run.js resources/sample/generate.ts`.
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { SAMPLE_CORPUS } from '../../src-main/files/package-paths.ts';
import { formatSentence } from '../../src-shared/formats/conllu.ts';
import { Random } from '../../src-shared/random.ts';
import { BLANK, ROOT, type Word } from '../../src-shared/treebank/sentence.ts';
import { Grammar, type Phrase } from './grammar.ts';

const SENTENCES = 2500;
const SEED = 7;
const NOTICE = '# note = This corpus is synthetic: a small grammar generated its text and trees.';

function inOrder(phrase: Phrase, head?: Phrase): { phrase: Phrase; head?: Phrase }[] {
  const below = (dependents: Phrase[]) => dependents.flatMap((each) => inOrder(each, phrase));
  return [...below(phrase.left), { phrase, head }, ...below(phrase.right)];
}

function toWords(root: Phrase): Word[] {
  const nodes = inOrder(root);
  return nodes.map(({ phrase: { form, lemma, upos, feats, relation }, head }, index) => ({
    form: index === 0 ? form[0].toUpperCase() + form.slice(1) : form,
    lemma,
    upos,
    xpos: BLANK,
    feats,
    head: head ? nodes.findIndex(({ phrase }) => phrase === head) + 1 : ROOT,
    deprel: relation,
    deps: BLANK,
    misc: nodes[index + 1]?.phrase.upos === 'PUNCT' ? 'SpaceAfter=No' : BLANK,
  }));
}

const grammar = new Grammar(new Random(SEED));
const blocks = new Map<string, string>();
while (blocks.size < SENTENCES) {
  const words = toWords(grammar.sentence());
  const text = words.map(({ form, misc }) => (misc === BLANK ? `${form} ` : form)).join('');
  if (blocks.has(text)) continue;
  const comments = [`# sent_id = synthetic-${blocks.size + 1}`, `# text = ${text.trim()}`];
  if (blocks.size === 0) comments.unshift(NOTICE);
  blocks.set(text, formatSentence({ comments, words, sideLines: [] }));
}
writeFileSync(SAMPLE_CORPUS, gzipSync([...blocks.values()].join(''), { level: 9 }));
