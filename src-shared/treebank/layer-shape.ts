import type { BracketProtocol } from '../scoring/parseval.ts';
import { hasWrapper, spansOf, UNLABELLED_PHRASE } from './bracket-tree.ts';
import type { LayerTree, Structure } from './dependency-tree.ts';

export interface Shape {
  structure: Structure;
  hasPhraseLabels: boolean;
}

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
        .some(({ label }) => label !== '' && label !== UNLABELLED_PHRASE);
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
