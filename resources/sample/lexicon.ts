// The words of the synthetic sample. Earlier entries of a list are drawn more often.

const list = (text: string) => text.trim().split(/\s+/);

/** A noun is `singular` or `singular/plural`. */
export const NOUNS = {
  person: list(`teacher child/children farmer student doctor neighbour woman/women man/men friend
    sailor painter visitor baker driver musician gardener pilot nurse judge poet librarian`),
  animal: list('dog cat horse bird fox/foxes goat rabbit owl mouse/mice goose/geese'),
  object: list(`box/boxes basket lamp chair boat coat bicycle clock table window door bag kettle
    blanket bottle mirror wheel`),
  text: list('letter book story/stories report poem note message article recipe diary/diaries'),
  food: list('apple cake sandwich/sandwiches egg pear potato/potatoes biscuit pie onion'),
  place: list(`garden village kitchen market station library/libraries forest school harbour museum
    valley office barn hospital`),
  tool: list('hammer rope knife/knives brush/brushes ladder needle'),
  part: list('handle lid label pattern stripe crack'),
  topic: list('journey storm war island election festival river mountain'),
  event: list('meeting storm concert holiday lesson harvest wedding'),
};
export type Kind = keyof typeof NOUNS;

export const ADJECTIVES: Record<Kind, string[]> = {
  person: list('young old tired friendly clever quiet famous busy patient nervous cheerful'),
  animal: list('small hungry black wild old noisy gentle brown'),
  object: list('old heavy new small red wooden dirty cheap beautiful green'),
  text: list('long short strange new funny sad important famous'),
  food: list('fresh large warm delicious small cold'),
  place: list('small quiet old crowded empty large dark beautiful'),
  tool: list('old small long new'),
  part: list('small blue strange narrow'),
  topic: list('great famous distant recent'),
  event: list('long last first next'),
};

export const NAMES = list('Anna Omar Maria Ben Priya Tom Elena Kenji Sofia David Amara Hugo');
export const TOWNS = list('London Lisbon Oslo Cairo Dublin Toronto Kyoto');
export const NUMBERS = list('two three four five six ten twelve');
export const MODALS = list('will can would could should might must');
export const MANNERS = list('quickly slowly carefully quietly again happily suddenly');
export const FREQUENCIES = list('often never also finally always rarely');
export const DEGREES = list('very quite rather too really');
export const OPENERS = list('then however later fortunately meanwhile');
export const SUBORDINATORS = list('because when while although after before');

export interface Verb {
  /** Base, third singular, past, past participle, present participle. */
  forms: string[];
  frame: 'alone' | 'motion' | 'object' | 'transfer' | 'clause' | 'infinitive';
  objects: Kind[];
  takesTool?: boolean;
}

/** A verb is its base if regular, else `base/past/participle`, with `/gerund` if that is odd. */
function verbs(frame: Verb['frame'], text: string, objects: Kind[] = [], takesTool = false) {
  return list(text).map((entry): Verb => {
    const [base, past, participle, gerund] = entry.split('/');
    const stem = base.replace(/([^aeiou])y$/, '$1ie');
    const regular = `${stem.replace(/e$/, '')}ed`;
    const third = /(ch|sh|ss|x|o)$/.test(base) ? `${base}es` : `${stem}s`;
    const ing = gerund ?? `${base.replace(/([^e])e$/, '$1')}ing`;
    const forms = [base, third, past ?? regular, participle ?? past ?? regular, ing];
    return { forms, frame, objects, takesTool };
  });
}

export const VERBS: Verb[] = [
  ...verbs('alone', 'sleep/slept wait work laugh sing/sang/sung play smile stay dance'),
  ...verbs('motion', 'walk go/went/gone return run/ran/run/running hurry drive/drove/driven'),
  ...verbs('object', 'see/saw/seen follow help watch hear/heard', ['person', 'animal']),
  ...verbs('object', 'meet/met visit thank invite', ['person']),
  ...verbs('object', 'find/found buy/bought carry lose/lost bring/brought', ['object', 'text']),
  ...verbs('object', 'repair clean paint', ['object'], true),
  ...verbs('object', 'read/read write/wrote/written finish translate', ['text']),
  ...verbs('object', 'eat/ate/eaten cook share', ['food']),
  ...verbs('object', 'leave/left reach explore', ['place']),
  ...verbs('transfer', 'give/gave/given send/sent show/showed/shown offer', ['text', 'object']),
  ...verbs('clause', 'say/said think/thought know/knew/known believe notice explain'),
  ...verbs('infinitive', 'want try decide hope promise refuse'),
];
