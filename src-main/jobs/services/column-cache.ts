import type { TreeView } from '../../../src-shared/contract/comparison.ts';
import type { TreeLayer } from '../../../src-shared/contract/trees.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { LayerBrackets } from '../../../src-shared/scoring/bracket-comparison.ts';
import { Comparison } from '../../../src-shared/scoring/comparison.ts';
import {
  overriddenColumns,
  textColumns,
  TREE_COLUMNS,
  treeColumns,
  type Column,
  type ColumnName,
  type Columns,
  type PlacedTree,
} from '../../../src-shared/treebank/columns.ts';
import { bracketProtocolOf } from '../../../src-shared/treebank/layer-shape.ts';
import {
  getCachedColumn,
  getCorpusRevision,
  putCachedColumn,
  type ColumnOwner,
} from '../../store/cached-columns.ts';
import { getCorpus, getTagMapping } from '../../store/corpora.ts';
import { layerOf } from '../../store/corrections.ts';
import { ownTrees } from '../../store/layers.ts';
import { getSentence } from '../../store/sentence-lookup.ts';
import { sentencePages } from '../../store/sentences.ts';
import type { Workspace } from '../../store/workspace.ts';

/** Enough for a text, a few layers, and their comparisons and searches. */
const MOST_KEPT = 24;

type ColumnSet = Partial<Record<ColumnName, Column>>;

const isTreeColumn = (name: ColumnName) => TREE_COLUMNS.some((known) => known === name);

/**
 * The columns of corpora and layers, and what is computed from them. All is checked against the
 * revisions in the workspace on every use, so a change by any process is noticed.
 */
export class ColumnCache {
  readonly #workspace: Workspace;
  /** The least recently used comes first. */
  readonly #kept = new Map<string, { revision: string; value: unknown }>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** The value last made for `key`, if that was at this revision. */
  remember<Value>(key: unknown[], revision: string, make: () => Value): Value {
    const name = JSON.stringify(key);
    const old = this.#kept.get(name);
    const entry = old?.revision === revision ? old : { revision, value: make() };
    this.#kept.delete(name);
    this.#kept.set(name, entry);
    for (const oldest of [...this.#kept.keys()].slice(0, -MOST_KEPT)) this.#kept.delete(oldest);
    return entry.value as Value;
  }

  /** Changes whenever the text or one of these layers does. */
  revisionOf(corpusId: number, ...layerIds: (number | undefined)[]): string {
    const layers = layerIds.map((id) => {
      const layer = layerOf(this.#workspace, corpusId, id);
      const base = layerOf(this.#workspace, corpusId, layer?.baseLayerId ?? undefined);
      return `${id}@${layer?.revision}${base ? `+${base.revision}` : ''}`;
    });
    return [getCorpusRevision(this.#workspace, corpusId), ...layers].join(' ');
  }

  /** Without a layer, no word has a head. */
  columns(corpusId: number, layerId?: number): Columns {
    const text = this.#text(corpusId);
    const layer = layerOf(this.#workspace, corpusId, layerId);
    const revision = this.revisionOf(corpusId, layerId);
    return this.remember(['layer', corpusId, layerId], revision, (): Columns => {
      if (layer && layer.kind !== 'corrections') {
        const owner = { corpusId, layerId: layer.id, revision };
        const trees = this.#stored(owner, () => treeColumns(text('start').ids, this.#trees(layer)));
        return (name) => (isTreeColumn(name) ? trees : text)(name);
      }
      const own: ColumnSet = layer
        ? this.#corrections(layer, text)
        : treeColumns(text('start').ids, []);
      return (name) => own[name] ?? text(name);
    });
  }

  /** Undefined unless the view has two layers. */
  comparison(view: TreeView): Comparison | undefined {
    const { corpusId, layerId, referenceId, split, punctuation, maxLength } = view;
    if (layerId === undefined || referenceId === undefined) return undefined;
    const protocol = { split, punctuation, maxLength };
    const revision = this.revisionOf(corpusId, layerId, referenceId);
    const make = () =>
      new Comparison(
        this.columns(corpusId, layerId),
        this.columns(corpusId, referenceId),
        protocol,
      );
    return this.remember(['comparison', layerId, referenceId, protocol], revision, make);
  }

  /** Undefined unless the view has two layers, and one of them holds brackets. */
  brackets(view: TreeView): LayerBrackets | undefined {
    const { corpusId, layerId, referenceId, split, maxLength } = view;
    const layers = [layerId, referenceId].map((id) => layerOf(this.#workspace, corpusId, id));
    const protocol = bracketProtocolOf(view, ...layers);
    if (!protocol || !layers.every(Boolean)) return undefined;
    const options = { split, maxLength, protocol };
    const revision = this.revisionOf(corpusId, layerId, referenceId);
    const make = () =>
      new LayerBrackets(
        this.columns(corpusId, layerId),
        this.columns(corpusId, referenceId),
        options,
      );
    return this.remember(['brackets', layerId, referenceId, options], revision, make);
  }

  #text(corpusId: number): Columns {
    const workspace = this.#workspace;
    const corpus = getCorpus(workspace, corpusId);
    const revision = this.revisionOf(corpusId);
    function* sentences() {
      for (const page of sentencePages(workspace, { corpusId })) yield* page;
    }
    const build = () => textColumns(corpus, sentences(), getTagMapping(workspace, corpusId));
    return this.remember(['text', corpusId], revision, () =>
      this.#stored({ corpusId, layerId: 0, revision }, build),
    );
  }

  /** Each column is read from the workspace when first needed. If it is not there, all are built. */
  #stored(owner: ColumnOwner, build: () => ColumnSet): Columns {
    const loaded: ColumnSet = {};
    return (name) => {
      loaded[name] ??= getCachedColumn(this.#workspace, owner, name);
      if (!loaded[name]) this.#save(owner, Object.assign(loaded, build()));
      return loaded[name] as Column;
    };
  }

  #save(owner: ColumnOwner, columns: ColumnSet): void {
    try {
      for (const [name, column] of Object.entries(columns))
        putCachedColumn(this.#workspace, owner, name, column);
    } catch (error) {
      // On a full or read-only disk, searching still works.
      if (!(error instanceof UserError)) throw error;
    }
  }

  *#trees(layer: TreeLayer): Generator<PlacedTree> {
    for (const { position, tree, problem, isStale } of ownTrees(this.#workspace, layer)) {
      yield { position, tree, state: isStale ? 'stale' : problem ? 'broken' : 'sound' };
    }
  }

  /** They change with every edit and are few, so they are laid over their base afresh. */
  #corrections(layer: TreeLayer, text: Columns): ColumnSet {
    const { corpusId, baseLayerId } = layer;
    const trees = [...this.#trees(layer)];
    const retagged = trees
      .filter(({ tree }) => tree.overrides?.some((fields) => Object.keys(fields).length > 0))
      .map(({ position, tree }) => ({
        ...getSentence(this.#workspace, corpusId, 'position', position),
        tree,
      }));
    return {
      ...treeColumns(text('start').ids, trees, this.columns(corpusId, baseLayerId ?? undefined)),
      ...overriddenColumns(text, retagged, getTagMapping(this.#workspace, corpusId)),
    };
  }
}
