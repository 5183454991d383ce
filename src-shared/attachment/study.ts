import type { AttachmentScore, CaseCount, Explanation } from '../contract/attachment.ts';
import { counted } from '../wording.ts';
import {
  isSite,
  type Case,
  type CaseWord,
  type Four,
  type Placement,
  type Site,
  type Source,
} from './cases.ts';
import { METHOD_NAMES, METHODS, type MethodName } from './method.ts';
import { Methods, needsAnswers } from './methods.ts';

/** Of a 95% interval. */
const Z = 1.96;
const CHANCE = 0.01;
export const FOLDS = 5;

const identityOf = ({ position, words }: Case) =>
  `${position} ${words.map(({ form }) => form).join(' ')}`;

export function countCases({ name, cases, answers }: Source): CaseCount {
  const count = (wanted: Placement) => answers.filter((answer) => answer === wanted).length;
  return { name, cases: cases.length, verb: count('V'), noun: count('N'), other: count('other') };
}

/** Over the cases that have both an answer and a decision. */
export function scoreDecisions(
  answers: Source['answers'],
  decisions: Source['answers'],
): Pick<AttachmentScore, 'accuracy' | 'correct' | 'scored' | 'interval'> {
  const judged = [...answers.keys()].filter((at) => isSite(answers[at]) && decisions[at]);
  const scored = judged.length;
  const correct = judged.filter((at) => answers[at] === decisions[at]).length;
  if (scored === 0) return { accuracy: null, correct, scored, interval: null };
  // Wilson's interval.
  const spread = Z * Math.sqrt((correct * (scored - correct)) / scored + Z ** 2 / 4);
  const bound = (sign: number) =>
    (100 * (correct + Z ** 2 / 2 + sign * spread)) / (scored + Z ** 2);
  return { accuracy: (100 * correct) / scored, correct, scored, interval: [bound(-1), bound(1)] };
}

/** Methods trained on one source, at work on the cases of another. */
export class Study {
  readonly methods: Methods;
  readonly test: Source;
  readonly names: MethodName[];
  readonly notes: string[] = [];
  /** The test cases lie in equal runs, each decided by one of these. */
  readonly #folds: Methods[];
  readonly #decisions = new Map<MethodName, Site[]>();

  /** Where the two sources share cases, `folds` above 1 cross-validates. */
  constructor(methods: Methods, test: Source, folds = FOLDS) {
    this.methods = methods;
    this.test = test;
    const { source, examples } = methods;
    this.names = METHOD_NAMES.filter((name) => examples.length > 0 || !needsAnswers(name));
    const taught = new Set(
      source.cases.filter((_, at) => isSite(source.answers[at])).map(identityOf),
    );
    const alike = test.cases.filter((item) => taught.has(identityOf(item))).length;
    // Two files may have the same stock phrase on the same line by chance.
    const shared = alike > CHANCE * Math.min(taught.size, test.cases.length) ? alike : 0;
    this.#folds = new Array<Methods>(shared > 0 ? folds : 1).fill(methods);
    if (this.#folds.length > 1) {
      const foldOf = new Map(test.cases.map((item, at) => [identityOf(item), this.#foldOf(at)]));
      this.#folds = this.#folds.map(
        (parent, fold) =>
          new Methods(source, { parent, hides: (item) => foldOf.get(identityOf(item)) === fold }),
      );
      this.notes.push(
        `Training and test share ${counted(shared, 'case')}, so the scores are cross-validated in ${folds} parts: no method is told an answer that it is tested on.`,
      );
    } else if (shared > 0) {
      this.notes.push(
        `The supervised methods were told the answers to ${counted(shared, 'test case')}, which flatters them.`,
      );
    }
    if (examples.length === 0) {
      this.notes.push(`${source.name} has no answers, so the supervised methods cannot learn.`);
    }
    if (!test.answers.some(isSite)) {
      this.notes.push(`${test.name} has no answers, so its cases are decided but not scored.`);
    }
  }

  #foldOf(index: number): number {
    return Math.floor((index * this.#folds.length) / this.test.cases.length);
  }

  decisions(name: MethodName): Site[] {
    const { lexicon } = this.methods;
    const decisions =
      this.#decisions.get(name) ??
      this.test.cases.map(({ words }, at) =>
        this.#folds[this.#foldOf(at)].get(name).decide(lexicon.keysOf(words)),
      );
    this.#decisions.set(name, decisions);
    return decisions;
  }

  score(name: MethodName): AttachmentScore {
    return {
      key: name,
      ...METHODS[name],
      ...scoreDecisions(this.test.answers, this.decisions(name)),
    };
  }

  /** A test case by its index, or a typed one. */
  explain(which: number | string, names = this.names): Explanation {
    const isTyped = typeof which === 'string';
    const methods = isTyped ? this.methods : this.#folds[this.#foldOf(which)];
    const words: Four<CaseWord> = isTyped
      ? methods.lexicon.caseIn(which)
      : this.test.cases[which].words;
    const keys = methods.lexicon.keysOf(words);
    return {
      forms: words.map(({ form }) => form),
      keys,
      verdicts: names.map((name) => {
        const method = methods.get(name);
        return { method: name, site: method.decide(keys), ...method.explain(keys) };
      }),
    };
  }
}
