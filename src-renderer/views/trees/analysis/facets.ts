import type { Facet } from '../../../../src-shared/scoring/breakdowns.ts';
import type { Outcome } from '../../../../src-shared/scoring/comparison.ts';
import type { TreeSession } from '../session.svelte.ts';

const OUTCOME_TITLES: Record<Outcome, string> = {
  words: 'all scored words',
  correct: 'right head',
  wrong: 'wrong head',
  reversed: 'reversed arc',
  undirected: 'right or reversed',
  labelled: 'right head and label',
  'next-word': 'headed by the next word',
  'previous-word': 'headed by the previous word',
};

export const percent = (part: number, whole: number): string =>
  whole > 0 ? ((100 * part) / whole).toFixed(1) : '–';

/** Opens the sentences behind a number. `subject` says in words which class it counts. */
export function openFacet(session: TreeSession, facet: Facet, subject: string): void {
  session.showOnly({ facet }, `${subject}: ${OUTCOME_TITLES[facet.outcome]}`);
}
