import { untrack } from 'svelte';
import type { TreeView } from '../../../src-shared/contract/comparison.ts';
import type { CorpusInfo } from '../../../src-shared/contract/corpora.ts';
import type { EditPlace, EditTarget } from '../../../src-shared/contract/corrections.ts';
import {
  listing as listingSchema,
  type Listing,
  type RankedKind,
  type SentenceOrder,
} from '../../../src-shared/contract/listing.ts';
import type { TreeOverview, ViewedSentence } from '../../../src-shared/contract/trees.ts';
import type { Look } from '../../../src-shared/layout/figure.ts';
import { bracketProtocolOf } from '../../../src-shared/treebank/layer-shape.ts';
import { SPLITS } from '../../../src-shared/treebank/splits.ts';
import { call } from '../../client/api.ts';
import { Loaded } from '../../client/loaded.svelte.ts';
import { route } from '../../client/route.svelte.ts';
import { workspace } from '../../client/workspace.svelte.ts';

export const TABS = {
  sentences: 'Sentences',
  analysis: 'Error analysis',
  learned: 'What it learned',
};

/** How trees are drawn, for as long as the window is open. */
export const look = $state<Look & { confidences: boolean }>({
  style: 'arcs',
  arrangement: 'overlaid',
  confidences: true,
});

/** Each corpus's list as the user left it, and the words for its facet. */
const listings = $state<Record<number, { listing: Listing; facetTitle?: string }>>({});

/** The state that the parts of the Trees view share, for one corpus. Make it as a component starts. */
export class TreeSession {
  readonly #source: { corpus: CorpusInfo; overview: Loaded<TreeOverview> };
  readonly order: Loaded<SentenceOrder>;
  readonly #sentence: Loaded<ViewedSentence[]>;
  #edits: Promise<unknown> = Promise.resolve();
  /** Rises when the list should be made afresh. An edit leaves it alone, so rows keep their place. */
  #relistings = $state(0);

  get corpus(): CorpusInfo {
    return this.#source.corpus;
  }

  get overview(): TreeOverview {
    return this.#source.overview.value as TreeOverview;
  }

