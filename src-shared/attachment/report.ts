import type {
  AttachmentReport,
  CaseFilter,
  LearnedRule,
  ListedCase,
} from '../contract/attachment.ts';
import { transformationText } from './brill-resnik.ts';
import { isSite, PLACEMENT_NAMES, SLOT_NAMES, type Source } from './cases.ts';
import type { MethodName } from './method.ts';
import { countCases, scoreDecisions, type Study } from './study.ts';

/** Where a layer's trees attach each test case. */
export interface LayerDecisions {
  id: number;
  name: string;
  decisions: Source['answers'];
}

const keyOf = ({ id }: LayerDecisions) => `layer-${id}`;
const plain = (text: string) => text.toLowerCase().normalize('NFC');
const is = (text: string | undefined, word: string) => text !== undefined && plain(text) === word;

/** Some methods of a study beside some layers, as tables. */
export class Report {
  readonly #study: Study;
  readonly #layers: LayerDecisions[];
  readonly #names: MethodName[];

  constructor(study: Study, layers: LayerDecisions[], names = study.names) {
    this.#study = study;
    this.#layers = layers.filter(({ decisions }) => decisions.some(Boolean));
    this.#names = names;
  }

  summary(): AttachmentReport {
    const { methods, test, notes } = this.#study;
    return {
      train: countCases(methods.source),
      test: countCases(test),
      pooling: methods.lexicon.hasLemmas ? 'lemmas' : 'stems',
      scores: [
        ...this.#names.map((name) => this.#study.score(name)),
        ...this.#layers.map((layer) => ({
          ...{ key: keyOf(layer), title: layer.name, layerId: layer.id },
          help: 'A layer’s trees. A phrase that they put elsewhere counts as wrong.',
          ...scoreDecisions(test.answers, layer.decisions),
        })),
      ],
      notes,
    };
  }

  #columns() {
    return [
      ...this.#names.map((key) => ({ key, name: key, decisions: this.#study.decisions(key) })),
      ...this.#layers.map((layer) => ({
        ...layer,
        key: keyOf(layer),
        name: `layer ${layer.name}`,
      })),
    ];
  }

  /** The indices of the test cases that pass. */
  find({ wrongIn, words = '' }: CaseFilter): number[] {
    const { cases, answers } = this.#study.test;
    const { decisions } = this.#columns().find(({ key }) => key === wrongIn) ?? {};
    const wanted = plain(words).match(/\S+/g) ?? [];
    return [...cases.keys()].filter(
      (at) =>
        (!decisions || (isSite(answers[at]) && decisions[at] && decisions[at] !== answers[at])) &&
        wanted.every((word) =>
          cases[at].words.some((it) => is(it.form, word) || is(it.lemma, word)),
        ),
    );
  }

  list(indices: number[]): ListedCase[] {
    const { cases, answers } = this.#study.test;
    const columns = this.#columns();
    return indices.map((index) => {
      const { position, words, place } = cases[index];
      const decisions = columns.map(({ key, decisions }) => [key, decisions[index] ?? null]);
      return {
        ...{ index, position, place, forms: words.map(({ form }) => form) },
        answer: answers[index] ?? null,
        decisions: Object.fromEntries(decisions),
      };
    });
  }

  /** For a spreadsheet. */
  rows(indices: number[]): Record<string, string | number>[] {
    const columns = this.#columns();
    return this.list(indices).map(({ position, forms, place, answer, decisions }) => ({
      [place ? 'sentence' : 'line']: position + 1,
      ...Object.fromEntries(SLOT_NAMES.map((slot, at) => [slot, forms[at]])),
      answer: answer ? PLACEMENT_NAMES[answer] : '',
      ...Object.fromEntries(
        columns.map(({ key, name }) => [
          key === 'noun' ? 'always noun' : key === 'preposition' ? 'by preposition' : name,
          decisions[key] ? PLACEMENT_NAMES[decisions[key]] : '',
        ]),
      ),
      ...(place && { text: place.forms.join(' ') }),
    }));
  }

  rules(): LearnedRule[] {
    return this.#study.methods.get('brill-resnik').rules.map((rule) => ({
      text: transformationText(rule),
      mended: rule.mended,
      spoiled: rule.spoiled,
    }));
  }
}
