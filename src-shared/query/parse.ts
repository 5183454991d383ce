import {
  SHAPES,
  type Block,
  type Clause,
  type Constraint,
  type FeatureOf,
  type FeatureTest,
  type Global,
  type LayerName,
  type Request,
  type Test,
} from './request.ts';
import { Scanner } from './scanner.ts';

const NAME = /[\p{L}_][\p{L}\p{N}_]*\$?/uy;
const FEATURE = /[\p{L}\p{N}_](?:[\p{L}\p{N}_]|-(?![>[]))*(?:\[\w+\])?/uy;
const BLOCK = /(pattern|without|with|global)\b/y;

const ORDERS: Record<string, { test(delta: number): boolean; exactly?: number }> = {
  '<': { test: (delta) => delta === 1, exactly: 1 },
  '>': { test: (delta) => delta === -1, exactly: -1 },
  '<<': { test: (delta) => delta > 0 },
  '>>': { test: (delta) => delta < 0 },
};
const SPAN_RELATIONS = { '><': 'crosses', '<<': 'inside', '<>': 'apart' } as const;
const COMPARISONS: Record<string, (value: number, bound: number) => boolean> = {
  '=': (value, bound) => value === bound,
  '<': (value, bound) => value < bound,
  '<=': (value, bound) => value <= bound,
  '>': (value, bound) => value > bound,
  '>=': (value, bound) => value >= bound,
};

/** `comp:obl@agent` has the parts 1=comp, 2=obl and deep=agent. */
function labelPart(label: string | undefined, part: string): string | undefined {
  const [shallow, deep] = label?.split('@') ?? [];
  const [first, ...rest] = shallow?.split(':') ?? [];
  return part === 'deep' ? deep : part === '1' ? first : rest.join(':') || undefined;
}

function nodesOf(clause: Constraint): (string | undefined)[] {
  switch (clause.kind) {
    case 'features':
      return [clause.node];
    case 'arc':
      return [clause.head, clause.dependent];
    case 'dominates':
      return [clause.top, clause.below];
    case 'distance':
      return [clause.first, clause.second];
    case 'compare':
      return clause.sides.map(({ node }) => node);
    case 'spans':
      return [...clause.first, ...clause.second];
    case 'between':
      return [clause.node, ...clause.ends];
  }
}

export const namedBy = (clause: Constraint): string[] =>
  nodesOf(clause).filter((node) => node !== undefined);

class RequestParser {
  readonly #scanner: Scanner;
  readonly #patternArcs: Request['arcs'] = new Map();
  /** The named arcs that the present block can see. */
  #arcs = this.#patternArcs;
  /** Nodes whose features a clause reads. Some other clause must name them, or it is a slip. */
  readonly #readings = new Map<Constraint, number>();

  constructor(text: string) {
    this.#scanner = new Scanner(text);
  }

  parse(): Request {
    const scanner: Scanner = this.#scanner;
    const pattern: Clause[] = [];
    const filters: { clauses: Clause[]; wanted: boolean }[] = [];
    const globals: Global[] = [];
    if (!scanner.peek(BLOCK) && !scanner.text.includes('{')) {
      while (!scanner.isAtEnd) pattern.push(this.#item(() => this.#clause()));
    }
    while (!scanner.isAtEnd) {
      const keyword = scanner.need(BLOCK, 'pattern, with, without or global');
      this.#arcs = keyword === 'pattern' ? this.#patternArcs : new Map(this.#patternArcs);
      if (keyword === 'global') globals.push(...this.#block(() => this.#global()));
      else if (keyword === 'pattern') pattern.push(...this.#block(() => this.#clause()));
      else filters.push({ clauses: this.#block(() => this.#clause()), wanted: keyword === 'with' });
    }
    const main = this.#close(pattern, []);
    return {
      pattern: main,
      filters: filters.map(({ clauses, wanted }) => ({
        ...this.#close(clauses, main.nodes),
        wanted,
      })),
      globals,
      arcs: this.#patternArcs,
    };
  }

  #close(clauses: Clause[], known: string[]): Block {
    const named = new Set(clauses.filter((clause) => !this.#readings.has(clause)).flatMap(namedBy));
    for (const clause of clauses) {
      const stray = namedBy(clause).find((node) => !named.has(node) && !known.includes(node));
      if (stray) this.#scanner.fail(`no clause introduces ${stray}`, this.#readings.get(clause));
    }
    return { nodes: [...named].filter((node) => !known.includes(node)), clauses };
  }

  #layer(): LayerName | undefined {
    if (!this.#scanner.match(/in\s/y)) return undefined;
    return { offset: this.#scanner.offset, name: this.#scanner.word('the name of a layer') };
  }

  #block<Item extends object>(read: () => Item): (Item & { layer?: LayerName })[] {
    const layer = this.#layer();
    const opening = this.#scanner.offset;
    this.#scanner.needSymbol('{');
    const items = [];
    while (!this.#scanner.take('}')) {
      if (this.#scanner.isAtEnd) this.#scanner.fail('this { is never closed', opening);
      items.push(this.#item(read, layer));
    }
    return items;
  }

  #item<Item extends object>(read: () => Item, blockLayer?: LayerName) {
    const scanner: Scanner = this.#scanner;
    const arcName = scanner.match(/([\p{L}_][\p{L}\p{N}_]*)\s*:/uy);
    const item = Object.assign(read(), { layer: this.#layer() ?? blockLayer });
    if (arcName) {
      const { head, dependent, layer } = item as Partial<Clause & { kind: 'arc' }>;
      if (!head || !dependent)
        scanner.fail('only an arc between two nodes can be named', arcName.index);
      this.#arcs.set(arcName[1], { ends: [head, dependent], layer });
    }
    const startsLine = /\n\s*$/.test(scanner.text.slice(0, scanner.offset));
    if (!scanner.take(';') && !scanner.peek(/\}|$/y) && !startsLine)
      scanner.fail('expected ; or }');
    return item;
  }

  #global(): Global {
    const scanner: Scanner = this.#scanner;
    const offset = scanner.offset;
    const shapeTest = scanner.match(/is_(not_)?(\w+)/y);
    if (!shapeTest) {
      const { feature, test } = this.#featureTest(/(?:meta\.)?[\p{L}\p{N}_-]+/uy);
      return { kind: 'metadata', key: feature.replace(/^meta\./, ''), test };
    }
    const shape = SHAPES.find((known) => known === shapeTest[2]);
    if (!shape) scanner.fail(`expected ${SHAPES.map((known) => `is_${known}`).join(', ')}`, offset);
    return { kind: 'shape', shape, wanted: !shapeTest[1] };
  }

  #featureTest(names = FEATURE, what = 'a feature, such as upos or Number'): FeatureTest {
    const scanner = this.#scanner;
    const isAbsent = scanner.take('!');
    const feature = scanner.need(names, what);
    const wanted = isAbsent ? undefined : scanner.equality();
    const exists: Test = (value) => (value === undefined) === isAbsent;
    return { feature, test: wanted === undefined ? exists : scanner.values(wanted) };
  }

  #featureTests(names?: RegExp, what?: string): FeatureTest[] {
    const tests = [this.#featureTest(names, what)];
    while (this.#scanner.take(',')) tests.push(this.#featureTest(names, what));
    return tests;
  }

  #features(node: string): Constraint {
    const scanner = this.#scanner;
    const alternatives: FeatureTest[][] = [];
    do {
      scanner.needSymbol('[');
      alternatives.push(scanner.peek(/\]/y) ? [] : this.#featureTests());
      scanner.needSymbol(']', 'a comma or ]');
    } while (scanner.take('|'));
    return { kind: 'features', node, alternatives };
  }

  /** What stands between `-[` and `]->`. */
  #label(): Test {
    const scanner = this.#scanner;
    if (!scanner.peek(/!|\w+\s*(=|<>)/y)) return scanner.values(!scanner.take('^'));
    const parts = this.#featureTests(/(1|2|deep)\b/y, 'a part of a label: 1, 2 or deep');
    return (label) => parts.every(({ feature, test }) => test(labelPart(label, feature)));
  }

  #arc(head: string | undefined): Constraint {
    const scanner = this.#scanner;
    let label: Test = () => true;
    if (scanner.take('-[')) {
      label = this.#label();
      scanner.needSymbol(']->');
    } else scanner.needSymbol('->', '-> or -[label]->');
    const dependent = head && scanner.take('*') ? undefined : this.#node();
    return { kind: 'arc', head, dependent, label };
  }

  #node(): string {
    return this.#scanner.need(NAME, 'the name of a node, such as X');
  }

  #distance(isSigned: boolean): Constraint {
    const scanner = this.#scanner;
    const first = this.#node();
    scanner.needSymbol(',', 'a comma');
    const second = this.#node();
    scanner.needSymbol(')');
    const holds = COMPARISONS[scanner.need(/[<>]=?|=/y, '=, <, <=, > or >=')];
    const bound = Number(scanner.need(/-?\d+/y, 'a whole number'));
    const test = (delta: number) => holds(isSigned ? delta : Math.abs(delta), bound);
    return { kind: 'distance', first, second, test };
  }

  /** After `name.`. An arc's label is its dependent's `deprel`. */
  #featureOf(name: string): FeatureOf {
    const arc = this.#arcs.get(name);
    if (!arc) return { node: name, feature: this.#scanner.need(FEATURE, 'a feature') };
    this.#scanner.need(/label\b/y, 'label, which is all that an arc has');
    return { node: arc.ends[1], feature: 'deprel', layer: arc.layer };
  }

  #reading(name: string, offset: number): Constraint {
    const scanner = this.#scanner;
    const left = this.#featureOf(name);
    const equal = scanner.equality() ?? scanner.fail('expected = or <>');
    const other = scanner.match(/([\p{L}_][\p{L}\p{N}_]*\$?)\.(?=\p{L})/uy);
    const clause: Constraint = other
      ? { kind: 'compare', sides: [left, this.#featureOf(other[1])], equal }
      : {
          kind: 'features',
          node: left.node,
          alternatives: [[{ ...left, test: scanner.values(equal) }]],
        };
    this.#readings.set(clause, offset);
    return clause;
  }

  #clause(): Constraint {
    const scanner: Scanner = this.#scanner;
    if (scanner.take('*')) return this.#arc(undefined);
    const measure = scanner.match(/(length|delta)\s*\(/y);
    if (measure) return this.#distance(measure[1] === 'delta');
    const offset = scanner.offset;
    const first = this.#node();
    if (scanner.take('.')) return this.#reading(first, offset);
    const arc = this.#arcs.get(first);
    if (arc) {
      const symbol = scanner.need(/><|<<|<>/y, '><, << or <> after the name of an arc');
      const otherOffset = scanner.offset;
      const other =
        this.#arcs.get(this.#node()) ?? scanner.fail('expected the name of an arc', otherOffset);
      const relation = SPAN_RELATIONS[symbol as keyof typeof SPAN_RELATIONS];
      return { kind: 'spans', relation, first: arc.ends, second: other.ends };
    }
    if (scanner.peek(/\[/y)) return this.#features(first);
    if (scanner.take('->>')) return { kind: 'dominates', top: first, below: this.#node() };
    if (scanner.peek(/-/y)) return this.#arc(first);
    const order = scanner.match(/<<?|>>?/y)?.[0];
    if (!order) return { kind: 'features', node: first, alternatives: [[]] };
    const second = this.#node();
    const around = order === '<<' && this.#arcs.get(second);
    if (around) return { kind: 'between', node: first, ends: around.ends };
    return { kind: 'distance', first, second, ...ORDERS[order] };
  }
}

export const parseRequest = (text: string): Request => new RequestParser(text).parse();

/** Anything else is a run of plain words. Quotation marks keep any text plain. */
export function isRequest(text: string): boolean {
  return !/^\s*"/.test(text) && /\S\s*\{|\w\s*(->|-\[|<<|\[.*[=\]])/.test(text);
}
