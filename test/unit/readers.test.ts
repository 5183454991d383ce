import * as fc from 'fast-check';
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LineError, UserError } from '../../src-shared/errors.ts';
import { OpenQuestion } from '../../src-shared/formats/choices.ts';
import { formatSentence, parseSentence, writeConllu } from '../../src-shared/formats/conllu.ts';
import { writeCsv, writeTsv } from '../../src-shared/formats/csv.ts';
import { corpusFilesAmong, corpusNameFor } from '../../src-shared/formats/file-names.ts';
import { writeJsonl } from '../../src-shared/formats/jsonl.ts';
import { withTree } from '../../src-shared/treebank/dependency-tree.ts';
import { metadata, miscValue } from '../../src-shared/treebank/sentence.ts';
import { fixture, fixturePath, formsOf, read, written } from '../support/sentences.ts';

const FIXTURES = readdirSync(fixturePath('')).filter((name) =>
  /^(story|tricky|plus|words|tagged|prose)\./.test(name),
);
const row = (id, form = 'a', head = '0') => `${id}\t${form}\t_\tX\t_\t_\t${head}\tdep\t_\t_\n`;

describe('CoNLL', () => {
  test.each(['tricky.conllu', 'plus.cupt'])('%s comes back byte for byte', async (name) => {
    const stored = (await read(name)).map((sentence) => parseSentence(formatSentence(sentence)));
    expect(await written(writeConllu(stored))).toBe(fixture(name));
  });

  test('CoNLL-U Plus gains the columns that a new tree needs', async () => {
    const [sentence] = await read('plus.cupt');
    const text = await written(writeConllu([withTree(sentence, { heads: [2, 0, 2] })]));
    expect(text).toContain('# global.columns = ID FORM UPOS PARSEME:MWE HEAD\n');
    expect(text).toContain('3\tup\tADP\t1\t2\n');
  });

  test('CoNLL-X may lack its last two columns', async () => {
    const [{ words }] = await read('x.conll', '1\tHi\thi\tI\tUH\t_\t0\tROOT\n');
    expect(words[0]).toMatchObject({ form: 'Hi', upos: 'I', xpos: 'UH', head: 0, deps: '_' });
  });

  test.each([
    [row(1) + row(2).replaceAll('\t', ' '), /line 2: .*spaces/],
    [row(1) + row(3), /line 2: ID is "3"/],
    [row(1) + row(1), /line 2: .*blank line/],
    [row(1, 'a', 'x'), /line 1: HEAD is "x"/],
    [row(1, ''), /line 1: FORM is empty/],
    [`${row(1)}# late\n`, /line 2: a comment/],
    [`${row(1)}\n# alone\n`, /line 3: .*without words/],
  ])('a broken line is located: %#', async (text, message) => {
    await expect(read('a.conllu', text)).rejects.toThrow(message);
  });
});

describe('tables', () => {
  test.each([
    ['a.csv', writeCsv],
    ['a.tsv', writeTsv],
    ['a.jsonl', writeJsonl],
  ])('%s reads back equal', async (name, write) => {
    for (const source of FIXTURES) {
      const sentences = await read(source);
      expect(await read(name, await written(write(sentences)))).toEqual(sentences);
    }
  });

  test('no cell starts like a formula or a date', async () => {
    const text = await written(writeCsv(await read('tricky.conllu')));
    expect(text).toContain(",'=SUM(A1),''=x,");
    expect(text).toContain(",'3-4,du,");
  });

  const clean = fixture('words.csv');
  const withSeparator = (separator) =>
    clean.replace(/","|,/g, (found) => (found === ',' ? separator : found));
  test.each(
    Object.entries({
      semicolons: withSeparator(';'),
      tabs: withSeparator('\t'),
      'a title': `My notes,,,\n\n${clean}`,
      capitals: clean.replace(/.*/, (header) => header.toUpperCase()),
      'empty rows': clean.replaceAll('\n', '\n,,,,,\n'),
      'decimal heads': clean.replaceAll(',2,', ',2.0,'),
      'a number on first rows only': clean.replace('\n1,uyudu', '\n,uyudu'),
    }),
  )('%s change nothing', async (_, text) => {
    expect(await read('a.csv', text)).toEqual(await read('words.csv'));
  });

  test('a table without a header asks for its columns', async () => {
    const text = 'a,X\nb,Y\n\nc,X\n';
    await expect(read('a.csv', text)).rejects.toThrow(/--column form=/);
    const answers = { header: 'none', 'column.form': '1', 'column.upos': '2' };
    expect(formsOf(await read('a.csv', text, answers))).toEqual(['a b', 'c']);
  });

  test('columns are chosen by name, and the others are kept', async () => {
    const [{ words }] = await read('a.csv', 'Wort;Wortart;Ton\nja;I;H|L\n', {
      'column.form': 'wort',
      'column.upos': 'Wortart',
    });
    expect([words[0].form, words[0].upos, miscValue(words[0].misc, 'Ton')]).toEqual([
      'ja',
      'I',
      'H|L',
    ]);
  });

  test('a bare quotation mark is a word between tabs, and never swallows rows between commas', async () => {
    const text = 'word\tpos\n"\tP\nhi\tI\n"\tP\n';
    expect(formsOf(await read('a.tsv', text))).toEqual(['" hi "']);
    await expect(read('a.csv', text.replaceAll('\t', ','))).rejects.toThrow(LineError);
  });
});

