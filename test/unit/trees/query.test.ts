import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseSentence } from '../../../src-shared/formats/conllu.ts';
import { compileQuery } from '../../../src-shared/query/matcher.ts';
import { treeOf } from '../../../src-shared/treebank/dependency-tree.ts';
import {
  anyParsed,
  columnsOf,
  conllu,
  FORMS,
  LABELS,
  SMALL_TREEBANK,
  TAGS,
} from '../../support/trees.ts';

function count(query, corpus) {
  const layers = new Map(['gold', 'run'].map((name) => [name, () => columnsOf(corpus, name)]));
  const matcher = compileQuery(query, columnsOf(corpus, 'gold'), layers);
  let matches = 0;
  corpus.forEach((_, position) => matcher.each(position, () => matches++));
  return matches;
}

/** A clause as text, and what it means for a binding of its nodes, written without the product. */
function anyClause(nodes) {
  const parts = fc.record({
    a: fc.constantFrom(...nodes),
    b: fc.constantFrom(...nodes),
    layer: fc.constantFrom('gold', 'run'),
    tag: fc.constantFrom(...TAGS),
    form: fc.constantFrom(...FORMS),
    label: fc.constantFrom(...LABELS),
    kind: fc.nat(15),
  });
  return parts.map(({ a, b, layer, tag, form, label, kind }) => {
    const word = (s, at) => s.sentence.words[at - 1];
    const head = (s, at) => s[layer].heads[at - 1];
    const labelOf = (s, at) => s[layer].labels[at - 1];
    const above = (s, at) => (at === 0 ? [] : [head(s, at), ...above(s, head(s, at))]);
    const kinds = [
      [`${a} [upos=${tag}]`, (s, x) => word(s, x)?.upos === tag],
      [
        `${a} [upos<>${tag}, !Number]`,
        (s, x) => x > 0 && word(s, x).upos !== tag && !word(s, x).feats.includes('Number'),
      ],
      [
        `${a} [Case=Nom]|[form="${form}"]`,
        (s, x) => word(s, x)?.feats === 'Case=Nom' || word(s, x)?.form === form,
      ],
      [`${a} [form=/a.*/i]`, (s, x) => ['a', 'Ab'].includes(word(s, x)?.form)],
      [`${a} -> ${b}`, (s, x, y) => head(s, y) === x],
      [`${a} -[${label}]-> ${b}`, (s, x, y) => head(s, y) === x && labelOf(s, y) === label],
      [`${a} -[^${label}]-> ${b}`, (s, x, y) => head(s, y) === x && labelOf(s, y) !== label],
      [`${a} -[1=nsubj]-> ${b}`, (s, x, y) => head(s, y) === x && labelOf(s, y) !== 'obj'],
      [
        `${a} -[${label}]-> *`,
        (s, x) => s[layer].heads.some((h, i) => h === x && labelOf(s, i + 1) === label),
      ],
      [`* -[${label}]-> ${a}`, (s, x) => labelOf(s, x) === label],
      [`${a} ->> ${b}`, (s, x, y) => above(s, y).includes(x)],
      [`${a} < ${b}`, (s, x, y) => x + 1 === y],
      [`${a} << ${b}`, (s, x, y) => x < y],
      [`length(${a},${b}) <= 2`, (s, x, y) => Math.abs(x - y) <= 2],
      [`${a}.upos = ${b}.upos`, (s, x, y) => x > 0 && y > 0 && word(s, x).upos === word(s, y).upos],
      [
        `${a}.form <> ${b}.form`,
        (s, x, y) => x > 0 && y > 0 && word(s, x).form !== word(s, y).form,
      ],
    ];
    const [text, holds] = kinds[kind];
    return {
      text: layer === 'run' ? `${text} in run` : text,
      holds: (s, bound) => holds(s, bound[a], bound[b]),
    };
  });
}

const anyBlock = (own, known) =>
  fc.array(anyClause([...known, ...own]), { minLength: 1, maxLength: 3 }).map((clauses) => ({
    own,
    clauses,
    text: `{ ${[...own.map((node) => `${node} []`), ...clauses.map(({ text }) => text)].join('; ')} }`,
  }));

