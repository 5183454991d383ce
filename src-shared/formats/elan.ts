import type { Sentence } from '../treebank/sentence.ts';
import type { Choices } from './choices.ts';
import { byStart, lastStartedBy, readTiers, type Annotation, type Tier } from './elan-document.ts';
import {
  chooseNodes,
  offerTier,
  partPunctuation,
  TIERS,
  toSentence,
  unglossedWords,
  type Glossed,
  type GlossedWord,
  type TierRole,
  type Utterance,
} from './interlinear.ts';
import type { TextChunks } from './lines.ts';

const ROLES = ['words', 'morphemes', 'gloss', 'category', 'translation'] as const;
type Chosen = Record<Exclude<TierRole, 'sentence'>, Tier[]>;

/** A tier's name without its speaker, as in `tx@Ana` or `Ana_phrase-txt-en`. */
function sharedName({ id, speaker }: Tier): string {
  const name = id.replace(/(?<=.)@.*/, '').replace(/^.*_(?=(phrase|word|morph)-)/, '');
  const parts = name.split(/[ _-]/);
  const rest = parts.filter((part) => part !== speaker);
  return rest.length > 0 && rest.length < parts.length ? rest.join('-') : name;
}

/** What can be chosen: the like-named tiers of all speakers together, or all tiers of one type. */
function tierGroups(tiers: Tier[]): Map<string, Tier[]> {
  const groups = Map.groupBy(tiers, sharedName);
  for (const [type, alike] of Map.groupBy(tiers, (tier) => tier.type)) {
    if (new Set(alike.map(sharedName)).size > 1) groups.set(`type:${type}`, alike);
  }
  return groups;
}

/** Without a usual name, the top tiers are the text if they are one kind, with one for each speaker. */
function evidentText(groups: Map<string, Tier[]>, tiers: Tier[]): string | undefined {
  const isSomethingElse = (tier: Tier) =>
    (['sentence', 'translation'] as const).some((role) => TIERS[role][1].test(sharedName(tier)));
  const tops = tiers.filter((tier) => !tier.parentId && !isSomethingElse(tier));
  if (tops.length === 0 || new Set(tops.map(({ speaker }) => speaker)).size < tops.length)
    return undefined;
  return [...groups].find(
    ([, group]) => group.length === tops.length && tops.every((top) => group.includes(top)),
  )?.[0];
}

function below(annotation: Annotation, tiers: Tier[]): Annotation[] {
  if (tiers.includes(annotation.tier)) return [annotation];
  return annotation.children.flatMap((child) => below(child, tiers));
}

const siblingsOf = ({ parent, tier }: Annotation) =>
  parent?.children.filter((each) => each.tier === tier) ?? [];

/** An annotation and the parents that it has to itself, as a text has its reference number. */
function withOwnParents(annotation: Annotation): Annotation[] {
  const { parent } = annotation;
  return parent && siblingsOf(annotation).length === 1
    ? [annotation, ...withOwnParents(parent)]
    : [annotation];
}

function timed(annotation: Annotation): Annotation {
  return annotation.start === undefined && annotation.parent
    ? timed(annotation.parent)
    : annotation;
}

/** The annotations of these tiers that go with a text: under it or, on a top tier, at its time. */
function belongingTo(text: Annotation, tiers: Tier[]): Annotation[] {
  const { start = 0, end = 0 } = timed(text);
  const simultaneous = tiers
    .filter(({ parentId, speaker }) => !parentId && (!speaker || speaker === text.tier.speaker))
    .flatMap(({ annotations }) =>
      annotations.slice(
        Math.max(0, lastStartedBy(annotations, start)),
        lastStartedBy(annotations, end) + 1,
      ),
    )
    .filter((each) => {
      const middle = ((each.start ?? 0) + (each.end ?? 0)) / 2;
      return middle >= start && middle < end;
    });
  const dependent = withOwnParents(text).map((each) => below(each, tiers));
  return dependent.find(({ length }) => length > 0) ?? simultaneous;
}

const valuesOf = (annotations: Annotation[], separator: string) =>
  annotations
    .map(({ value }) => value)
    .filter(Boolean)
    .join(separator) || undefined;

const allBelow = ({ children }: Annotation, stop: Tier[]): Annotation[] =>
  children
    .filter(({ tier }) => !stop.includes(tier))
    .flatMap((child) => [child, ...allBelow(child, stop)]);

function byTier(annotations: Annotation[]): [string, string | undefined][] {
  const groups = Map.groupBy(new Set(annotations), ({ tier }) => sharedName(tier));
  return [...groups].map(([name, alike]) => [name, valuesOf(alike, ' ')]);
}

