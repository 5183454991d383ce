import type { Random } from '../../src-shared/random.ts';
import * as lexicon from './lexicon.ts';
import type { Kind, Verb } from './lexicon.ts';

/** A word with its dependents, each list in the order of the sentence. */
export interface Phrase {
  form: string;
  lemma: string;
  upos: string;
  feats: string;
  relation: string;
  left: Phrase[];
  right: Phrase[];
}

interface Agreement {
  person: number;
  isPlural: boolean;
}
type Nominal = Phrase & Agreement;

const MAX_DEPTH = 2;
const AGENTS: Kind[] = ['person'];

/** Subject form, object form, person and whether it is plural. */
const PRONOUNS = [
  ['she', 'her', 3, false],
  ['he', 'him', 3, false],
  ['they', 'them', 3, true],
  ['we', 'us', 1, true],
  ['I', 'me', 1, false],
] as const;

/** Determiners with their features, for singular and for plural nouns. */
const THE = ['the', 'Definite=Def|PronType=Art'];
const DETERMINERS = [
  [THE, ['a', 'Definite=Ind|PronType=Art'], THE, ['this', 'Number=Sing|PronType=Dem']],
  [THE, ['some', 'PronType=Ind'], THE, ['those', 'Number=Plur|PronType=Dem']],
];

/** The prepositional phrases that hang on a noun of each kind. */
const NOUN_MODIFIERS: Partial<Record<Kind, Record<string, Kind>>> = {
  person: { from: 'place', with: 'animal' },
  animal: { from: 'place', in: 'place' },
  object: { with: 'part', from: 'place', in: 'place' },
  text: { about: 'topic', from: 'person', by: 'person' },
  food: { from: 'place' },
  place: { near: 'place', behind: 'place' },
};

function word(form: string, upos: string, relation = 'dep', feats = '_', lemma = form): Phrase {
  return { form, lemma, upos, feats, relation, left: [], right: [] };
}

function as<Kept extends Phrase>(relation: string, phrase: Kept, ...before: Phrase[]): Kept {
  return { ...phrase, relation, left: [...before, ...phrase.left] };
}

const mark = (form: string) => word(form, 'PUNCT', 'punct');
const numberOf = (isPlural: boolean) => `Number=${isPlural ? 'Plur' : 'Sing'}`;
const isThirdSingular = ({ person, isPlural }: Agreement) => person === 3 && !isPlural;

function finite({ person, isPlural }: Agreement, isPast: boolean): string {
  const tense = isPast ? 'Past' : 'Pres';
  return `Mood=Ind|${numberOf(isPlural)}|Person=${person}|Tense=${tense}|VerbForm=Fin`;
}

function auxiliary(lemma: 'be' | 'have' | 'do', relation: string, who: Agreement, isPast: boolean) {
  const present = { be: ['are', 'is'], have: ['have', 'has'], do: ['do', 'does'] }[lemma];
  const past = { be: who.isPlural ? 'were' : 'was', have: 'had', do: 'did' }[lemma];
  const isAm = lemma === 'be' && who.person === 1 && !who.isPlural;
  const form = isPast ? past : isAm ? 'am' : present[Number(isThirdSingular(who))];
  return word(form, 'AUX', relation, finite(who, isPast), lemma);
}

/** A small grammar of English whose trees follow Universal Dependencies. */
export class Grammar {
  readonly #random: Random;
  #isPast = false;

  constructor(random: Random) {
    this.#random = random;
  }

