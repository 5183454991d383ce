// The rules follow the annotation guidelines and word-order typology. The weights of `ud` were tuned
// in coarse steps on the dev files of 14 treebanks, one setting for all; see docs/priors.md.

/** What both schemes agree on. */
const COMMON = `
* > * far : -0.15 # Short arcs are likelier
* > * adjacent : -0.2 # …but neighbours are often sisters
* > * across PUNCT : -1 # Punctuation bounds phrases
CCONJ,DET,PART > * : -8 # Conjunctions, determiners and particles head nothing
ADV,PRON,NUM,INTJ > * : -1 # These seldom have dependents
ROOT > VERB : 2.5 # A verb heads the sentence
ROOT > CCONJ,DET,PART : -4 # A function word does not
ROOT > * across VERB if not verb-final : -2 # The main verb tends to come first
ROOT > * before adjacent if verb-final : 1 # …or last
VERB > NOUN,PROPN,PRON : 1 # Verbs take arguments
VERB > ADV,PART : 2 # Verbs take adverbs and particles
VERB > VERB : 1.5 # Verbs take clauses
VERB > VERB before if not verb-final : -1.5 # A clause follows the verb that it depends on
VERB > VERB after if verb-final : -0.5 # …or precedes it
VERB,ADJ,ADV,PRON,NUM > NOUN,PROPN,PRON,ADV after if verb-final : -1 # Arguments precede a final verb
* > NOUN,PROPN across VERB : -2.5 # A noun stays within its clause
* > AUX,SCONJ,PART,ADV,PRON across VERB : -2 # So do the small words around a verb
* > NOUN,PROPN,PRON,VERB across SCONJ : -1 # A subordinator bounds a clause
* > VERB after across SCONJ : 0.5 # …and ties its verb to what precedes
* > PRON,ADV after : -0.5 # Pronouns and adverbs tend to precede their head
NOUN,PROPN > ADJ,DET,NUM : 1.5 # Nouns take modifiers
NOUN,PROPN > NOUN,PROPN : 1 # Nouns take nouns
NOUN,PROPN > NOUN,PROPN before if not postpositions : -1.5 # With prepositions, a dependent noun follows
NOUN,PROPN > NOUN,PROPN before if postpositions : -0.5 # With postpositions, it may precede
NOUN,PROPN > NOUN,PROPN,PRON,ADV after if postpositions : -1 # …and seldom follows
NOUN > NOUN,PROPN before adjacent if adjective-first, not postpositions : 2 # Compounds are ordered like adjectives
PROPN > PROPN after : 0.5 # The first part of a name heads it
PROPN > PROPN after adjacent : 1.5 # …above all the next part
PROPN > NOUN : -1.5 # A name seldom heads a common noun
NOUN,PROPN,ADJ > PRON : -1 # Pronouns are arguments of verbs
NOUN > PRON before adjacent : 1.5 # …unless they are possessives
NOUN,PROPN > VERB after if not postpositions : 0.5 # A relative clause follows its noun
NOUN,PROPN > VERB after across PRON if not postpositions : 1 # …often after a relative pronoun
NOUN,PROPN,ADJ > VERB before if not postpositions : -1.5 # …and does not precede it
NOUN > VERB before adjacent if verb-final, postpositions : 2 # In head-final languages it does
* > ADP,DET,ADJ,NUM across VERB,AUX : -2 # A noun phrase holds no verb
* > DET,NUM,ADJ across ADP : -2 # An adposition bounds a noun phrase
* > DET,ADJ,NUM before across DET : -2.5 # So does a determiner
* > DET before across NOUN,PROPN : -1 # A determiner goes with the nearest noun
* > DET unusual : -4 # Determiners keep to their side
* > ADJ after if adjective-first : -1 # Adjectives keep to their side
* > ADJ before if not adjective-first : -0.5 # …if less strictly where they follow
ADJ > ADV before : 2 # Adjectives take adverbs
ADJ > ADJ,DET,ADP,NUM : -0.5 # …and little else
* > CCONJ after if not ud1 : -2 # A conjunction goes with the conjunct after it
* > CCONJ before if ud1 : -2 # In UD 1, with the first conjunct
VERB,ADJ > CCONJ : 1 # Conjunctions often join predicates
NOUN,PROPN > VERB,ADJ,ADV across CCONJ : -0.5 # Conjuncts are alike
VERB > NOUN,PROPN,ADJ,ADV across CCONJ : -0.5 # Conjuncts are alike
`;

