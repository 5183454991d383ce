/** "1 sentence", "12,544 sentences". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? noun : plural}`;
}

const QUOTED_CHARACTERS = 40;

/** Users' text inside a message: quoted, on one line, and cut short. */
export function quoted(text: string): string {
  return JSON.stringify(
    text.length > QUOTED_CHARACTERS ? `${text.slice(0, QUOTED_CHARACTERS)}…` : text,
  );
}

/** As one word of a POSIX shell's command. */
export function shellWord(text: string): string {
  return /^[\p{L}\p{M}\d_./-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