  sentence(): Phrase {
    this.#isPast = this.#chance(0.7);
    const root = this.#clause(0);
    if (this.#chance(0.07)) {
      const opener = word(this.#pick(lexicon.OPENERS), 'ADV', 'advmod');
      root.left.unshift({ ...opener, right: [mark(',')] });
    } else if (this.#chance(0.14)) {
      const opener = this.#chance(0.5) ? this.#adverbialClause() : this.#setting(1);
      root.left.unshift({ ...opener, right: [...opener.right, mark(',')] });
    } else if (this.#chance(0.1)) {
      root.right.push(this.#adverbialClause());
    } else if (this.#chance(0.11)) {
      const conjunction = word(this.#pick(['and', 'but']), 'CCONJ', 'cc');
      root.right.push(as('conj', this.#clause(1), mark(','), conjunction));
    }
    root.right.push(mark(this.#chance(0.03) ? '!' : '.'));
    return as('root', root);
  }

  #chance(probability: number): boolean {
    return this.#random.uniform() < probability;
  }

  /** Roughly by Zipf's law. */
  #pick<Item>(items: readonly Item[]): Item {
    return items[this.#random.weighted(items.map((_, rank) => 1 / (rank + 3)))];
  }

  #verb(accepts: (verb: Verb) => boolean): Verb {
    const verbs = lexicon.VERBS.filter(accepts);
    return verbs[this.#random.below(verbs.length)];
  }

  #name(kind: Kind): Nominal {
    const name = this.#pick(kind === 'place' ? lexicon.TOWNS : lexicon.NAMES);
    return { ...word(name, 'PROPN', 'dep', 'Number=Sing'), person: 3, isPlural: false };
  }

  #pronoun(isSubject: boolean): Nominal {
    const [subject, object, person, isPlural] = this.#pick(PRONOUNS);
    const feats = `Case=${isSubject ? 'Nom' : 'Acc'}|${numberOf(isPlural)}|Person=${person}|PronType=Prs`;
    return {
      ...word(isSubject ? subject : object, 'PRON', 'dep', feats, subject),
      person,
      isPlural,
    };
  }

  #adjective(kind: Kind, relation: string, degreeChance: number): Phrase {
    const adjective = word(this.#pick(lexicon.ADJECTIVES[kind]), 'ADJ', relation, 'Degree=Pos');
    if (this.#chance(degreeChance)) {
      const degree = relation === 'amod' ? 'very' : this.#pick(lexicon.DEGREES);
      adjective.left.push(word(degree, 'ADV', 'advmod'));
    }
    return adjective;
  }

  #noun(kind: Kind, depth: number): Nominal {
    const [singular, plural = `${singular}s`] = this.#pick(lexicon.NOUNS[kind]).split('/');
    const isConcrete = !['place', 'event', 'topic', 'tool'].includes(kind);
    const isPlural = isConcrete && this.#chance(0.3);
    const noun = word(isPlural ? plural : singular, 'NOUN', 'dep', numberOf(isPlural), singular);
    if (this.#chance(0.3)) noun.left.push(this.#adjective(kind, 'amod', isConcrete ? 0.1 : 0));
    if (isPlural && this.#chance(0.25)) {
      noun.left.unshift(word(this.#pick(lexicon.NUMBERS), 'NUM', 'nummod', 'NumType=Card'));
    } else if (isConcrete && this.#chance(0.12)) {
      const owner = this.#pick(['her', 'his', 'our', 'my', 'their']);
      noun.left.unshift(word(owner, 'PRON', 'nmod:poss', 'Poss=Yes|PronType=Prs'));
    } else if (!isPlural || this.#chance(0.8)) {
      const [lemma, feats] = kind === 'event' ? THE : this.#pick(DETERMINERS[Number(isPlural)]);
      const next = noun.left[0]?.left[0] ?? noun.left[0] ?? noun;
      const form = lemma === 'a' && /^[aeiou]/.test(next.form) ? 'an' : lemma;
      noun.left.unshift(word(form, 'DET', 'det', feats, lemma));
    }
    const nominal = { ...noun, person: 3, isPlural };
    const modifiers = NOUN_MODIFIERS[kind];
    if (depth < MAX_DEPTH && modifiers && this.#chance(0.17)) {
      const [preposition, within] = this.#pick(Object.entries(modifiers));
      nominal.right.push(this.#prepositional('nmod', preposition, within, depth + 1));
    } else if (depth === 0 && isConcrete && kind !== 'part' && this.#chance(0.1)) {
      nominal.right.push(this.#relativeClause(kind, nominal));
    }
    return nominal;
  }

  #nominal(kinds: Kind[], depth: number, isSubject = false): Nominal {
    const kind = this.#pick(kinds);
    if (kind === 'person' && this.#chance(isSubject ? 0.33 : 0.12)) return this.#pronoun(isSubject);
    const single = (within: number) =>
      kind === 'person' && this.#chance(0.25) ? this.#name(kind) : this.#noun(kind, within);
    if (depth > 0 || !this.#chance(0.06)) return single(depth);
    const first = single(MAX_DEPTH);
    first.right.push(as('conj', single(MAX_DEPTH), word('and', 'CCONJ', 'cc')));
    return { ...first, isPlural: true };
  }

  #prepositional(relation: string, preposition: string, kind: Kind, depth: number): Phrase {
    const isNamed = (kind === 'place' || kind === 'person') && this.#chance(0.15);
    const nominal = isNamed ? this.#name(kind) : this.#noun(kind, depth);
    return as(relation, nominal, word(preposition, 'ADP', 'case'));
  }

  /** Where or when something happens. */
  #setting(depth: number): Phrase {
    return this.#chance(0.6)
      ? this.#prepositional('obl', this.#pick(['in', 'near', 'outside']), 'place', depth)
      : this.#prepositional('obl', this.#pick(['after', 'before', 'during']), 'event', depth);
  }

  #relativeClause(kind: Kind, antecedent: Agreement): Phrase {
    const relative = (form: string, relation: string) =>
      word(form, 'PRON', relation, 'PronType=Rel');
    if (kind === 'person') {
      const verb = this.#verb(({ frame }) => ['alone', 'motion', 'object'].includes(frame));
      const clause = this.#complete(this.#inflect(verb, antecedent), verb, MAX_DEPTH);
      return as('acl:relcl', clause, relative('who', 'nsubj'));
    }
    const verb = this.#verb(({ frame, objects }) => frame === 'object' && objects.includes(kind));
    const subject = as('nsubj', this.#nominal(AGENTS, MAX_DEPTH, true));
    const object = relative(this.#pick(['that', 'which']), 'obj');
    return as('acl:relcl', this.#inflect(verb, subject), object, subject);
  }

  #adverbialClause(): Phrase {
    const subordinator = word(this.#pick(lexicon.SUBORDINATORS), 'SCONJ', 'mark');
    return as('advcl', this.#clause(1), subordinator);
  }

  #clause(depth: number): Phrase {
    if (this.#chance(0.16)) return this.#copularClause(depth);
    if (this.#chance(0.06)) return this.#passiveClause(depth);
    const verb = this.#verb(({ frame }) => depth === 0 || frame !== 'clause');
    const subject = as('nsubj', this.#nominal(AGENTS, depth, true));
    const head = this.#complete(this.#inflect(verb, subject), verb, depth);
    if (depth === 0 && verb.frame !== 'clause' && head.left.length === 0 && this.#chance(0.12)) {
      const second = this.#verb(({ frame }) => frame === 'object' || frame === 'motion');
      const conjunct = this.#complete(this.#tensed(second, subject), second, 1);
      head.right.push(as('conj', conjunct, word('and', 'CCONJ', 'cc')));
    }
    return as('dep', head, subject);
  }

  #copularClause(depth: number): Phrase {
    const kind = this.#pick<Kind>(['person', 'object', 'place', 'animal', 'text', 'food']);
    const subject = as('nsubj', this.#nominal([kind], depth, true));
    let predicate = this.#adjective(kind, 'dep', 0.35);
    if (kind !== 'place' && this.#chance(0.25)) {
      predicate = this.#prepositional('dep', 'in', 'place', depth + 1);
    } else if (subject.upos !== 'NOUN' && !subject.isPlural && this.#chance(0.5)) {
      do predicate = this.#noun(kind, depth + 1);
      while (predicate.feats !== numberOf(false));
    } else if (this.#chance(0.15)) {
      const second = this.#adjective(kind, 'conj', 0);
      if (second.form !== predicate.form) {
        predicate.right.push(as('conj', second, word('and', 'CCONJ', 'cc')));
      }
    }
    const negation = this.#chance(0.1) ? [word('not', 'PART', 'advmod', 'Polarity=Neg')] : [];
    return as(
      'dep',
      predicate,
      subject,
      auxiliary('be', 'cop', subject, this.#isPast),
      ...negation,
    );
  }

  #passiveClause(depth: number): Phrase {
    const { forms, objects } = this.#verb(({ frame }) => frame === 'object');
    const subject = as('nsubj:pass', this.#nominal(objects, depth, true));
    const head = word(forms[3], 'VERB', 'dep', 'Tense=Past|VerbForm=Part|Voice=Pass', forms[0]);
    head.left.push(subject, auxiliary('be', 'aux:pass', subject, this.#isPast));
    head.right.push(
      this.#chance(0.6)
        ? this.#prepositional('obl:agent', 'by', 'person', depth + 1)
        : this.#setting(depth + 1),
    );
    return head;
  }

  #tensed({ forms }: Verb, who: Agreement): Phrase {
    const form = forms[this.#isPast ? 2 : Number(isThirdSingular(who))];
    return word(form, 'VERB', 'dep', finite(who, this.#isPast), forms[0]);
  }

  /** The verb with its auxiliaries and the adverbs that stand among them. */
  #inflect(verb: Verb, who: Agreement): Phrase {
    const { forms, frame } = verb;
    const helped = (form: number, feats: string, ...helpers: Phrase[]) =>
      as('dep', word(forms[form], 'VERB', 'dep', feats, forms[0]), ...helpers);
    const helper = (lemma: 'be' | 'have' | 'do') => auxiliary(lemma, 'aux', who, this.#isPast);
    if (this.#chance(0.05)) {
      return helped(0, 'VerbForm=Inf', helper('do'), word('not', 'PART', 'advmod', 'Polarity=Neg'));
    }
    if (frame !== 'clause' && frame !== 'infinitive' && this.#chance(0.1)) {
      return helped(4, 'Tense=Pres|VerbForm=Part', helper('be'));
    }
    let head = this.#tensed(verb, who);
    if (this.#chance(0.12)) {
      const modal = this.#isPast ? this.#pick(['would', 'could']) : this.#pick(lexicon.MODALS);
      head = helped(0, 'VerbForm=Inf', word(modal, 'AUX', 'aux', 'VerbForm=Fin'));
    } else if (this.#chance(0.1)) head = helped(3, 'Tense=Past|VerbForm=Part', helper('have'));
    if (this.#chance(0.09)) head.left.push(word(this.#pick(lexicon.FREQUENCIES), 'ADV', 'advmod'));
    return head;
  }

  /** Adds what follows the verb. */
  #complete(head: Phrase, { frame, objects, takesTool }: Verb, depth: number): Phrase {
    const add = (phrase: Phrase) => head.right.push(phrase);
    if (frame === 'clause') {
      const that = this.#chance(0.75) ? [word('that', 'SCONJ', 'mark')] : [];
      add(as('ccomp', this.#clause(depth + 1), ...that));
      return head;
    }
    if (frame === 'infinitive') {
      const verb = this.#verb((other) => other.frame !== 'clause' && other.frame !== 'infinitive');
      const infinitive = word(verb.forms[0], 'VERB', 'dep', 'VerbForm=Inf');
      add(as('xcomp', this.#complete(infinitive, verb, depth + 1), word('to', 'PART', 'mark')));
      return head;
    }
    const hasIndirectObject = frame === 'transfer' && this.#chance(0.5);
    if (hasIndirectObject) add(as('iobj', this.#nominal(AGENTS, MAX_DEPTH)));
    if (objects.length > 0) add(as('obj', this.#nominal(objects, depth)));
    if (frame === 'motion' || (frame === 'transfer' && !hasIndirectObject)) {
      add(this.#prepositional('obl', 'to', frame === 'motion' ? 'place' : 'person', depth + 1));
    }
    if (this.#chance(frame === 'alone' ? 0.35 : 0.06)) {
      add(word(this.#pick(lexicon.MANNERS), 'ADV', 'advmod'));
    }
    if (depth >= MAX_DEPTH) return head;
    if (takesTool && this.#chance(0.4)) add(this.#prepositional('obl', 'with', 'tool', depth + 1));
    else if (this.#chance(0.06)) add(this.#prepositional('obl', 'with', 'person', depth + 1));
    else if (this.#chance(frame === 'alone' ? 0.6 : 0.2)) add(this.#setting(depth + 1));
    return head;
  }
}
