import { bracketFigureOf, type Mark } from '../../../../src-shared/layout/bracket-figure.ts';
import {
  canMove,
  editedBrackets,
  numberedNodes,
  type BracketEdit,
  type NumberedNode,
} from '../../../../src-shared/treebank/bracket-edits.ts';
import { UNLABELLED_PHRASE } from '../../../../src-shared/treebank/bracket-tree.ts';
import { call } from '../../../client/api.ts';
import { notices } from '../../../client/notices.svelte.ts';
import { SentenceEditor } from '../sentence/sentence-editor.ts';
import { look } from '../session.svelte.ts';

/** A node of either tree. `id` is its number in the scene. */
export interface ShownNode extends NumberedNode {
  id: number;
  isPhrase: boolean;
  isCompared: boolean;
  mark: Mark;
}

/** Correcting the open sentence's brackets. Make it as a component starts. */
export class BracketEditor extends SentenceEditor {
  readonly isEditable = $derived.by(() => this.session.layer?.structure === 'bracket');
  readonly figure = $derived.by(() => {
    const { viewed, layer, reference, bracketProtocol = 'induction' } = this.session;
    if (!viewed) return undefined;
    const compared = reference && { ...viewed.reference, name: reference.name };
    const shown = { ...viewed.shown, name: layer?.name ?? '' };
    return bracketFigureOf(viewed.sentence, viewed.mask, bracketProtocol, shown, compared);
  });
  /** The words, the shown tree's phrases, and the compared tree's. */
  readonly nodes = $derived.by((): ShownNode[] => {
    if (!this.figure) return [];
    const { sentence, trees } = this.figure;
    const words = sentence.words.length;
    const all = trees.flatMap(({ tree, marks }, side) => {
      const nodes = numberedNodes(tree ?? editedBrackets(sentence));
      return nodes.slice(side * words, words + marks.length).map((node) => ({
        node,
        isCompared: side > 0,
        mark: marks[node.number - words - 1] ?? 'plain',
      }));
    });
    return all.map(({ node, ...facts }, index) =>
      Object.assign(node, { ...facts, id: index + 1, isPhrase: index >= words }),
    );
  });

  /** From one node to another, by their ids. Each new sentence or compared layer clears it. */
  selection = $derived.by((): { from: number; to: number } | undefined => void [this.#opened]);
  /** Set while the user chooses the selected node's new parent: the one that Enter would take. */
  moving = $derived.by((): { parent?: number } | undefined => void this.selection);
  readonly #opened = $derived.by(() => `${this.session.position} ${this.session.reference?.id}`);

  readonly chosen = $derived.by(() => this.selection && this.nodes.at(this.selection.to - 1));
  readonly isRange = $derived(this.selection?.from !== this.selection?.to);
  /** The words under the selection. */
  readonly span = $derived.by(() => {
    const anchor = this.selection && this.nodes.at(this.selection.from - 1);
    if (!anchor || !this.chosen) return undefined;
    return {
      start: Math.min(anchor.start, this.chosen.start),
      end: Math.max(anchor.end, this.chosen.end),
    };
  });
  /** The phrases that the selected node can move into, from left to right. */
  readonly parents = $derived.by(() => {
    const { chosen } = this;
    if (!chosen || chosen.isCompared || this.isRange) return [];
    return this.nodes
      .filter((node) => !node.isCompared && canMove(chosen, node))
      .sort((first, second) => first.start + first.end - second.start - second.end);
  });

  select(id: number | undefined, extend = false): void {
    this.selection = id ? { from: (extend && this.selection?.from) || id, to: id } : undefined;
  }

  move(by: number, extend = false): void {
    const { chosen, parents, moving } = this;
    if (moving) {
      const at = parents.findIndex(({ id }) => id === moving.parent);
      this.moving = {
        parent: parents.at((at < 0 ? Math.min(by, 0) : at + by) % parents.length)?.id,
      };
      return;
    }
    const words = this.figure?.sentence.words.length ?? 0;
    const next = !chosen ? (by > 0 ? 1 : words) : by > 0 ? chosen.end + 1 : chosen.start;
    if (next >= 1 && next <= words) this.select(next, extend);
  }

  /** To the parent, or to the first child. */
  climb(direction: 'up' | 'down'): void {
    const { chosen } = this;
    if (!chosen) return this.select(1);
    const children = this.nodes.filter(
      ({ parent, start, end }) => parent === chosen && start < end,
    );
    const next =
      direction === 'up'
        ? (chosen.parent as ShownNode | undefined)
        : children.find(({ start }) => start === chosen.start);
    if (next) this.select(next.id);
  }

  /** The next bracket of either tree that the other lacks. */
  nextDifference(): void {
    const differing = this.nodes.filter(
      ({ mark }) => !['plain', 'matching', 'unscored'].includes(mark),
    );
    this.select((differing.find(({ id }) => id > (this.chosen?.id ?? 0)) ?? differing.at(0))?.id);
  }

  cancel(): void {
    if (this.moving) this.moving = undefined;
    else this.select(undefined);
  }

  group(label = UNLABELLED_PHRASE): void {
    if (this.span) this.#edit({ kind: 'group', ...this.span, label });
  }

  ungroup(): void {
    const node = this.#own();
    if (node) this.#edit({ kind: 'ungroup', node });
  }

  relabel(label: string): void {
    const node = this.#own();
    if (node) this.#edit({ kind: 'relabel', node, label });
  }

  /** Starts to choose a new parent or, if one is chosen, takes it. */
  chooseParent(): void {
    if (this.moving) this.moveInto(this.moving.parent);
    else if (this.parents.length > 0) this.moving = {};
    else if (this.#own()) notices.tell('It cannot move without changing the order of the words.');
  }

  moveInto(parent: number | undefined): void {
    const node = this.#own();
    this.moving = undefined;
    if (node && parent && !this.nodes[parent - 1].isCompared)
      this.#edit({ kind: 'move', node, parent });
  }

  /** Takes the selected bracket of the compared tree: its label, or the whole of it. */
  copy(): void {
    const { chosen } = this;
    if (!chosen?.isCompared || chosen.mark === 'matching') return;
    const label = chosen.label || UNLABELLED_PHRASE;
    const twin = this.nodes.find(
      ({ isCompared, mark, start, end }) =>
        !isCompared && mark === 'relabelled' && start === chosen.start && end === chosen.end,
    );
    if (twin) this.#edit({ kind: 'relabel', node: twin.number, label });
    else this.group(label);
  }

  #own(): number | undefined {
    return this.chosen?.isCompared || this.isRange ? undefined : this.chosen?.number;
  }

  /** Most edits renumber the phrases, so the selection falls back to a word. */
  #edit(edit: BracketEdit): void {
    if (!this.isEditable)
      return notices.tell('These brackets follow from arcs, and cannot be edited.');
    this.send((target) => call('corrections.editBrackets', { target, edit }));
    if (edit.kind !== 'relabel' && this.span) this.select(this.span.start + 1);
  }

  toggleDistances(): void {
    look.distances = !look.distances;
  }
}
