// What is kept of queries: their results, and what each one read.

export interface QueryDefinition<T> {
  /** It must be a function of its argument and of the queries that it asks. One that asks none is an input. */
  compute(argument: string): T;
  /** All that its users can observe. Default: its JSON. */
  describe?(value: T): string;
  /** Present if it is saved between runs. Of any other query only the hash is. */
  schema?: { parse(data: unknown): T };
  /** Its value holds on to parsed code. */
  isBulky?: boolean;
  /** How many results to keep for one argument, where they are large. */
  maxVersions?: number;
  /** For a query that may ask itself: what its cycle sees at first, and after each round. It must stop growing. */
  cycle?: { initial: T; widen(previous: T, next: T): T };
}

export interface Version {
  readonly node: Node;
  readonly hash: string;
  reads: readonly Version[];
  held?: { value: unknown };
  json?: string;
  /** The last run that needed it. */
  run: number;
  /** When its node was last added to the users of all that it read. */
  linkedAt: number;
}

export interface Kind {
  readonly name: string;
  readonly definition: QueryDefinition<unknown>;
  readonly nodes: Map<string, Node>;
  readonly isPart?: boolean;
}

export interface Node {
  readonly kind: Kind;
  readonly argument: string;
  /** `provisional` is finished, but part of a cycle that is not. */
  state: 'stale' | 'fresh' | 'running' | 'provisional' | 'dropped';
  /** The latest first. */
  versions: Version[];
  /** It was asked for by no other query. */
  isRoot: boolean;
  /** One may be there twice. */
  users: Node[] | undefined;
  /** When that list was last emptied. */
  unlinkedAt: number;
  work?: Work;
}

/** One computation, with Tarjan's numbers for finding the cycle that it is in. */
export interface Work {
  index: number;
  low: number;
  readonly reads: Set<Version>;
  value?: unknown;
  approximation: unknown;
  /** What it was last told by the other members of its cycle. While that stays the same, so does its value. */
  told: Map<Node, unknown>;
}

export function nodeOf(kind: Kind, argument: string): Node {
  let node = kind.nodes.get(argument);
  if (!node) {
    node = {
      kind,
      argument,
      state: 'stale',
      versions: [],
      isRoot: false,
      users: undefined,
      unlinkedAt: 0,
      work: undefined,
    };
    kind.nodes.set(argument, node);
  }
  return node;
}
