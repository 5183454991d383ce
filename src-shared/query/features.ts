import type { Columns } from '../treebank/columns.ts';
import { BLANK, miscValue } from '../treebank/sentence.ts';

/** One feature of every word. A value is undefined where the word lacks the feature. */
export interface Feature {
  ids: Int32Array;
  /** With composed accents. */
  values: (string | undefined)[];
}

const COLUMN_FEATURES = ['form', 'lemma', 'upos', 'xpos', 'tag', 'deprel'] as const;

/** An item of FEATS or, failing that, of MISC. Grew writes `Number[psor]` as `Number__psor`. */
function itemFeature(columns: Columns, name: string): Feature {
  const item = name.replace(/__(\w+)$/, '[$1]');
  const [feats, misc] = [columns('feats'), columns('misc')];
  const values = [...feats.strings, ...misc.strings].map((cell) =>
    cell.includes(item) ? miscValue(cell, item)?.normalize() : undefined,
  );
  const ids = feats.ids.slice();
  for (let at = 0; at < ids.length; at++) {
    if (values[ids[at]] === undefined) ids[at] = feats.strings.length + misc.ids[at];
  }
  return { ids, values };
}

export function featureOf(columns: Columns, name: string): Feature {
  const column = COLUMN_FEATURES.find((known) => known === name.toLowerCase());
  if (!column) return itemFeature(columns, name);
  const { ids, strings } = columns(column);
  const values = strings.map((text) =>
    text === BLANK && column !== 'form' ? undefined : text.normalize(),
  );
  return { ids, values };
}
