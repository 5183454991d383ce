export const PRESETS = {
  ud: `
* > * far : -0.1
* > * adjacent : -0.2
* > * across PUNCT : -1
ADP,AUX,CCONJ,DET,PART,SCONJ > * : -8
ADV,PRON,NUM,INTJ > * : -1
ROOT > VERB : 2.5
ROOT > NOUN,PROPN,ADJ : 0.5
ROOT > ADP,AUX,CCONJ,DET,PART,SCONJ : -4
ROOT > * across VERB if not verb-final : -2
ROOT > * before adjacent if verb-final : 1
ROOT > NOUN,ADJ,PROPN across AUX if not verb-final : 4
VERB > NOUN,PROPN,PRON : 1
VERB > ADV,AUX,SCONJ,PART : 2
VERB > VERB : 1.5
VERB > DET,ADP,NUM,ADJ : -1
NOUN,PROPN > ADJ,DET,NUM,ADP : 1.5
NOUN,PROPN > NOUN,PROPN : 1
PRON,NUM > ADP : 2
ADJ > ADV before : 2
ADJ > ADJ,DET,ADP,NUM : -0.5
* > ADP,AUX,DET,SCONJ unusual : -4
* > CCONJ after if not ud1 : -2
* > CCONJ before if ud1 : -2
* > ADP,DET,ADJ,NUM across VERB,AUX : -2
* > ADP,DET,NUM,ADJ across ADP : -2
* > ADP,DET before across NOUN,PROPN : -1
* > DET,ADJ,NUM before across DET : -2.5
* > AUX,SCONJ,PART,ADV,PRON across VERB : -2
* > NOUN,PROPN across VERB : -2.5
NOUN,PROPN > NOUN,PROPN before if not verb-final : -1.5
NOUN > NOUN,PROPN before adjacent if adjective-first, not verb-final : 2
PROPN > PROPN after adjacent : 1.5
NOUN,PROPN > NOUN,PROPN,PRON before across ADP,CCONJ if not verb-final : -2
NOUN,PROPN > NOUN,PROPN after across ADP if not verb-final : 0
VERB > VERB before if not verb-final : -1.5
NOUN,ADJ,PROPN > AUX : 2
NOUN,ADJ,PROPN > NOUN,PROPN,PRON before across AUX : 1.5
* > * after across AUX if not verb-final : -0.5
NOUN,PROPN > VERB after if not verb-final : 0.5
NOUN,PROPN,ADJ > VERB before if not verb-final : -1.5
* > NOUN,PROPN,PRON,ADV after if verb-final : -1
NOUN,PROPN > NOUN,PROPN before adjacent if verb-final : 0
NOUN > VERB before adjacent if verb-final : 2
* > ADJ after if adjective-first : -1
* > ADJ before if not adjective-first : -0.5
NOUN,PROPN,ADJ > PRON : -1
NOUN > PRON before adjacent : 1.5
* > PRON,ADV after : -0.5
NOUN,PROPN > ADV : -0.5
NOUN,PROPN > NOUN,PROPN before if verb-final : -0.5
NOUN,PROPN > VERB after across PRON if not verb-final : 1
NOUN,PROPN > VERB after adjacent if not verb-final : 0
* > VERB after across SCONJ : 0
ROOT > * across SCONJ : -0.5
VERB > VERB across CCONJ,PUNCT : 0
ADJ > ADJ after across CCONJ : 0
NOUN,PROPN > VERB,ADJ,ADV across CCONJ : -0.5
VERB > NOUN,PROPN,ADJ,ADV across CCONJ : -0.5
PROPN > PROPN after : 0
PROPN > NOUN : -1.5
NOUN,PROPN > NOUN,PROPN after adjacent : 0
* > PART unusual : 0
* > NOUN,PROPN before across PUNCT : 0
* > CCONJ,ADP,DET,AUX,SCONJ,PART across PUNCT : 0
VERB > VERB after if verb-final : -0.5
NOUN,PROPN > VERB before if verb-final : 0
ROOT > NOUN,PROPN,ADJ if verb-final : 0
VERB,ADJ > CCONJ : 1
ADJ > NOUN,PROPN after across ADP : 0
ADJ > NOUN,PROPN before if verb-final : 0
ADJ > VERB after : 0
* > NOUN,PROPN,PRON,VERB across SCONJ : -1
* > AUX far : -0.05
VERB > NOUN,PROPN,PRON far : 0
NOUN,PROPN > NUM adjacent : 0
VERB > ADJ after adjacent : 0
X,SYM > * : 0
NOUN,PROPN,ADJ > SCONJ,PART : 0
* > NOUN,PROPN,PRON before across PRON : -0.5
VERB > ADP across NOUN,PROPN,DET,NUM : 0
NOUN > NOUN,PROPN after across DET : 0
* > VERB far : 0
ADV > ADV before adjacent : 0
`,
  sud: '',
  none: '',
};
