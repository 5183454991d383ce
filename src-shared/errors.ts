/** A mistake that the user can mend. Its message is shown as is, on one line, without a stack. */
export class UserError extends Error {
  override name = 'UserError';
}

/** A mistake on one line of an input. Whoever knows the file's name puts it in front. */
export class LineError extends UserError {
  readonly line: number;

  constructor(line: number, problem: string) {
    super(`line ${line}: ${problem}`);
    this.line = line;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
