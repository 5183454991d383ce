import { LineError, UserError } from '../errors.ts';
import { MAX_SENTENCE_LINES } from '../limits.ts';
import { layerTreeOf } from '../treebank/dependency-tree.ts';
import { asBrackets } from '../treebank/implied-brackets.ts';
import { bracketsOf, formsOf, leafTagsOf, sentenceOf } from '../treebank/sentence-brackets.ts';
import {
  emptySentence,
  sentenceText,
  type Sentence,
  type Sentences,
} from '../treebank/sentence.ts';
import { quoted } from '../wording.ts';
import { BracketScanner, formatBrackets } from './bracket-notation.ts';
import { lineBatches, type TextChunks } from './lines.ts';

/** Between trees: a comment, the Penn Treebank's copyright banner, or a line of SGML. */
export const REMARK = /^\s*(#|;|\*x\*|<.*>\s*$)/;

/** What a parser writes for a sentence that it gives up on: `()`, `(())` or `(TOP ())`. */
const FAILED_PARSE = /^\s*\([^\s()]*\s*(\(\s*\)\s*)?\)\s*$/;

/** With `keepsFailures`, a failed parse is a sentence without words. Otherwise it is a mistake. */
export async function* readBrackets(
  text: TextChunks,
  keepsFailures = false,
): AsyncGenerator<Sentence> {
  const scanner = new BracketScanner();
  let comments: string[] = [];
  let lineNumber = 0;
  for await (const lines of lineBatches(text)) {
    for (const line of lines) {
      lineNumber++;
      if (!scanner.isInTree && FAILED_PARSE.test(line)) {
        if (!keepsFailures)
          throw new LineError(
            lineNumber,
            'this tree has no words, as when a parser gives up. Remove it, or add the file to the corpus that holds its words (--into).',
          );
        yield emptySentence();
      } else if (scanner.isInTree || !REMARK.test(line)) {
        for (const tree of scanner.read(line, lineNumber)) {
          yield sentenceOf(tree, comments);
          comments = [];
        }
      } else if (comments.length < MAX_SENTENCE_LINES - 1) {
        comments.push(line.startsWith('#') ? line : `# ${line.trim()}`);
      }
    }
  }
  scanner.finish();
}

/** One tree a line, as EVALB reads them. A dependency tree gives the brackets that it implies. */
export async function* writeBrackets(sentences: Sentences) {
  for await (const sentence of sentences) {
    const tree = bracketsOf(sentence) ?? asBrackets(layerTreeOf(sentence), leafTagsOf(sentence));
    if (!tree) {
      throw new UserError(
        `${quoted(sentenceText(sentence))} has no whole tree, and brackets cannot show that.` +
          ' Leave the sentence out, or choose another format.',
      );
    }
    yield `${formatBrackets(tree, formsOf(sentence))}\n`;
  }
}
