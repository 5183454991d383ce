import type { CaseSource } from '../../../../src-shared/contract/attachment.ts';
import type { CorpusInfo } from '../../../../src-shared/contract/corpora.ts';
import type { FileTicket } from '../../../../src-shared/contract/files.ts';
import { partSize, SPLITS, type Split } from '../../../../src-shared/treebank/splits.ts';
import { counted } from '../../../../src-shared/wording.ts';
import { pickFiles } from '../../../client/files.ts';
import { route } from '../../../client/route.svelte.ts';
import { workspace } from '../../../client/workspace.svelte.ts';

export type Side = 'train' | 'test';
export type Sources = Record<Side, CaseSource>;

interface Choice {
  /** Its name in the address. */
  key: string;
  label: string;
  source: CaseSource;
  corpus?: CorpusInfo;
}

/** What belongs to one pair of sources in the address. */
const FRESH_LIST = { wrong: undefined, words: undefined, page: undefined, case: undefined };

/** For as long as the window is open. */
const files = $state<FileTicket[]>([]);

const partKey = ({ id }: CorpusInfo, split?: Split) => (split ? `${id}-${split}` : `${id}`);

export function choicesOf(): Choice[] {
  const parts = workspace.corpora.flatMap((corpus) =>
    [undefined, ...SPLITS.filter((split) => corpus.splits[split])].map((split) => ({
      key: partKey(corpus, split),
      label: `${corpus.name}${split ? `, ${split}` : ''} (${counted(partSize(corpus, split), 'sentence')})`,
      source: { corpusId: corpus.id, split },
      corpus,
    })),
  );
  const opened = files.map(({ ticket, name }) => ({
    key: ticket,
    label: name,
    source: { ticket },
  }));
  return [...parts, ...opened];
}

/** The one in the address, or else the newest corpus's split for the purpose. */
export function chosen(choices: Choice[], side: Side): Choice | undefined {
  const newest = workspace.corpora.at(-1);
  const usual = newest && partKey(newest, newest.splits[side] ? side : undefined);
  const find = (wanted?: string) => choices.find(({ key }) => key === wanted);
  return find(route.text(side)) ?? find(usual) ?? choices.at(0);
}

export function choose(change: Partial<Record<Side, string>>): void {
  route.update({ ...change, ...FRESH_LIST, ...(change.test && { answers: undefined }) });
}

/** A file's name says what it is for. The first file alone serves both purposes. */
export async function openFiles(): Promise<void> {
  const picked = await pickFiles();
  if (picked.length === 0) return;
  const isFirst = files.length === 0;
  files.push(...picked);
  const named = (pattern: RegExp) => picked.find(({ name }) => pattern.test(name));
  const train = named(/train/i) ?? (isFirst || picked.length > 1 ? picked[0] : undefined);
  const test =
    named(/test/i) ?? picked.find((file) => file !== train) ?? (isFirst ? train : undefined);
  choose({ ...(train && { train: train.ticket }), ...(test && { test: test.ticket }) });
}
