import type { Sentence } from '../treebank/sentence.ts';
import type { Choices } from './choices.ts';
import {
  chooseNodes,
  toSentence,
  unglossedWords,
  type GlossedWord,
  type Utterance,
} from './interlinear.ts';
import type { TextChunks } from './lines.ts';
import { childrenNamed, xmlElements, type XmlElement } from './xml.ts';

/** The writing systems on offer are those of so many phrases. */
const OPENING_PHRASES = 200;
const SIGNS: Record<string, [before: string, after: string]> = {
  prefix: ['', '-'],
  suffix: ['-', ''],
  infix: ['-', '-'],
  proclitic: ['', '='],
  enclitic: ['=', ''],
};

interface Languages {
  vernacular?: string;
  analysis?: string;
}

/** An item in the chosen writing system or, where it has none in that, in its first. */
function item(element: XmlElement, type: string, language?: string): string | undefined {
  const items = childrenNamed(element, 'item').filter(
    ({ attributes, text }) => attributes.type === type && text.trim() !== '',
  );
  return (items.find(({ attributes }) => attributes.lang === language) ?? items[0])?.text.trim();
}

function languagesOf(elements: XmlElement[], type: string): string[] {
  return elements.flatMap(({ name, attributes, children }) =>
    name === 'item' && attributes.type === type && attributes.lang
      ? [attributes.lang]
      : languagesOf(children, type),
  );
}

function chooseLanguages(opening: XmlElement[], choices: Choices): Languages {
  const offer = (key: string, label: string, type: string) => {
    const names = [...new Set(languagesOf(opening, type))];
    if (names.length === 0) return undefined;
    return choices.offer({
      key,
      label,
      options: names.map((name) => [name, name]),
      value: names[0],
    });
  };
  return {
    vernacular: offer('writing-system', 'Writing system', 'txt'),
    analysis: offer('gloss-language', 'Gloss language', 'gls'),
  };
}

function readWord(word: XmlElement, { vernacular, analysis }: Languages): GlossedWord[] {
  const morphemes = childrenNamed(childrenNamed(word, 'morphemes')[0], 'morph').flatMap((morph) => {
    const lemma = item(morph, 'cf', vernacular);
    const form = item(morph, 'txt', vernacular) ?? lemma;
    const { type } = morph.attributes;
    const isAffix = type === undefined ? undefined : /fix|clitic/.test(type);
    const [before, after] =
      type && Object.hasOwn(SIGNS, type) && /^[^-=]+$/.test(form ?? '') ? SIGNS[type] : ['', ''];
    const [gloss, category] = [item(morph, 'gls', analysis), item(morph, 'msa', analysis)];
    return form ? [{ form: before + form + after, lemma, gloss, category, isAffix }] : [];
  });
  const mark = item(word, 'punct', vernacular);
  const form = item(word, 'txt', vernacular) ?? mark ?? morphemes.map((each) => each.form).join('');
  if (form === '') return [];
  // FLEx files numbers under punctuation too.
  const isPunctuation = form === mark && !/[\p{L}\p{N}]/u.test(form);
  const [gloss, category] = [item(word, 'gls', analysis), item(word, 'pos', analysis)];
  return [{ form, gloss, category, morphemes, isPunctuation }];
}

function readPhrase(phrase: XmlElement, languages: Languages): Utterance {
  const { vernacular, analysis } = languages;
  const analysed = childrenNamed(childrenNamed(phrase, 'words')[0], 'word').flatMap((word) =>
    readWord(word, languages),
  );
  analysed.forEach((word, index) => {
    const next = analysed.at(index + 1)?.form ?? '';
    word.isJoined =
      /^[\p{Ps}\p{Pi}¿¡]+$/u.test(word.form) || /^[\p{Pe}\p{Pf}.,;:?!…]+$/u.test(next);
  });
  const translation = item(phrase, 'gls', analysis);
  const others = childrenNamed(phrase, 'item').flatMap(
    ({ attributes: { type, lang }, text }): Utterance['fields'] => {
      if (type === 'gls') return text.trim() === translation ? [] : [[`translation_${lang}`, text]];
      return type === 'lit' || type === 'note'
        ? [[type === 'lit' ? 'literal_translation' : type, text]]
        : [];
    },
  );
  return {
    fields: [
      ['sent_id', item(phrase, 'segnum')],
      ['translation', translation],
      ...others,
      ['speaker', phrase.attributes.speaker],
      ['start_ms', phrase.attributes['begin-time-offset']],
      ['end_ms', phrase.attributes['end-time-offset']],
    ],
    words: analysed.length > 0 ? analysed : unglossedWords(item(phrase, 'txt', vernacular) ?? ''),
    line: phrase.line,
  };
}

/** Reads the interlinear texts that FieldWorks Language Explorer exports. */
export async function* readFlextext(text: TextChunks, choices: Choices): AsyncGenerator<Sentence> {
  const nodes = chooseNodes(choices);
  // Some versions call a phrase `word`, so it is known by its parent.
  const elements = xmlElements(
    text,
    ({ name, parent, attributes }) =>
      parent?.name === 'phrases' ||
      (parent?.name === 'interlinear-text' && name === 'item' && attributes.type === 'title'),
  );
  const opening: XmlElement[] = [];
  while (opening.length < OPENING_PHRASES) {
    const next = await elements.next();
    if (next.done) break;
    opening.push(next.value);
  }
  const languages = chooseLanguages(opening, choices);
  let title: string | undefined;
  for (const batch of [opening, elements]) {
    for await (const element of batch) {
      if (element.name === 'item') title ||= element.text.trim();
      const utterance = element.name !== 'item' && readPhrase(element, languages);
      if (!utterance || utterance.words.length === 0) continue;
      utterance.fields.unshift(['title', title]);
      title = undefined;
      yield toSentence(utterance, nodes);
    }
  }
}