const anyRequest = fc
  .constantFrom(['A'], ['A', 'B'], ['A', 'B', 'C'], ['A', 'B$'])
  .chain((nodes) => {
    const filter = fc.constantFrom([], ['Z'], ['Y', 'Z$']).chain((own) => anyBlock(own, nodes));
    return fc.record({
      pattern: anyBlock(nodes, []),
      filters: fc.array(fc.tuple(fc.constantFrom('with', 'without'), filter), { maxLength: 2 }),
    });
  });

/** Tries every position, the anchor included, for every node. */
function naiveMatches({ own, clauses }, parsed, outer = {}) {
  let bindings = [outer];
  for (const node of own) {
    bindings = bindings.flatMap((bound) =>
      [...Array(parsed.sentence.words.length + 1).keys()]
        .filter(
          (at) =>
            node.endsWith('$') ||
            Object.keys(bound).every((other) => other.endsWith('$') || bound[other] !== at),
        )
        .map((at) => ({ ...bound, [node]: at })),
    );
  }
  return bindings.filter((bound) => clauses.every(({ holds }) => holds(parsed, bound)));
}

test('a request finds as many matches as a naive matcher', async () => {
  let withMatches = 0;
  const law = (corpus, { pattern, filters }) => {
    const query = `pattern ${pattern.text} ${filters.map(([keyword, { text }]) => `${keyword} ${text}`).join(' ')}`;
    const expected = corpus.flatMap((parsed) =>
      naiveMatches(pattern, parsed).filter((bound) =>
        filters.every(
          ([keyword, block]) =>
            naiveMatches(block, parsed, bound).length > 0 === (keyword === 'with'),
        ),
      ),
    );
    withMatches += Math.sign(expected.length);
    expect(count(query, corpus), query).toBe(expected.length);
  };
  await fc.assert(
    fc.property(fc.array(anyParsed(6), { minLength: 2, maxLength: 4 }), anyRequest, law),
    {
      numRuns: 1500,
    },
  );
  expect(withMatches).toBeGreaterThan(250);
});

describe('on a small treebank', () => {
  const further = conllu(`
    1-2 du _ _ _ _ _ _ _ _
    1 de de ADP _ _ 3 case _ _
    2 le le DET _ _ 4 det _ _
    3 cafe\u0301 café NOUN _ Number[psor]=Sing 0 root _ SpaceAfter=No
    4 書 書 NOUN _ _ 3 nmod _ _`);
  const corpus = (SMALL_TREEBANK + further)
    .trim()
    .split('\n\n')
    .map(parseSentence)
    .map((sentence) => ({ sentence, gold: treeOf(sentence) }));

  test.each([
    ['the DOG', 1],
    ['cat*', 2],
    ['don’t eat', 1],
    ['du café書', 1],
    ['cat. cats', 0],
    ['=SUM(A1)', 1],
    ['V -[obj]-> O', 2],
    ['pattern { X -[root]-> Y }', 4],
    ['pattern { X [form=“café”] } % a comment', 1],
    ['pattern { X [Gloss=NEG] }', 1],
    ['pattern { X [Number__psor=Sing] }', 1],
    ['pattern { X [lemma=re"\\(cat\\|dog\\)"] }', 3],
    ['pattern { X [form=re"=SUM(A1)"] }', 1],
    ['pattern { X [upos=VERB]\n X -> Y\n Y.Number = Plur }', 2],
    ['pattern { e: A -> B; f: C$ -> D; e >< f; B << D; e.label = det }', 1],
    ['pattern { e: V -[obj]-> O; X << e }', 1],
    ['global { is_not_projective }', 1],
    ['global { is_tree; sent_id = one|two } pattern { X [upos=NOUN] }', 4],
  ])('%s has %i matches', (query, matches) => expect(count(query, corpus)).toBe(matches));

  test.each([
    ['patern { X }', 0, 'expected pattern'],
    ['pattern { X [upos=] }', 18, 'expected a value'],
    ['pattern { X -[obj-> Y }', 17, 'expected ]->'],
    ['pattern { X [form="a] }', 18, 'never closed'],
    ['pattern { X []', 8, 'never closed'],
    ['pattern { X [form=/(/] }', 18, 'regular expression'],
    ['pattern { X []; Y.upos = NOUN }', 16, 'no clause introduces Y'],
    ['pattern { X -> Y in silver }', 20, 'no layer silver'],
  ])('%s is wrong at offset %i', (query, offset, problem) => {
    expect(() => count(query, corpus)).toThrow(
      expect.objectContaining({ offset, message: expect.stringContaining(problem) }),
    );
  });
});