  /** Of an experiment's layers, only those that are shown or have been corrected. */
  readonly layers = $derived.by(() => {
    const { layers } = this.overview;
    const wanted = new Set([
      route.number('layer'),
      route.number('reference'),
      ...layers.map(({ baseLayerId }) => baseLayerId),
    ]);
    return layers.filter(({ id, isOfExperiment }) => !isOfExperiment || wanted.has(id));
  });
  readonly gold = $derived(this.layers.find(({ kind }) => kind === 'gold'));
  readonly layer = $derived(
    this.layers.find(({ id }) => id === route.number('layer')) ?? this.layers.at(-1),
  );
  /** The shown layer or, for corrections, the layer that they correct. */
  readonly base = $derived(
    this.layers.find(({ id }) => id === this.layer?.baseLayerId) ?? this.layer,
  );
  readonly corrections = $derived(
    this.layers.find(
      ({ id, kind, baseLayerId }) =>
        kind === 'corrections' && (baseLayerId ?? id) === this.base?.id,
    ),
  );
  readonly reference = $derived.by(() => {
    const usual = this.base === this.gold ? undefined : this.gold?.id;
    const wanted = route.text('reference') === undefined ? usual : route.number('reference');
    return this.layers.find(({ id }) => id === wanted && id !== this.layer?.id);
  });
  readonly #experimentRunIds = $derived(
    this.layers.flatMap(({ runId, isOfExperiment }) => (isOfExperiment && runId) || []).join(),
  );
  readonly #experimentRuns = new Loaded(() => {
    const ids = this.#experimentRunIds.split(',').filter(Boolean);
    return Promise.all(ids.map((id) => call('experiments.run', { runId: Number(id) })));
  });
  readonly #runs = $derived([...workspace.runs, ...(this.#experimentRuns.value ?? [])]);
  readonly #models = new Loaded(() => call('models.list', {}));
  /** The run that made the shown layer. */
  readonly run = $derived(this.#runs.find(({ id }) => id === this.base?.runId));
  /** The run whose model suggests heads and reparses. */
  readonly adviser = $derived.by(() => {
    const ids = [this.base, this.reference, ...this.layers.toReversed()].map(
      (layer) => layer?.structure === 'dependency' && layer.runId,
    );
    return this.#runs.find(({ id }) => id === ids.find(Boolean));
  });

  /** Whether the layer has confidences, from which to tell what is worth correcting. */
  readonly suggests = $derived(
    this.#models.value?.find(({ name }) => name === this.run?.model)?.learnsCorrections,
  );

  protocol = $state.raw<Pick<TreeView, 'punctuation' | 'maxLength' | 'protocol'>>({});
  /** Set where one of the two layers holds brackets. Both are then shown as brackets. */
  readonly bracketProtocol = $derived(bracketProtocolOf(this.protocol, this.layer, this.reference));
  /** As text, so that what depends on the view is not disturbed by an equal one. */
  readonly #viewText = $derived.by(() =>
    JSON.stringify({
      corpusId: this.corpus.id,
      split: SPLITS.find((split) => split === route.text('split') && this.corpus.splits[split]),
      layerId: this.layer?.id,
      referenceId: this.reference?.id,
      ...this.protocol,
      ...(this.bracketProtocol && { punctuation: undefined }),
    } satisfies TreeView),
  );
  readonly view: TreeView = $derived(JSON.parse(this.#viewText));
  /** Changes with the text, or with any layer's trees. Read it to reload what follows from them. */
  readonly revision = $derived.by(() =>
    [this.overview.revision, ...this.layers.map(({ revision }) => revision)].join(),
  );

  readonly #learning = new Loaded(() => {
    const { layerId } = this.view;
    void workspace.revision;
    return layerId ? call('learning.status', { layerId }) : undefined;
  });
  readonly learning = $derived(this.#learning.value);

  /** What a model learned is told in terms of arcs. */
  readonly tabs: Partial<typeof TABS> = $derived(
    this.bracketProtocol ? { sentences: TABS.sentences, analysis: TABS.analysis } : TABS,
  );
  readonly tab = $derived(
    (Object.keys(this.tabs).find((tab) => tab === route.text('tab')) ??
      'sentences') as keyof typeof TABS,
  );
  readonly listing: Listing = $derived.by(
    () => $state.snapshot(listings[this.corpus.id]?.listing) ?? {},
  );
  readonly facetTitle = $derived.by(() => listings[this.corpus.id]?.facetTitle);
  readonly positions = $derived.by(() => this.order.value?.positions ?? []);
  readonly position = $derived.by(() =>
    Math.max(0, Math.min(Math.floor(route.number('sentence') ?? 1), this.corpus.sentences) - 1),
  );
  /** In the list; -1 if the open sentence is not listed. */
  readonly index = $derived(this.positions.indexOf(this.position));
  /** It lags behind `position` for as long as loading takes. */
  readonly viewed = $derived.by(() => this.#sentence.value?.at(0));

  constructor(source: { corpus: CorpusInfo; overview: Loaded<TreeOverview> }) {
    this.#source = source;
    const linked = listingSchema.safeParse({
      kind: route.text('show'),
      sort: route.text('sort'),
    }).data;
    if (linked?.kind || linked?.sort) listings[this.corpus.id] = { listing: linked };
    // A layer that arrives later must not take the place of the one on screen.
    route.update({
      corpus: this.corpus.id,
      layer: this.layer?.id,
      show: undefined,
      sort: undefined,
    });

    this.#sentence = new Loaded(() => {
      void workspace.revision;
      return call('trees.sentences', { view: this.view, positions: [this.position] });
    });
    const orderKey = $derived(
      JSON.stringify([
        { ...this.view, layerId: this.base?.id },
        this.listing,
        this.overview.revision,
        this.corpus.sentences,
        this.#relistings,
      ]),
    );
    this.order = new Loaded(() => (void orderKey, untrack(() => this.#list())));
  }

  async #list(): Promise<SentenceOrder> {
    const { view, listing } = this;
    if (!view.split && Object.values(listing).every((value) => value === undefined)) {
      return { positions: [...Array(this.corpus.sentences).keys()] };
    }
    const isComparable = view.referenceId !== undefined && !this.bracketProtocol;
    const order = await call('listing.order', {
      view,
      listing: isComparable ? listing : { ...listing, facet: undefined },
    });
    const isNew = route.text('sentence') === undefined || !order.positions.includes(this.position);
    const isCurrent = JSON.stringify(listing) === JSON.stringify(this.listing);
    if (isCurrent && isNew && order.positions.length > 0) this.open(order.positions[0]);
    return order;
  }

  open(position: number): void {
    if (route.view === 'trees') route.update({ sentence: position + 1 });
  }

  step(by: number): void {
    const next =
      this.positions[
        this.index < 0 ? 0 : Math.max(0, Math.min(this.index + by, this.positions.length - 1))
      ];
    if (next !== undefined) this.open(next);
  }

  chooseLayers(layerId?: number, referenceId?: number): void {
    route.update({ layer: layerId, reference: referenceId ?? 'none' });
    this.relist();
  }

  relist(): void {
    this.#relistings++;
  }

  /** Changes some conditions of the list. */
  narrow(change: Listing): void {
    listings[this.corpus.id] = {
      listing: { ...this.listing, ...change },
      facetTitle: this.facetTitle,
    };
    if ('sort' in change || 'ascending' in change) route.update({ sentence: undefined });
    this.relist();
  }

  /** Lists the sentences behind a number, and no others. Back returns to the number. */
  showOnly(listing: Listing, facetTitle?: string, layerId = this.layer?.id): void {
    listings[this.corpus.id] = { listing, facetTitle };
    const { corpusId, split, referenceId } = this.view;
    const reference = (layerId === referenceId ? this.layer?.id : referenceId) ?? 'none';
    route.go('trees', { corpus: corpusId, split, layer: layerId, reference });
  }

  /** Lists these sentences of the whole corpus, and opens the given one or else the first. */
  showKind(kind: RankedKind, position?: number): void {
    listings[this.corpus.id] = { listing: { kind } };
    const split = kind === 'informative' ? this.view.split : undefined;
    route.update({ split, sentence: position === undefined ? undefined : position + 1 });
    this.relist();
  }

  toggleKind(kind: RankedKind, position?: number): void {
    if (this.listing.kind === kind) this.clearListing();
    else this.showKind(kind, position);
  }

  clearListing(): void {
    listings[this.corpus.id] = { listing: {} };
    void call('listing.cancel', {});
  }

  /** Whether the sentence on screen is about to give way to another. */
  get isTurning(): boolean {
    return this.viewed !== undefined && this.viewed.position !== this.position;
  }

  /** Undefined while another sentence is loading, so that no edit hits the wrong one. */
  get target(): EditTarget | undefined {
    if (!this.viewed || this.isTurning) return undefined;
    return { corpusId: this.view.corpusId, layerId: this.view.layerId, sentenceId: this.viewed.id };
  }

  /** Edits reach the workspace one at a time, in the order in which they were made. */
  commit(send: () => Promise<EditPlace | null>): Promise<EditPlace | null> {
    const committed = this.#edits.then(async () => {
      const place = await send();
      const layer = place?.layerId ?? undefined;
      const isInSight = [undefined, this.view.layerId, this.view.referenceId].includes(layer);
      if (isInSight) this.#sentence.reload();
      this.#source.overview.value = await call('trees.overview', { corpusId: this.corpus.id });
      if (!isInSight && route.view === 'trees') route.update({ layer });
      return place;
    });
    this.#edits = committed.catch(() => {});
    return committed;
  }
}
