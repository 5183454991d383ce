import { UserError } from '../errors.ts';
import { quoted } from '../wording.ts';

/** What the user has said about how to read a file, such as `{ 'column.form': 'Word' }`. */
export type Answers = Record<string, string>;

/** The answer that leaves an optional column or tier out. */
export const NONE = 'none';

/** A choice that a file leaves to the user. The import screen is made from these. */
export interface Question {
  key: string;
  label: string;
  /** Each possible answer and its label. */
  options: [value: string, label: string][];
  /** The user's answer, else what the file itself shows; absent where the file is ambiguous. */
  value?: string;
}

/** `column.form` is `--column form=…` on the command line. */
export function flagFor(key: string, value: string): string {
  const [flag, field] = key.split('.');
  return field ? `--${flag} ${field}=${value}` : `--${flag} ${value}`;
}

const loose = (name: string) => name.trim().toLowerCase().normalize();

/** How a reader gets the user's choices. It notes each question, so that a preview can show it. */
export class Choices {
  readonly questions: Question[] = [];
  readonly #answers: Answers;

  constructor(answers: Answers = {}) {
    this.#answers = answers;
  }

  given(key: string): string | undefined {
    return this.#answers[key];
  }

  /** The answer, matched by value or label, else `question.value`. Undefined if there is neither. */
  offer(question: Question): string | undefined {
    const { key, options } = question;
    this.questions.push(question);
    const given = this.given(key);
    if (given === undefined) return question.value;
    const option =
      options.find(([value]) => value === given) ??
      options.find((names) => names.some((name) => loose(name) === loose(given)));
    if (option) return (question.value = option[0]);
    throw new UserError(`${flagFor(key, quoted(given))} does not fit it. ${listOptions(question)}`);
  }

  /** Refuses to go on if a question offered so far is open. `doubt` says why it is. */
  require(key: string, doubt: string): string {
    const question = this.questions.findLast((asked) => asked.key === key) as Question;
    if (question.value !== undefined) return question.value;
    throw new OpenQuestion(doubt, `Say so with ${flagFor(key, '…')}. ${listOptions(question)}`);
  }

  ask(question: Question, doubt = ''): string {
    this.offer(question);
    return this.require(question.key, doubt);
  }
}

/** The file is ambiguous. The window shows `doubt` beside the question, without the flag. */
export class OpenQuestion extends UserError {
  readonly doubt: string;

  constructor(doubt: string, remedy: string) {
    super(`${doubt} ${remedy}`);
    this.doubt = doubt;
  }
}

function listOptions({ options }: Question): string {
  const names = options.map(([value, label]) =>
    /^\d+$/.test(value) ? `${value} (${label})` : value,
  );
  return `Choose from: ${names.join(', ')}.`;
}
