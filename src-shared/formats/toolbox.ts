import { LineError } from '../errors.ts';
import { MAX_SENTENCE_CHARACTERS, MAX_SENTENCE_LINES } from '../limits.ts';
import type { Sentence } from '../treebank/sentence.ts';
import { counted } from '../wording.ts';
import type { Choices } from './choices.ts';
import {
  chooseNodes,
  joinsNext,
  joinsPrevious,
  offerTier,
  partPunctuation,
  toSentence,
  type Glossed,
  type GlossedWord,
  type Utterance,
} from './interlinear.ts';
import { numberedLines, peek, type TextChunks } from './lines.ts';

export const MARKER = /^\\(\S+) ?/;
const ROLES = ['sentence', 'text', 'morphemes', 'gloss', 'category', 'translation'] as const;
type Markers = Record<(typeof ROLES)[number], string | undefined>;

interface Field {
  marker: string;
  value: string;
  line: number;
}

/** Toolbox pads interlinear lines to equal bytes or, by version, characters or letters. */
const WIDTHS = [
  (text: string) => text.length,
  (text: string) => new TextEncoder().encode(text).length,
  (text: string) => text.replace(/\p{M}/gu, '').length,
];

const itemsOf = (line: string) => line.split(/\s+/).filter(Boolean);

function columnsOf(line: string, width: (text: string) => number): number[] {
  let column = 0;
  return line.split(/(\s+)/).flatMap((piece) => {
    const start = column;
    column += width(piece);
    return piece.trim() === '' ? [] : [start];
  });
}

/**
 * For each item of `lower`, the index of the item of `upper` that it stands under. An item of
 * `upper` may have nothing under it, but what it has must start in its column.
 */
function alignByColumn(upper: string, lower: string): number[] | undefined {
  for (const width of WIDTHS) {
    const [above, below] = [columnsOf(upper, width), columnsOf(lower, width)];
    let owner = -1;
    const owners = below.map((column) => {
      while (above[owner + 1] <= column) owner++;
      return owner;
    });
    if (
      owners.every(
        (each, index) => each >= 0 && (each === owners[index - 1] || above[each] === below[index]),
      )
    )
      return owners;
  }
  return undefined;
}

const isPadded = (line: string) => /\S {2,}\S/.test(line);
const isMark = (form: string) => /^\p{P}+$/u.test(form);

/** The word of each morpheme: by column or, where the lines are not padded, by their hyphens. */
function wordOfEachMorpheme(text: string, line: string): number[] | undefined {
  const morphemes = itemsOf(line);
  const continues = morphemes.map(
    (form, index) => index > 0 && (/^[-=~]/.test(form) || /[-=~]$/.test(morphemes[index - 1])),
  );
  const words = itemsOf(text).flatMap((form, index) => (isMark(form) ? [] : [index]));
  let word = -1;
  const byHyphens = continues.map((isInside) => words[isInside ? word : ++word]);
  if (word === words.length - 1 && !isPadded(text)) return byHyphens;
  return alignByColumn(text, line) ?? (word === words.length - 1 ? byHyphens : undefined);
}

/** Gives each item its gloss or category. Returns false if the line does not line up with them. */
function annotate(items: Glossed[], upper: string, lower: string, field: 'gloss' | 'category') {
  const values = itemsOf(lower);
  const lettered = items.flatMap(({ form }, index) => (isMark(form) ? [] : [index]));
  const byCount = [[...items.keys()], lettered].find(({ length }) => length === values.length);
  const byColumn = alignByColumn(upper, lower);
  // A gap and a gloss of two words would cancel out in the count.
  const places = isPadded(lower)
    ? (byColumn ?? byCount)
    : (byCount ?? (new Set(byColumn).size === values.length ? byColumn : undefined));
  places?.forEach((place, index) => {
    items[place][field] =
      place === places[index - 1] ? `${items[place][field]} ${values[index]}` : values[index];
  });
  return places !== undefined;
}

/** One text line with the lines under it. Those that line up are removed from `lines`. */
function readBundle(text: string, lines: Map<string | undefined, string>, markers: Markers) {
  const words = itemsOf(text).map((form): GlossedWord => ({ form, morphemes: [] }));
  const morphemeLine = lines.get(markers.morphemes) ?? '';
  const morphemes = itemsOf(morphemeLine).map((form): Glossed => ({ form }));
  const owners = morphemes.length > 0 ? wordOfEachMorpheme(text, morphemeLine) : [];
  if (!owners) return words;
  lines.delete(markers.morphemes);
  for (const field of ['gloss', 'category'] as const) {
    const line = lines.get(markers[field]) ?? '';
    const isPlaced =
      (morphemes.length > 0 && annotate(morphemes, morphemeLine, line, field)) ||
      annotate(words, text, line, field);
    if (isPlaced) lines.delete(markers[field]);
  }
  // A boundary sign that stands alone belongs to the morpheme after it.
  let sign = '';
  morphemes.forEach((morpheme, index) => {
    if (/^[-=~]$/.test(morpheme.form)) return void (sign = morpheme.form);
    const isAffix = joinsPrevious(morpheme.form) || joinsNext(morpheme.form);
    words[owners[index]].morphemes.push({ ...morpheme, form: sign + morpheme.form, isAffix });
    sign = '';
  });
  return words;
}