const CONTENT_HEADS = `
ADP,AUX,SCONJ > * : -8 # Adpositions, auxiliaries and subordinators head nothing
ROOT > ADP,AUX,SCONJ : -4 # …not even the sentence
* > ADP,AUX,SCONJ unusual : -4 # They keep to their side
VERB > AUX,SCONJ : 2 # Verbs take auxiliaries and subordinators
NOUN,PROPN > ADP : 1.5 # A noun heads its adposition
PRON,NUM > ADP : 2 # So does a pronoun or a number
* > ADP across ADP : -2 # A phrase has one adposition
* > ADP before across NOUN,PROPN : -1 # It goes with the nearest noun
NOUN,ADJ,PROPN > AUX : 2.5 # A predicate heads its copula
NOUN,ADJ,PROPN > NOUN,PROPN,PRON before across AUX : 1.5 # …and its subject
ROOT > NOUN,ADJ,PROPN across AUX if not verb-final : 4 # …and the sentence
`;

const FUNCTION_HEADS = `
ADP > NOUN,PROPN,PRON,NUM,VERB after if not postpositions : 5 # A preposition heads its noun
ADP > NOUN,PROPN,PRON,NUM,VERB before if postpositions : 5 # So does a postposition
ADP > * before if not postpositions : -6 # A preposition has nothing before it
ADP > * after if postpositions : -6 # …and a postposition nothing after it
ADP > * across NOUN,PROPN,PRON,VERB,ADP : -6 # An adposition takes one phrase
ADP,SCONJ,AUX > DET,ADJ,NUM far : -2 # Modifiers stay with their noun
VERB,NOUN,PROPN,ADJ > ADP : 1 # The adposition attaches the phrase
NOUN,PROPN > ADP before if not postpositions : -3 # A prepositional phrase follows its noun
NOUN,PROPN > ADP after if postpositions : -3 # A postpositional one precedes it
ROOT > AUX : 4 # An auxiliary or a copula heads its clause
ROOT > ADP,SCONJ : -2 # An adposition or a subordinator seldom heads the sentence
ROOT > * across AUX if not verb-final : -2 # The first auxiliary is the highest
AUX > VERB,AUX after if not verb-final : 4 # An auxiliary heads its verb
AUX > VERB,AUX before if verb-final : 4 # …also from behind
AUX > VERB,AUX across VERB,AUX : -3 # …but only the nearest
AUX > NOUN,PROPN,PRON,ADJ,ADV : 1 # It also takes the subject, or a predicate
* > NOUN,PROPN,PRON across AUX : -2 # …which the verb then does not
SCONJ > VERB,AUX after : 5 # A subordinator heads its clause
SCONJ > * across VERB,AUX : -6 # …and only that
SCONJ > * before if not verb-final : -6 # It opens the clause
VERB,AUX > SCONJ after : 2 # The subordinator attaches the clause
`;

/** For experiments: it leaves the learning most of the work. */
const BASIC = `
VERB > NOUN,PRON,PROPN,ADV,VERB,AUX,SCONJ,PART : 1 # Verbs take arguments, adverbs, clauses and small words
NOUN,PROPN > ADJ,DET,NUM,NOUN,PROPN,CCONJ,ADP : 1 # Nouns take modifiers, nouns and markers
ADJ > ADV : 1 # Adjectives take adverbs
ROOT > VERB : 1 # A verb heads the sentence
ROOT > NOUN : 0.5 # …or else a noun
ADP,AUX,CCONJ,DET,PART,SCONJ > * : -8 # Function words head nothing
* > * far : -0.1 # Short arcs are likelier
`;

/** The rules of each value of the option `priors`. */
export const PRESETS = {
  ud: COMMON + CONTENT_HEADS,
  sud: COMMON + FUNCTION_HEADS,
  basic: BASIC,
  none: '',
};
