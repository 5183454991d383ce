import { LineError } from '../errors.ts';
import { emptySentence, newWord, toCell, type Sentence } from '../treebank/sentence.ts';
import { universalTag } from '../treebank/tags.ts';
import { quoted } from '../wording.ts';
import type { Choices } from './choices.ts';
import { addWord } from './conllu.ts';
import { numberedLines, peek, type TextChunks } from './lines.ts';

const LAYOUTS = { slash: 'word/TAG', underscore: 'word_TAG', line: 'one word and tag a line' };
type Layout = keyof typeof LAYOUTS;

const itemsOf = (line: string, layout: Layout) =>
  layout === 'line' ? [line.trim()] : line.trim().split(/\s+/);

/** The tag follows the last separator, so the word may hold one too. */
function splitItem(item: string, layout: Layout): [form: string, tag: string] | undefined {
  const separator = { slash: '/', underscore: '_', line: item.includes('\t') ? '\t' : ' ' }[layout];
  const at = item.lastIndexOf(separator, item.length - 2);
  const form = item.slice(0, at).trim();
  return at > 0 && !form.includes('\t') ? [form, item.slice(at + 1)] : undefined;
}

function openingItems(opening: string[], layout: Layout) {
  const lines = opening.filter((line) => line.trim() !== '');
  return lines.flatMap((line) => itemsOf(line, layout));
}

/** The layout that nearly all of the opening follows; the rest is then reported as a mistake. */
export function evidentTagging(opening: string[]): Layout | undefined {
  return (Object.keys(LAYOUTS) as Layout[]).find((layout) => {
    const items = openingItems(opening, layout);
    const tagged = items.filter((item) => {
      const [form, tag] = splitItem(item, layout) ?? [];
      if (!form || !tag || layout !== 'line' || item.includes('\t')) return form && tag;
      // With a space between them, only the look of a tag tells this from two-word sentences.
      return !form.includes(' ') && (!/[\p{Ll}\p{Lo}]/u.test(tag) || universalTag(tag));
    });
    return tagged.length > 0.7 * items.length;
  });
}

export async function* readTaggedText(
  whole: TextChunks,
  choices: Choices,
): AsyncGenerator<Sentence> {
  const { opening, text } = await peek(whole);
  const layout = choices.ask(
    {
      key: 'tagging',
      label: 'Layout',
      options: Object.entries(LAYOUTS),
      value: evidentTagging(opening),
    },
    'It is not clear how its tags are written.',
  ) as Layout;
  const isUniversal = openingItems(opening, layout).every((item) =>
    universalTag(splitItem(item, layout)?.[1] ?? ''),
  );
  let sentence = emptySentence();
  for await (const [line, lineNumber] of numberedLines(text)) {
    const isBlank = line.trim() === '';
    for (const item of isBlank ? [] : itemsOf(line, layout)) {
      const [form, tag] = splitItem(item, layout) ?? [];
      if (!form) {
        throw new LineError(
          lineNumber,
          `${quoted(item)} is not a word with a tag. Write ${LAYOUTS[layout]}.`,
        );
      }
      addWord(
        sentence,
        newWord({ form, [isUniversal ? 'upos' : 'xpos']: toCell(tag) }),
        lineNumber,
      );
    }
    if (sentence.words.length > 0 && (isBlank || layout !== 'line')) {
      yield sentence;
      sentence = emptySentence();
    }
  }
  if (sentence.words.length > 0) yield sentence;
}
