// A parsed request in Grew's syntax. docs/queries.md describes the language.
import { UserError } from '../errors.ts';

/** A mistake in a query, at an offset into its text. */
export class QueryError extends UserError {
  readonly offset: number;
  readonly problem: string;

  constructor(query: string, offset: number, problem: string) {
    const lines = query.slice(0, offset).split('\n');
    const line = query.includes('\n') ? `line ${lines.length}, ` : '';
    const near = query.slice(offset).split('\n')[0].slice(0, 20);
    const place = `${line}column ${lines[lines.length - 1].length + 1}`;
    super(`The query is wrong at ${place}${near ? ` (“${near}”)` : ', its end'}: ${problem}.`);
    this.offset = offset;
    this.problem = problem;
  }
}

/** Whether a value, which is undefined where the feature is missing, meets a condition. */
export type Test = (value: string | undefined) => boolean;

export interface FeatureTest {
  /** For the label of a named arc, the arc's layer. */
  layer?: LayerName;
  feature: string;
  test: Test;
}

/** The two ends of an arc. */
export type Ends = [head: string, dependent: string];

export type Constraint =
  /** One of the alternatives must hold, in all its features. */
  | { kind: 'features'; node: string; alternatives: FeatureTest[][] }
  /** An undefined end is the wildcard `*`. */
  | { kind: 'arc'; head?: string; dependent?: string; label: Test }
  | { kind: 'dominates'; top: string; below: string }
  /** The test gets the second node's position minus the first's. */
  | {
      kind: 'distance';
      first: string;
      second: string;
      test(delta: number): boolean;
      exactly?: number;
    }
  | { kind: 'compare'; sides: [FeatureOf, FeatureOf]; equal: boolean }
  | { kind: 'spans'; relation: 'crosses' | 'inside' | 'apart'; first: Ends; second: Ends }
  | { kind: 'between'; node: string; ends: Ends };

export interface LayerName {
  name: string;
  offset: number;
}

export interface FeatureOf {
  node: string;
  feature: string;
  /** For the label of a named arc, the arc's layer. */
  layer?: LayerName;
}

/** Without a layer, it speaks of the layer that is searched. */
export type Clause = Constraint & { layer?: LayerName };

export interface Block {
  /** The nodes that this block is the first to name. */
  nodes: string[];
  clauses: Clause[];
}

export const SHAPES = ['projective', 'tree', 'forest', 'cyclic'] as const;

export type Global = { layer?: LayerName } & (
  | { kind: 'shape'; shape: (typeof SHAPES)[number]; wanted: boolean }
  | { kind: 'metadata'; key: string; test: Test }
);

export interface Request {
  pattern: Block;
  filters: (Block & { wanted: boolean })[];
  globals: Global[];
  /** The pattern's named arcs. */
  arcs: Map<string, { ends: Ends; layer?: LayerName }>;
}