describe('text', () => {
  test('running text is split into sentences and words', async () => {
    expect(formsOf(await read('prose.txt'))).toEqual([
      'Dr . Müller arrived late .',
      'She sat down , and the meeting began .',
      'Nobody said a word ...',
      'Why not ?',
      'It was a long story .',
      'The end came soon .',
      'Everyone left .',
    ]);
  });

  test('a script without spaces is split, and a line break in it adds no space', async () => {
    const sentences = await read('a.txt', '我们喜欢语\n言。他们学习。', { sentences: 'running' });
    expect(formsOf(sentences)).toEqual(['我们 喜欢 语言 。', '他们 学习 。']);
  });

  test('a paragraph longer than a piece loses nothing', async () => {
    const sentences = await read('a.txt', 'Mr. Li saw 3.5 owls. '.repeat(500));
    expect(formsOf(sentences)).toEqual(Array(500).fill('Mr . Li saw 3.5 owls .'));
  });

  test('lines that are split already stay as they are', async () => {
    const text = "we do n't re-read it .\nnor do they .\n";
    expect(formsOf(await read('a.txt', text))).toEqual(text.trim().split('\n'));
  });

  test('an unclear layout is asked for', async () => {
    const text = 'the river rose over\nthe old bridge.\nthen it fell\nagain\n';
    await expect(read('a.txt', text)).rejects.toThrow(/--sentences/);
    expect(await read('a.txt', text, { sentences: 'lines' })).toHaveLength(4);
  });

  test('the three layouts of tagged text agree', async () => {
    const sentences = await read('tagged.txt');
    expect(sentences[0].words[3]).toMatchObject({ form: '1/2', xpos: 'CD' });
    const separated = (separator) => fixture('tagged.txt').replace(/\/(?=[^/\s]+\s)/g, separator);
    expect(await read('a.txt', separated('_'))).toEqual(sentences);
    expect(
      await read('a.tsv', separated('\t').replace('\n', '\n\n').replaceAll(' ', '\n')),
    ).toEqual(sentences);
    await expect(read('a.txt', `${fixture('tagged.txt')}a/DT slip\n`)).rejects.toThrow(
      /line 3: "slip"/,
    );
  });

  test.each([
    ['a.xml', '<?xml version="1.0"?><tei/>'],
    ['a.txt', row(1).replaceAll('\t', ' ')],
  ])('%s is never taken for prose', async (name, text) => {
    await expect(read(name, text)).rejects.toThrow(UserError);
  });
});

describe.each(['story.flextext', 'story.tbt', 'story.eaf'])('%s', (name) => {
  const cells = ({ words }) =>
    words.map(({ form, xpos, misc }) => [form, xpos, miscValue(misc, 'Gloss')]);

  test('keeps categories, glosses, translations, speakers and times', async () => {
    const [first, second] = await read(name);
    expect(cells(first)).toEqual([
      ['Köpekler', 'n', 'dog-PL'],
      ['uyudu', 'v', 'sleep-PST'],
      ['.', '_', undefined],
    ]);
    expect(cells(second)).toEqual([
      ['Evet', 'interj', 'yes'],
      ['!', '_', undefined],
    ]);
    expect(
      ['text', 'translation', 'speaker', 'start_ms', 'end_ms'].map((key) => metadata(first, key)),
    ).toEqual(['Köpekler uyudu.', 'The dogs slept.', 'Ana', '100', '1900']);
  });

  test('makes morphemes the nodes on request, and is known without its extension', async () => {
    const [first] = await read('export', fixture(name), { nodes: 'morphemes' });
    expect(formsOf([first])).toEqual(['köpek -ler uyu -du .']);
    expect(cells(first)[2]).toEqual(['uyu', 'v', 'sleep']);
    expect(first.sideLines.map(({ cells }) => cells.slice(0, 2))).toEqual([
      ['1-2', 'Köpekler'],
      ['3-4', 'uyudu'],
    ]);
  });
});