/** ELAN writes times as seconds or as hours:minutes:seconds. */
function milliseconds(time: string): string {
  const seconds = time.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
  return Number.isFinite(seconds) && time.trim() ? String(Math.round(seconds * 1000)) : time;
}

function readRecord(record: Field[], markers: Markers): Utterance {
  const bundles: { text: string; lines: Map<string | undefined, string> }[] = [];
  const fields: Utterance['fields'] = [];
  const translations: string[] = [];
  for (const { marker, value } of record) {
    const lines = bundles.at(-1)?.lines;
    const isInterlinear = [markers.morphemes, markers.gloss, markers.category].includes(marker);
    if (marker === markers.text) bundles.push({ text: value, lines: new Map() });
    else if (isInterlinear && lines && !lines.has(marker)) lines.set(marker, value);
    else if (marker === markers.translation) translations.push(value);
    else if (marker === markers.sentence) fields.push(['sent_id', value]);
    else if (/^(ELANParticipant|sp|speaker)$/i.test(marker)) fields.push(['speaker', value]);
    else if (/^ELANBegin$/i.test(marker)) fields.push(['start_ms', milliseconds(value)]);
    else if (/^ELANEnd$/i.test(marker)) fields.push(['end_ms', milliseconds(value)]);
    else if (!marker.startsWith('_')) fields.push([marker, value]);
  }
  fields.push(['translation', itemsOf(translations.join(' ')).join(' ')]);
  const words = bundles.flatMap(({ text, lines }) => {
    const read = readBundle(text, lines, markers);
    for (const [marker, value] of lines) fields.push([`unaligned_${marker}`, value]);
    return read;
  });
  return { fields, words: partPunctuation(words), line: record[0]?.line ?? 1 };
}

/** A record starts at the sentence marker or, without one, at each text line. */
async function* records(text: TextChunks, opener?: string): AsyncGenerator<Field[]> {
  let record: Field[] = [];
  let characters = 0;
  for await (const [content, line] of numberedLines(text)) {
    if (content.trim() === '') continue;
    const [prefix, marker] = MARKER.exec(content) ?? [];
    if (marker !== undefined && marker === opener) {
      yield record;
      [record, characters] = [[], 0];
    }
    if (prefix)
      record.push({ marker: marker as string, value: content.slice(prefix.length), line });
    else if (record.length > 0)
      record[record.length - 1].value = `${record[record.length - 1].value.trimEnd()} ${content}`;
    else
      throw new LineError(
        line,
        'it stands before any marker. A Toolbox field starts with one, such as \\tx.',
      );
    if ((characters += content.length) > MAX_SENTENCE_CHARACTERS) {
      const limit = counted(MAX_SENTENCE_CHARACTERS, 'character');
      throw new LineError(
        line,
        `a record may have at most ${limit}. Check the marker that starts a sentence.`,
      );
    }
  }
  yield record;
}

/** Reads interlinear text in the standard format of Toolbox and Shoebox. */
export async function* readToolbox(whole: TextChunks, choices: Choices): AsyncGenerator<Sentence> {
  const { opening, text } = await peek(whole);
  const names = [...new Set(opening.flatMap((line) => MARKER.exec(line)?.[1] ?? []))].filter(
    (name) => !name.startsWith('_'),
  );
  const nodes = chooseNodes(choices);
  const markers = Object.fromEntries(
    ROLES.map((role) => [role, offerTier(choices, role, names)]),
  ) as Markers;
  choices.require('tier.text', 'No usual marker shows which lines hold the text.');
  // What a record without text holds, such as a title, stays with the next sentence.
  let carried: Utterance['fields'] = [];
  for await (const record of records(text, markers.sentence ?? markers.text)) {
    const utterance = readRecord(record, markers);
    if (utterance.words.length === 0) {
      const fields = utterance.fields.map(([key, value]): [string, string | undefined] => [
        key === 'id' ? 'title' : `earlier_${key}`,
        value,
      ]);
      carried = carried.concat(fields).slice(-MAX_SENTENCE_LINES / 2);
      continue;
    }
    yield toSentence({ ...utterance, fields: carried.concat(utterance.fields) }, nodes);
    carried = [];
  }
}
