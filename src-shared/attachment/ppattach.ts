// Ratnaparkhi's format: `12 join board as director V`. The number and the answer may be left out.
import { LineError, UserError } from '../errors.ts';
import { lineBatches, type TextChunks } from '../formats/lines.ts';
import { quoted } from '../wording.ts';
import type { CaseWord, Four, Site, Source } from './cases.ts';

const MOST_CASES = 1_000_000;
const ANSWER = /^[VN?_-]$/i;

/** Nothing, a comment, or the names of the columns. */
const isBlank = (line: string) =>
  /^\s*(#|$|(\S+\s+)?v(erb)?\s+n(oun)?_?1?\s+p(rep\w*)?\s)/i.test(line);

export function fieldsOf(line: string) {
  const fields = line.trim().split(/\s+/);
  const answer = fields.length > 4 && ANSWER.test(fields[fields.length - 1]) && fields.pop();
  const isNumbered = fields.length === 5 && (answer || /^\d+$/.test(fields[0]));
  if (fields.length !== 4 && !isNumbered) return undefined;
  return { forms: fields.slice(-4), answer: answer ? answer.toUpperCase() : undefined, isNumbered };
}

/** Whether a file's first lines are cases, as opposed to a corpus. */
export function holdsCases(opening: string[]): boolean {
  const lines = opening.filter((line) => !isBlank(line));
  const cases = lines.filter((line) => {
    const fields = fieldsOf(line);
    // Brackets, tagged text and tables may have four or five fields as well.
    const isCorpus = /^\s*[(<\\]|[/_]\p{Lu}+\s|\t\p{Lu}{2,}(\t|$)/u.test(line);
    return fields && (!isCorpus || /^[VN]$/.test(fields.answer ?? ''));
  });
  return cases.length > 0 && cases.length >= lines.length / 2;
}

export async function readCases(text: TextChunks, name: string): Promise<Source> {
  const source: Source = { name, cases: [], sightings: [], answers: [] };
  let position = -1;
  let wasNumbered = false;
  for await (const lines of lineBatches(text)) {
    for (const line of lines) {
      position++;
      if (isBlank(line)) continue;
      const { forms, answer, isNumbered } = fieldsOf(line) ?? {};
      // Among numbered lines, a number is no verb: the line lacks a word.
      if (!forms || (wasNumbered && !isNumbered && /^\d+$/.test(forms[0]))) {
        throw new LineError(
          position + 1,
          `${quoted(line.trim())} is no case. Write a number, four words, and V or N, as in "1 eat pizza with fork V".`,
        );
      }
      wasNumbered = Boolean(isNumbered);
      source.cases.push({ words: forms.map((form) => ({ form })) as Four<CaseWord>, position });
      source.answers.push(answer === 'V' || answer === 'N' ? (answer as Site) : undefined);
    }
    if (source.cases.length > MOST_CASES) {
      throw new UserError(`A file may have at most ${MOST_CASES.toLocaleString('en-US')} cases.`);
    }
  }
  if (source.cases.length === 0) throw new UserError('It holds no cases. Choose another file.');
  return source;
}
