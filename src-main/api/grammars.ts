import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  MAX_GRAMMAR_CHARACTERS,
  type grammarCalls,
  type GrammarFile,
} from '../../src-shared/contract/grammars.ts';
import { UserError } from '../../src-shared/errors.ts';
import { explainFileError } from '../files/file-error.ts';
import { GRAMMARS_FOLDER } from '../files/package-paths.ts';
import { readText, type InputFile } from '../files/read.ts';
import { changeDraft, listDrafts } from '../store/drafts.ts';
import type { Backend } from './backend.ts';
import type { Handlers } from './handler.ts';
import { resident } from './residents.ts';

/** The comments `# title: …` and `# sentence: …` name a grammar and say what to try it on. */
export async function readGrammarFile(file: InputFile): Promise<GrammarFile> {
  let text = '';
  try {
    for await (const chunk of readText(file)) {
      text += chunk;
      if (text.length <= MAX_GRAMMAR_CHARACTERS) continue;
      const most = MAX_GRAMMAR_CHARACTERS.toLocaleString('en-US');
      throw new UserError(`A grammar may have at most ${most} characters.`);
    }
  } catch (error) {
    throw explainFileError(file.name, error);
  }
  const found: Record<string, string[]> = { title: [], sentence: [] };
  text = text.replaceAll('\uFEFF', '').replace(/\r\n?/g, '\n');
  for (const [, key, value] of text.matchAll(/^# *(title|sentence): *(.+)/gm)) {
    found[key].push(value);
  }
  return { title: found.title[0] ?? file.name, text, sentences: found.sentence };
}

/** A menu shows its title and sentences, so the editor need not. */
export async function readExample(folder: string, name: string): Promise<GrammarFile> {
  const file = await readGrammarFile({ name, path: join(folder, name) });
  return { ...file, text: file.text.replace(/^# (title|sentence):.*\n/gm, '') };
}

export const learnedGrammar = (backend: Backend, runId: number): Promise<GrammarFile> =>
  resident(backend, 'grammarian').ask('learned', { runId });

export const grammarHandlers: Handlers<typeof grammarCalls> = {
  'grammars.examples': () =>
    Promise.all(
      readdirSync(GRAMMARS_FOLDER)
        .sort()
        .map((name) => readExample(GRAMMARS_FOLDER, name)),
    ),
  'grammars.drafts': ({ workspace }) => listDrafts(workspace),
  'grammars.keep'({ workspace }, { key, change }) {
    changeDraft(workspace, key, change);
    return null;
  },
  'grammars.read': ({ tickets }, { ticket }) => readGrammarFile(tickets.redeem(ticket)),
  'grammars.learned': (backend, { runId }) => learnedGrammar(backend, runId),
  'grammars.parse'(backend, input) {
    const grammarian = resident(backend, 'grammarian');
    grammarian.cancel((topic) => topic === 'parse');
    return grammarian.ask('parse', input, 'parse');
  },
};
