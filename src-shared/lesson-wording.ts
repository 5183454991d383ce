import type { CorrectionSummary } from './contract/runs.ts';
import { counted } from './wording.ts';

export function describeLesson({ source, sentences, arcs, labels, broken }: CorrectionSummary) {
  return (
    `Semi-supervised: it learned from ${counted(sentences, 'corrected sentence')} of ${source}` +
    ` (${counted(arcs, 'arc')}, ${counted(labels, 'label')}). Its scores leave them out.` +
    (broken > 0 ? ` ${counted(broken, 'broken tree was', 'broken trees were')} not used.` : '')
  );
}
