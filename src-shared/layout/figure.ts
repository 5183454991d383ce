// What a picture of dependency trees says, before any geometry.
import { isError, verdictsOf, type Verdict } from '../scoring/verdicts.ts';
import {
  confidenceAt,
  UNLABELLED,
  withOverrides,
  type LayerTree,
} from '../treebank/dependency-tree.ts';
import { BLANK, ROOT, type Sentence } from '../treebank/sentence.ts';
import type { Tone } from './scene.ts';

export const STYLES = { arcs: 'Arcs', tree: 'Tree' };
export const ARRANGEMENTS = { overlaid: 'Overlaid', stacked: 'Stacked', beside: 'Side by side' };

export interface Look {
  style: keyof typeof STYLES;
  arrangement: keyof typeof ARRANGEMENTS;
  /** Whether bars show the distances of a bracket tree. See `showsDistances`. */
  distances?: boolean;
}
export const USUAL_LOOK: Look = { style: 'arcs', arrangement: 'overlaid' };

export interface FigureArc {
  /** A position or ROOT. */
  head: number;
  word: number;
  /** Empty where it would say nothing. */
  label: string;
  tone: Tone;
  confidence: number | null;
}

export interface Figure {
  sentence: Sentence;
  /** One layer, or a layer and its reference. */
  layers: { name: string; arcs: FigureArc[] }[];
}

export interface FigureLayer {
  name: string;
  tree?: LayerTree;
  /** Its words have changed since, so it is drawn but not judged. */
  isStale?: boolean;
}

const isLabel = (label = BLANK) => label !== BLANK && label !== UNLABELLED;

function arcsOf(tree: LayerTree | undefined, mask: boolean[], toneOf: (index: number) => Tone) {
  return mask.flatMap((isMark, index): FigureArc[] => {
    const head = tree?.heads[index] ?? -1;
    if (head < ROOT || head > mask.length || head === index + 1) return [];
    const label = tree?.labels?.[index] ?? BLANK;
    const isConfirmed = tree?.confirmed?.[index] ?? false;
    const judged = toneOf(index);
    const tone =
      judged !== 'plain' ? judged : isConfirmed ? 'confirmed' : isMark ? 'quiet' : 'plain';
    const confidence = confidenceAt(tree, index);
    return [{ head, word: index + 1, label: isLabel(label) ? label : '', tone, confidence }];
  });
}

type Judged = Omit<FigureLayer, 'name'>;

/** Undefined unless both trees are there, sound and current. */
export function judge(mask: boolean[], layer?: Judged, reference?: Judged): Verdict[] | undefined {
  if (!layer?.tree || !reference?.tree || layer.isStale || reference.isStale) return undefined;
  return verdictsOf(layer.tree.heads, reference.tree.heads, mask);
}

/** The words in `mask` are not judged. */
export function figureOf(
  sentence: Sentence,
  mask: boolean[],
  layer: FigureLayer,
  reference?: FigureLayer,
): Figure {
  const verdicts = judge(mask, layer, reference);
  const arcs = arcsOf(layer.tree, mask, (index) => {
    const verdict = verdicts?.[index];
    return verdict === 'wrong' || verdict === 'reversed' ? verdict : 'plain';
  });
  const figure = {
    sentence: withOverrides(sentence, layer.tree),
    layers: [{ name: layer.name, arcs }],
  };
  if (!reference) return figure;

  const backwards = judge(mask, reference, layer);
  const wanted = arcsOf(reference.tree, mask, (index) => {
    if (!verdicts || !isError(verdicts[index])) return 'plain';
    return backwards?.[index] === 'reversed' ? 'reversed' : 'missing';
  });
  for (const arc of arcs) {
    const label = reference.tree?.labels?.[arc.word - 1];
    const differs = arc.label !== '' && isLabel(label) && label !== arc.label;
    if (differs && verdicts?.[arc.word - 1] === 'correct') arc.label = `≠ ${arc.label}`;
  }
  figure.layers.push({ name: reference.name, arcs: wanted });
  return figure;
}

const SIGNS: Partial<Record<Tone, string>> = { wrong: '×', reversed: '⇄', confirmed: '✓' };

/** All that is written on an arc: its verdict, its label and the model's confidence. */
export function captionOf({ head, label, tone, confidence }: FigureArc): string {
  const percent = confidence === null ? '' : `${Math.round(100 * confidence)}%`;
  return [SIGNS[tone], label || (head === ROOT && 'root'), percent].filter(Boolean).join(' ');
}

export function lineWidthOf({ tone, confidence }: FigureArc): number {
  if (tone === 'confirmed') return 2;
  return confidence === null ? (tone === 'quiet' ? 1 : 1.3) : 0.8 + 1.1 * confidence;
}
