import type { CorpusDetails, CorpusInfo } from '../../src-shared/contract/corpora.ts';
import { mapTag, suggestedTag, unmappedTags } from '../../src-shared/treebank/tags.ts';
import { counted } from '../../src-shared/wording.ts';
import { layerNames } from '../api/references.ts';
import type { Backend } from '../api/backend.ts';
import { describeCorpus } from '../api/corpora.ts';

export function summarize(corpus: CorpusInfo): string {
  const splits = Object.entries(corpus.splits).map(([split, size]) => `${split} ${size}`);
  return [
    `${corpus.name}: ${counted(corpus.sentences, 'sentence')}, ${counted(corpus.words, 'word')}`,
    splits.length > 0 && `splits: ${splits.join(', ')}`,
    `layers: ${layerNames(corpus)}`,
    corpus.brokenTrees > 0 && `${counted(corpus.brokenTrees, 'broken tree')}, left out of scores`,
  ]
    .filter(Boolean)
    .join('; ');
}

export async function unmappedHint(backend: Backend, { id, name }: CorpusInfo): Promise<string> {
  const { tags, mapping } = await describeCorpus(backend, id);
  const open = unmappedTags(tags, mapping);
  if (open.length === 0) return '';
  return `\n${counted(open.length, 'tag is', 'tags are')} not universal. Map them with: coppice tags ${name} TAG=UNIVERSAL…`;
}

export function tagTable({ tags, mapping }: CorpusDetails): string {
  const width = Math.max(...tags.map(({ tag }) => tag.length));
  return tags
    .map(({ tag, count, examples }) => {
      const suggestion = suggestedTag(tag);
      const target = mapTag(tag, mapping) ?? (suggestion ? `(${suggestion}?)` : '?');
      return `${tag.padEnd(width)}  ${target.padEnd(8)} ${String(count).padStart(8)}  ${examples.join(', ')}`;
    })
    .join('\n');
}

export function describeInFull(corpus: CorpusInfo, details: CorpusDetails): string {
  const { lengths, arcs, crossingArcs, problems, problemCount, files } = details;
  const mean = (corpus.words / corpus.sentences).toFixed(1);
  return [
    summarize(corpus),
    `Files: ${files.map(({ name }) => name).join(', ')}`,
    `Words a sentence: ${lengths[0][0]} to ${lengths.at(-1)?.[0]}, mean ${mean}`,
    ...(details.phrases.length > 0
      ? [`Phrases: ${details.phrases.map(([label, count]) => `${label} ${count}`).join(', ')}`]
      : []),
    ...(arcs > 0
      ? [
          `Crossing arcs: ${((100 * crossingArcs) / arcs).toFixed(2)}% of ${counted(arcs, 'gold arc')}`,
        ]
      : []),
    `Problems: ${problemCount || 'none'}`,
    ...problems.map(({ sentence, text }) => `  sentence ${sentence}: ${text}`),
    'Tags:',
    tagTable(details).replace(/^/gm, '  '),
  ].join('\n');
}
