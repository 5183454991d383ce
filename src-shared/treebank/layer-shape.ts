import type { BracketProtocol } from '../scoring/parseval.ts';
import { hasWrapper, spansOf, UNLABELLED_PHRASE } from './bracket-tree.ts';
import type { LayerTree, Structure } from './dependency-tree.ts';

export interface Shape {
  structure: Structure;
  hasPhraseLabels: boolean;
}

/** An induced grammar's phrase categories, counted from 0, are X1, X2 and so on. */
export const inducedLabel = (category: number): string => `${UNLABELLED_PHRASE}${category + 1}`;

const NO_OWN_NAME = new RegExp(`^(${UNLABELLED_PHRASE}\\d*)?$`);

/**
 * An induced category's number means nothing to another layer, so it counts as no label. Telling
 * by the name keeps that so after an export and an import.
 */
export const isScorableLabel = (label: string): boolean => !NO_OWN_NAME.test(label);

/** Finds out what a layer holds as its trees arrive. The first tree decides the structure. */
export class LayerShape {
  #structure?: Structure;
  #hasPhraseLabels = false;

  admits({ brackets }: LayerTree): boolean {
    const structure = brackets ? 'bracket' : 'dependency';
    if ((this.#structure ??= structure) !== structure) return false;
    this.#hasPhraseLabels ||=
      brackets !== undefined &&
      spansOf(brackets)
        .slice(Number(hasWrapper(brackets)))
        .some(({ label }) => isScorableLabel(label));
    return true;
  }

  result(): Shape {
    return { structure: this.#structure ?? 'dependency', hasPhraseLabels: this.#hasPhraseLabels };
  }
}

/**
 * How these layers are compared as brackets; undefined if none holds any. Labels count only where
 * all have them.
 */
export function bracketProtocolOf(
  { protocol }: { protocol?: BracketProtocol },
  ...layers: (Shape | undefined)[]
): BracketProtocol | undefined {
  if (!layers.some((layer) => layer?.structure === 'bracket')) return undefined;
  const areLabelled = layers.every((layer) => layer?.hasPhraseLabels ?? true);
  return areLabelled ? (protocol ?? 'parseval') : 'induction';
}
