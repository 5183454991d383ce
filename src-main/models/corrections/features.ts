import { cueOf, type CuedToken } from '../cues/cue.ts';

/** Features are hashed into this many weights. */
export const FEATURE_SLOTS = 1 << 20;

export function mix(hash: number, value: number): number {
  const mixed = Math.imul(Math.imul(hash, 31) ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

function hashOf(text: string): number {
  let hash = 1;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

const EDGE = 0;
/** Keeps the cost of an arc constant, however long the sentence. */
const FARTHEST_LOOK = 12;

/** The features of a sentence's arcs. Arrays are by position, with ROOT at 0. */
export class ArcFeatures {
  readonly length: number;
  readonly #tags: number[];
  readonly #cues: number[];
  readonly #lemmas: number[];
  readonly #endings: number[];
  readonly #marks: number[];

  constructor(tokens: CuedToken[]) {
    const column = (read: (token: CuedToken) => string) => [
      EDGE,
      ...tokens.map(read).map(hashOf),
      EDGE,
    ];
    this.length = tokens.length;
    this.#tags = column(({ tag }) => tag);
    this.#cues = column(cueOf);
    this.#lemmas = column(({ lemma }) => lemma);
    this.#endings = column(({ form }) => form.slice(-2));
    this.#marks = column(({ marksAfter }) => marksAfter);
  }

  /** Calls `visit` with the slot of each feature of an arc. Each includes the arc's direction. */
  forEach(head: number, dependent: number, visit: (slot: number) => void): void {
    const [tags, cues] = [this.#tags, this.#cues];
    const [headTag, tag] = [tags[head], tags[dependent]];
    const steps = Math.abs(head - dependent);
    const distance =
      head === 0 && dependent === this.length ? 0 : steps < 4 ? steps : steps < 7 ? 4 : 5;
    const adjacent = Number(steps === 1);
    let template = Number(head > dependent);
    const feature = (first: number, second = 0, third = 0) =>
      visit(mix(mix(mix((template += 2), first), second), third) & (FEATURE_SLOTS - 1));

    // Words between the two that could take the place of either.
    let [likeHead, likeDependent] = [0, 0];
    const step = head < dependent ? 1 : -1;
    for (
      let k = head + step, seen = 0;
      k !== dependent && seen < FARTHEST_LOOK;
      k += step, seen++
    ) {
      if (tags[k] === headTag && likeHead < 2) likeHead++;
      if (tags[k] === tag && likeDependent < 2) likeDependent++;
    }

    feature(distance);
    feature(tag);
    feature(headTag);
    feature(tag, distance);
    feature(headTag, distance);
    feature(headTag, tag);
    feature(headTag, tag, distance);
    feature(headTag, tag, likeHead);
    feature(headTag, tag, likeDependent);
    feature(headTag, likeHead);
    feature(tag, likeDependent);
    feature(cues[dependent]);
    feature(cues[dependent], headTag);
    feature(cues[dependent], adjacent);
    feature(cues[dependent], headTag, adjacent);
    feature(cues[head]);
    feature(cues[head], tag);
    feature(cues[head], cues[dependent]);
    feature(this.#lemmas[dependent], headTag);
    feature(this.#lemmas[dependent], adjacent);
    feature(this.#lemmas[head], tag);
    feature(this.#endings[dependent], headTag);
    feature(this.#endings[head], tag);
    feature(this.#marks[dependent], tag);
    feature(this.#marks[dependent - 1], tag, headTag);
    feature(headTag, tag, tags[dependent - 1]);
    feature(headTag, tag, tags[dependent + 1]);
    feature(headTag, tag, tags[head - 1] ?? EDGE);
    feature(headTag, tag, tags[head + 1]);
  }
}