describe('interlinear choices', () => {
  test('FLEx: the writing system and the language of translations', async () => {
    const [first] = await read('story.flextext', undefined, {
      'writing-system': 'tr-fonipa',
      'gloss-language': 'de',
    });
    expect([formsOf([first])[0], metadata(first, 'translation')]).toEqual([
      'cøpecleɾ ujudu .',
      'Die Hunde schliefen.',
    ]);
  });

  test('Toolbox: unusual markers are asked for', async () => {
    const text = fixture('story.tbt').replaceAll('\\tx', '\\sp1');
    await expect(read('a.tbt', text)).rejects.toThrow(/--tier text=/);
    expect(await read('a.tbt', text, { 'tier.text': 'sp1' })).toEqual(await read('story.tbt'));
  });

  test('Toolbox: gaps are settled by column, counted in bytes too, and what does not fit is kept', async () => {
    const [aligned, unaligned] = await read(
      'a.tbt',
      '\\ref 1\n\\tx ŋŋa bo ki\n\\ge one      three\n\\ref 2\n\\tx aaa bbb ccc\n\\ge x y\n',
    );
    expect(aligned.words.map(({ misc }) => miscValue(misc, 'Gloss'))).toEqual([
      'one',
      undefined,
      'three',
    ]);
    expect(metadata(unaligned, 'unaligned_ge')).toBe('x y');
  });

  test('Toolbox: a word may lack its analysis, and a gloss may be two words', async () => {
    const text =
      '\\tx bir  qalxdi         yer\n\\mb      qalx     -di   yer\n\\ge      stand up -PST  place\n';
    const [{ words }] = await read('a.tbt', text);
    expect(words.map(({ misc }) => miscValue(misc, 'Gloss'))).toEqual([
      undefined,
      'stand up-PST',
      'place',
    ]);
  });

  test('ELAN: tiers that were not chosen are kept', async () => {
    const [byWords] = await read('story.eaf', undefined, {
      'tier.category': 'none',
      nodes: 'morphemes',
    });
    expect(miscValue(byWords.words[0].misc, 'ps')).toBe('n');
    const [byLine] = await read('story.eaf', undefined, { 'tier.words': 'none' });
    expect(metadata(byLine, 'ge')).toBe('dog PL sleep PST');
  });

  test('ELAN: top tiers named after their speakers are all read', async () => {
    const text = fixture('story.eaf').replace(/"tx@(\w+)"/g, '"$1"');
    expect(formsOf(await read('a.eaf', text))).toEqual(['Köpekler uyudu .', 'Evet !']);
  });
});

describe.each(FIXTURES)('%s', (name) => {
  const text = fixture(name);

  test('line ends, byte-order marks, blank lines and chunking change nothing', async () => {
    const variants = [
      text.replaceAll('\n', '\r\n'),
      text.replaceAll('\n', '\r'),
      `\uFEFF${text}`,
      text.trimEnd(),
      `\n${text} \n\n`,
      [...text.replaceAll('\n', '\r\n')],
    ];
    for (const variant of variants) expect(await read(name, variant)).toEqual(await read(name));
  });

  test('mutated, it gives a corpus that can be stored, or a located error', async () => {
    const junk = fc.constantFrom(
      '',
      '\t',
      '\n',
      '\n\n',
      ' ',
      '"',
      '#',
      '\\',
      '<',
      '>',
      '-',
      '1',
      '0',
      ',',
      '/',
      '_',
      '|',
      '&',
      '\r',
      '\uFEFF',
      'a1',
      '__proto__',
    );
    const mutation = fc.tuple(
      fc.nat(text.length),
      fc.nat(12),
      fc.oneof(
        junk,
        fc.nat(text.length).map((at) => text.slice(at, at + 60)),
      ),
    );
    const property = fc.asyncProperty(
      fc.array(mutation, { minLength: 1, maxLength: 4 }),
      fc.constantFrom('words', 'morphemes'),
      async (mutations, nodes) => {
        const mutated = mutations.reduce(
          (each, [at, cut, piece]) => each.slice(0, at) + piece + each.slice(at + cut),
          text,
        );
        const sentences = await read(name, mutated, { nodes }).catch((error) => {
          if (error instanceof LineError || error instanceof OpenQuestion) return [];
          throw error;
        });
        for (const sentence of sentences) {
          expect(sentence.words.length).toBeGreaterThan(0);
          expect(parseSentence(formatSentence(sentence))).toEqual(sentence);
        }
      },
    );
    await fc.assert(property, { numRuns: Number(process.env.COPPICE_MUTATIONS ?? 200) });
  });
});

test.each([
  [
    'a.conllu',
    Array.from({ length: 1001 }, (_, index) => row(index + 1)).join(''),
    /line 1001: .*1,000 words/,
  ],
  ['a.conllu', 'x'.repeat(1_000_001), /line 1: .*1,000,000 characters/],
  ['a.conllu', '#\n'.repeat(10_001), /line 10001: .*10,000 comments/],
  ['a.txt', 'word '.repeat(20_000), /line 1: .*50,000 characters/],
  ['a.eaf', '<a>'.repeat(1001), /line 1: .*1,000 levels/],
])('input past a limit is refused: %#', async (name, text, message) => {
  await expect(read(name, text)).rejects.toThrow(message);
});

test('a UD folder gives its three files in order, and their name', () => {
  const names = [
    'README.md',
    'LICENSE.txt',
    'x_y-ud-test.conllu',
    'x_y-ud-dev.conllu',
    'x_y-ud-train.conllu',
    'x_y-ud-dev.txt',
  ];
  expect(corpusFilesAmong(names)).toEqual([names[4], names[3], names[2]]);
  expect(corpusNameFor(corpusFilesAmong(names))).toBe('x_y');
});
