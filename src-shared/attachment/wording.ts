import type { CaseCount } from '../contract/attachment.ts';
import { counted } from '../wording.ts';

/** "120 cases (50 to the verb, 64 to the noun, 6 elsewhere)". */
export function caseCountText({ cases, verb, noun, other }: CaseCount): string {
  const parts = Object.entries({
    'to the verb': verb,
    'to the noun': noun,
    elsewhere: other,
    'without an answer': cases - verb - noun - other,
  }).filter(([, count]) => count > 0);
  const listed = parts.map(([name, count]) => `${count.toLocaleString('en-US')} ${name}`);
  return `${counted(cases, 'case')} (${listed.join(', ')})`;
}