function glossed(annotation: Annotation, { morphemes, gloss, category }: Chosen): Glossed {
  // A word's own gloss is not the glosses of its morphemes.
  const own = allBelow(annotation, morphemes);
  const value = (tiers: Tier[]) =>
    valuesOf(
      own.filter(({ tier }) => tiers.includes(tier)),
      '.',
    );
  const others = byTier(
    own.filter(({ tier }) => !gloss.includes(tier) && !category.includes(tier)),
  );
  return { form: annotation.value, gloss: value(gloss), category: value(category), others };
}

/** Without a tier of words, a line of glosses or categories goes to the words if it has one for each. */
function wordsOfLine(text: Annotation, chosen: Chosen, used: Tier[]): GlossedWord[] {
  const words = unglossedWords(text.value);
  const lettered = words.filter(({ isPunctuation }) => !isPunctuation);
  for (const field of ['gloss', 'category'] as const) {
    const values = valuesOf(belongingTo(text, chosen[field]), ' ')?.split(/\s+/);
    if (values?.length !== lettered.length) continue;
    lettered.forEach((word, index) => (word[field] = values[index]));
    used.push(...chosen[field]);
  }
  return words;
}

function readUtterance(text: Annotation, chosen: Chosen): Utterance {
  const filled = (annotations: Annotation[]) => annotations.filter(({ value }) => value !== '');
  const analysed = filled(belongingTo(text, chosen.words)).map((word) => ({
    ...glossed(word, chosen),
    morphemes: filled(below(word, chosen.morphemes)).map((morpheme) => glossed(morpheme, chosen)),
  }));
  const used = [...chosen.text, ...chosen.translation];
  const words = analysed.length > 0 ? partPunctuation(analysed) : wordsOfLine(text, chosen, used);
  // Whatever has no place in the words is kept as a comment.
  const others = withOwnParents(text)
    .flatMap((each) => [each, ...allBelow(each, analysed.length > 0 ? chosen.words : [])])
    .filter(({ tier }) => !used.includes(tier));
  const { start, end } = timed(text);
  return {
    fields: [
      ...byTier(others).map(([name, value]): [string, string | undefined] => [
        TIERS.sentence[1].test(name) ? 'sent_id' : name,
        value,
      ]),
      [
        TIERS.sentence[1].test(sharedName(text.tier)) ? 'sent_id' : 'transcription',
        analysed.length > 0 ? text.value : undefined,
      ],
      ['translation', valuesOf(belongingTo(text, chosen.translation), ' ')],
      ['speaker', text.tier.speaker || /@(.+)/.exec(text.tier.id)?.[1]],
      ['start_ms', start?.toString()],
      ['end_ms', end?.toString()],
    ],
    words,
    line: text.line,
  };
}

/** Reads an ELAN file: the utterances of all speakers, in the order of the recording. */
export async function* readElan(text: TextChunks, choices: Choices): AsyncGenerator<Sentence> {
  const tiers = await readTiers(text);
  if (tiers.length === 0) return;
  const groups = tierGroups(tiers);
  const names = [...groups.keys()];
  const nodes = chooseNodes(choices);
  // In files that came from Toolbox, `tx` divides each reference into words.
  const divided = names.find(
    (name) =>
      TIERS.text[1].test(name) &&
      groups
        .get(name)
        ?.every(({ annotations }) => annotations.every(({ value }) => !value.includes(' '))) &&
      groups
        .get(name)
        ?.some(({ annotations }) => annotations.some((each) => siblingsOf(each).length > 1)),
  );
  const above = groups.get(divided ?? '')?.[0].annotations[0].parent?.tier;
  const textNames = names.filter((name) => name !== divided);
  const textName = offerTier(
    choices,
    'text',
    textNames,
    above ? sharedName(above) : evidentText(groups, tiers),
  );
  const chosen = Object.fromEntries([
    ['text', groups.get(textName ?? '') ?? []],
    ...ROLES.map((role) => [
      role,
      groups.get(offerTier(choices, role, names, role === 'words' ? divided : undefined) ?? '') ??
        [],
    ]),
  ]) as Chosen;
  choices.require('tier.text', 'No usual name shows which tier holds the utterances.');
  const texts = chosen.text.flatMap(({ annotations }) => annotations);
  for (const each of texts.sort((a, b) => byStart(timed(a), timed(b)))) {
    const utterance = readUtterance(each, chosen);
    if (utterance.words.length > 0) yield toSentence(utterance, nodes);
  }
}
