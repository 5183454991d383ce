import { LineError } from '../errors.ts';
import { quoted } from '../wording.ts';
import type { TextChunks } from './lines.ts';
import { childrenNamed, xmlElements, type XmlElement } from './xml.ts';

export interface Tier {
  id: string;
  type: string;
  speaker?: string;
  parentId?: string;
  annotations: Annotation[];
}

export interface Annotation {
  id: string;
  value: string;
  tier: Tier;
  line: number;
  parent?: Annotation;
  /** In the order of the utterance, within each tier. */
  children: Annotation[];
  /** In milliseconds, where it is aligned with the recording. */
  start?: number;
  end?: number;
  attributes: XmlElement['attributes'];
}

/** The last annotation that starts by `time`. They must be sorted and timed. */
export function lastStartedBy(annotations: Annotation[], time: number): number {
  let [low, high] = [0, annotations.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((annotations[middle].start ?? 0) <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export const byStart = (a: Annotation, b: Annotation) => (a.start ?? 0) - (b.start ?? 0);

/** Each annotation after the one that it names as its predecessor, or that ends at its time slot. */
function inChains(annotations: Annotation[]): Annotation[] {
  const linkOf = ({ attributes }: Annotation) =>
    attributes.PREVIOUS_ANNOTATION ?? attributes.TIME_SLOT_REF1;
  const endOf = ({ id, attributes }: Annotation) => attributes.TIME_SLOT_REF2 ?? id;
  if (annotations.every((each) => linkOf(each) === undefined)) return annotations;
  const ends = new Set(annotations.map(endOf));
  const next = new Map(annotations.map((each) => [linkOf(each), each]));
  const ordered = new Set<Annotation>();
  for (const first of annotations.filter((each) => !ends.has(linkOf(each) ?? '')).sort(byStart)) {
    let each: Annotation | undefined = first;
    for (; each && !ordered.has(each); each = next.get(endOf(each))) ordered.add(each);
  }
  for (const each of annotations) ordered.add(each);
  return [...ordered];
}

function link(tier: Tier, above: Annotation[], byId: Map<string, Annotation>): void {
  const bySlot = new Map(above.map((each) => [each.attributes.TIME_SLOT_REF1, each]));
  const timed = above.filter(({ start }) => start !== undefined).sort(byStart);
  let previous: Annotation | undefined;
  for (const annotation of tier.annotations) {
    const { ANNOTATION_REF: reference, TIME_SLOT_REF1: slot } = annotation.attributes;
    const { start } = annotation;
    const parent = reference
      ? byId.get(reference)
      : (bySlot.get(slot) ??
        (start === undefined ? previous?.parent : timed[lastStartedBy(timed, start)]));
    if (!parent || parent.tier.id !== tier.parentId) {
      const problem = `${quoted(annotation.value)} belongs to nothing on the tier above it.`;
      throw new LineError(annotation.line, `${problem} Open the file in ELAN and save it again.`);
    }
    annotation.parent = parent;
    parent.children.push(annotation);
    previous = annotation;
  }
}

/** The tiers of an ELAN file that hold annotations, with every annotation linked to its parent. */
export async function readTiers(text: TextChunks): Promise<Tier[]> {
  const times = new Map<string | undefined, number>();
  const tiers = new Map<string, Tier>();
  const byId = new Map<string, Annotation>();
  const isWanted = ({ name }: XmlElement) => /^(TIME_SLOT|(ALIGNABLE|REF)_ANNOTATION)$/.test(name);
  for await (const element of xmlElements(text, isWanted)) {
    const { name, attributes, line } = element;
    if (name === 'TIME_SLOT') {
      if (/^\d+$/.test(attributes.TIME_VALUE ?? ''))
        times.set(attributes.TIME_SLOT_ID, Number(attributes.TIME_VALUE));
      continue;
    }
    const {
      TIER_ID: id = '',
      LINGUISTIC_TYPE_REF: type = '',
      PARTICIPANT: speaker,
      PARENT_REF: parentId,
    } = element.parent?.parent?.attributes ?? {};
    const tier = tiers.get(id) ?? { id, type, speaker, parentId, annotations: [] };
    const annotation: Annotation = {
      id: attributes.ANNOTATION_ID ?? '',
      value: childrenNamed(element, 'ANNOTATION_VALUE')[0]?.text.trim() ?? '',
      start: times.get(attributes.TIME_SLOT_REF1),
      end: times.get(attributes.TIME_SLOT_REF2),
      tier,
      line,
      attributes,
      children: [],
    };
    tiers.set(id, tier);
    tier.annotations.push(annotation);
    byId.set(annotation.id, annotation);
  }
  for (const tier of tiers.values()) {
    tier.annotations = inChains(tier.annotations);
    let above: Tier | undefined = tier;
    for (let steps = 0; above; above = tiers.get(above.parentId ?? '\0')) {
      if (steps++ > tiers.size)
        throw new LineError(
          tier.annotations[0].line,
          `the tier ${quoted(tier.id)} depends on itself.`,
        );
    }
  }
  for (const tier of tiers.values()) {
    if (tier.parentId) link(tier, tiers.get(tier.parentId)?.annotations ?? [], byId);
  }
  return [...tiers.values()];
}
