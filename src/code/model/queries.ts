// Results that are kept, and computed again only when something that they read has changed.
import { hash } from 'node:crypto';
import * as z from 'zod';

/** A result is asked for under a few different inputs in one run, as facts about the project build up. */
const MAX_VERSIONS = 16;
/** Of a longer value only the hash is saved, which is enough until a query that uses it has to be computed again. */
const MAX_SAVED_LENGTH = 20_000;
const SWEEP_GROWTH = 1.25;
const MIN_RELEASED = 400;

export interface QueryDefinition<T> {
  /** It must be a function of its argument and of the queries that it asks. One that asks none is an input. */
  compute(argument: string): T;
  /** All that its users can observe. Default: its JSON. */
  describe?(value: T): string;
  /** Present if it is saved between runs. Of any other query only the hash is. */
  schema?: { parse(data: unknown): T };
  /** Its value holds on to parsed code. */
  isBulky?: boolean;
  /** For a query that may ask itself: what its cycle sees at first, and after each round. It must stop growing. */
  cycle?: { initial: T; widen(previous: T, next: T): T };
}

export const savedQueriesSchema = z.object({
  keys: z.array(z.string()),
  /** A key's position, the hash, the value as JSON or else empty, and the positions of the rows that it read. */
  rows: z.array(z.tuple([z.int(), z.string(), z.string(), z.array(z.int())])),
});
export type SavedQueries = z.infer<typeof savedQueriesSchema>;

interface Version {
  readonly node: Node;
  readonly hash: string;
  reads: readonly Version[];
  held?: { value: unknown };
  json?: string;
  /** The last run that needed it. */
  run: number;
}

interface Kind {
  readonly name: string;
  readonly definition: QueryDefinition<unknown>;
  readonly nodes: Map<string, Node>;
}

interface Node {
  readonly kind: Kind;
  readonly argument: string;
  /** `provisional` is finished, but part of a cycle that is not. */
  state: 'stale' | 'fresh' | 'running' | 'provisional' | 'dropped';
  /** The latest first. */
  versions: Version[];
  /** It was asked for by no other query. */
  isRoot: boolean;
  users?: Set<Node>;
  work?: Work;
}

/** One computation, with Tarjan's numbers for finding the cycle that it is in. */
interface Work {
  index: number;
  low: number;
  readonly reads: Set<Version>;
  value?: unknown;
  approximation: unknown;
  /** What it was last told by the other members of its cycle. While that stays the same, so does its value. */
  told: Map<Node, unknown>;
}

function nodeOf(kind: Kind, argument: string): Node {
  let node = kind.nodes.get(argument);
  if (!node) {
    node = { kind, argument, state: 'stale', versions: [], isRoot: false, users: undefined, work: undefined };
    kind.nodes.set(argument, node);
  }
  return node;
}

export class Queries {
  private readonly kinds = new Map<string, Kind>();
  private readonly inCycles: Node[] = [];
  private current: Work | undefined;
  private started = 0;
  private widenings = 0;
  private run = 0;
  private sizeAfterSweep = 0;
  /** True if something was computed that a saved copy lacks. */
  hasNews = false;

  define<T>(name: string, definition: QueryDefinition<T>): (argument: string) => T {
    const kind = { name, definition: definition as QueryDefinition<unknown>, nodes: new Map() };
    this.kinds.set(name, kind);
    return (argument) => this.ask(nodeOf(kind, argument)) as T;
  }

  /** Says that an input may have changed. */
  invalidate(kind: string, argument: string): void {
    const first = this.kinds.get(kind)?.nodes.get(argument);
    const waiting = first ? [first] : [];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      if (node.state === 'fresh') {
        node.state = 'stale';
        for (const user of node.users ?? []) {
          waiting.push(user);
        }
        node.users = undefined;
      }
    }
  }

  /** Now and then forgets what the run has not needed, so that a long-lived process does not grow. */
  endRun(): void {
    const size = (): number => [...this.kinds.values()].reduce((sum, { nodes }) => sum + nodes.size, 0);
    if (size() > this.sizeAfterSweep * SWEEP_GROWTH) {
      this.sweep();
      this.release();
      this.sizeAfterSweep = size();
    }
    this.run += 1;
  }

  /** After a large run, most of the memory is parsed code. Its hashes stay, and what is needed again is parsed again. */
  private release(): void {
    for (const { definition, nodes } of this.kinds.values()) {
      for (const { versions } of definition.isBulky && nodes.size > MIN_RELEASED ? nodes.values() : []) {
        for (const version of versions) {
          version.held = undefined;
        }
      }
    }
  }

  private sweep(): void {
    const kept = this.needed();
    for (const node of this.nodes) {
      node.state = node.versions[0] && kept.has(node.versions[0]) ? node.state : 'stale';
      node.versions = node.versions.filter((version) => kept.has(version));
      if (node.versions.length === 0) {
        node.kind.nodes.delete(node.argument);
        node.state = 'dropped';
      }
    }
    for (const { users } of this.nodes) {
      for (const user of users ?? []) {
        if (user.state === 'dropped') {
          users?.delete(user);
        }
      }
    }
  }

  save(): SavedQueries {
    const versions = this.nodes.flatMap((node) => node.versions);
    const positions = new Map(versions.map((version, position) => [version, position]));
    const keys = new Map<Node, number>();
    const rows: SavedQueries['rows'] = [];
    // The list grows by versions that were read, and have since been replaced.
    for (const { node, hash: valueHash, held, json, reads } of versions) {
      keys.set(node, keys.get(node) ?? keys.size);
      const read = reads.map((version) => {
        positions.set(version, positions.get(version) ?? versions.push(version) - 1);
        return positions.get(version) ?? 0;
      });
      const value = node.kind.definition.schema ? (json ?? (held && JSON.stringify(held.value))) : undefined;
      rows.push([
        keys.get(node) ?? 0,
        valueHash,
        value && (node.isRoot || value.length <= MAX_SAVED_LENGTH) ? value : '',
        read,
      ]);
    }
    this.hasNews = false;
    return { keys: [...keys.keys()].map(({ kind, argument }) => `${kind.name} ${argument}`), rows };
  }

  /** Everything is checked against the inputs before it is used. */
  restore({ keys, rows }: SavedQueries): void {
    const versions = rows.map(([key, valueHash, json]): Version => {
      const node = this.nodeFor(keys[key] ?? '');
      const version = { node, hash: valueHash, json: json || undefined, reads: [], run: -1 };
      node.versions.push(version);
      return version;
    });
    this.sizeAfterSweep = keys.length;
    for (const [position, version] of versions.entries()) {
      version.reads = (rows[position]?.[3] ?? []).flatMap((read) => versions[read] ?? []);
    }
  }

  private needed(): Set<Version> {
    const used = this.nodes.flatMap(({ versions }) => versions.filter(({ run }) => run === this.run));
    const kept = new Set(used);
    for (const version of kept) {
      for (const { node, hash: readHash } of version.reads) {
        for (const read of node.versions.filter((other) => other.hash === readHash)) {
          kept.add(read);
        }
      }
    }
    return kept;
  }

  private get nodes(): Node[] {
    return [...this.kinds.values()].flatMap(({ nodes }) => [...nodes.values()]);
  }

  private nodeFor(key: string): Node {
    const cut = key.indexOf(' ');
    const kind = this.kinds.get(key.slice(0, cut));
    if (!kind) {
      throw new Error(`There is no query for "${key.slice(0, 40)}".`);
    }
    return nodeOf(kind, key.slice(cut + 1));
  }

  private ask(node: Node): unknown {
    node.isRoot ||= !this.current;
    let version = this.refresh(node);
    if (version && !version.held) {
      const { json } = version;
      if (json === undefined) {
        node.versions.shift();
        version = this.evaluate(node, false);
      } else {
        version.held = { value: node.kind.definition.schema?.parse(JSON.parse(json)) };
      }
    }
    if (!version) {
      if (!node.kind.definition.cycle) {
        throw new Error(`The query "${node.kind.name} ${node.argument}" asks itself.`);
      }
      this.current?.told.set(node, node.work?.approximation);
      return node.work?.approximation;
    }
    this.current?.reads.add(version);
    return version.held?.value;
  }

  /** Undefined if it is in a cycle that is being worked out. */
  private refresh(node: Node): Version | undefined {
    const version = node.state === 'stale' ? this.evaluate(node, true) : undefined;
    if (node.state === 'fresh') {
      const fresh = version ?? node.versions[0];
      if (fresh) {
        fresh.run = this.run;
      }
      return fresh;
    }
    if (this.current && node.work) {
      this.current.low = Math.min(this.current.low, node.work.index, node.work.low);
    }
    return undefined;
  }

  private evaluate(node: Node, mayReuse: boolean): Version | undefined {
    const asker = this.current;
    const mark = this.inCycles.length;
    const isAgain = node.work !== undefined;
    const work = node.work ?? {
      index: 0,
      low: 0,
      reads: new Set(),
      told: new Map(),
      approximation: node.kind.definition.cycle?.initial,
    };
    work.index = ++this.started;
    work.low = Number.POSITIVE_INFINITY;
    node.work = work;
    node.state = 'running';
    this.current = work;
    try {
      const valid = mayReuse && !isAgain ? node.versions.find((old) => this.holds(old)) : undefined;
      return valid ? this.adopt(valid) : this.compute(node, work, mark);
    } catch (error) {
      for (const member of [node, ...this.inCycles.splice(mark)]) {
        member.state = 'stale';
        member.work = undefined;
      }
      throw error;
    } finally {
      this.current = asker;
    }
  }

  private holds({ reads }: Version): boolean {
    return reads.length > 0 && reads.every((read) => this.refresh(read.node)?.hash === read.hash);
  }

  private compute(node: Node, work: Work, mark: number): Version | undefined {
    const { definition } = node.kind;
    for (;;) {
      const before = this.widenings;
      if (!this.isAsBefore(work)) {
        work.told.clear();
        work.value = definition.compute(node.argument);
        if (work.low > work.index) {
          return this.finish(node, [...work.reads]);
        }
        const widened = definition.cycle?.widen(work.approximation, work.value);
        if (JSON.stringify(widened) !== JSON.stringify(work.approximation)) {
          this.widenings += 1;
          work.approximation = widened;
        }
      }
      node.state = 'provisional';
      this.inCycles.push(node);
      if (work.low < work.index) {
        return undefined;
      }
      if (this.widenings === before) {
        return this.finishCycle(node, mark);
      }
      for (const member of this.inCycles.slice(mark)) {
        member.state = member.state === 'fresh' ? 'fresh' : 'stale';
      }
      node.state = 'running';
    }
  }

  /** Brings the members that it asked up to date, in the order that it would ask them. */
  private isAsBefore({ told }: Work): boolean {
    return (
      told.size > 0 &&
      [...told].every(([other, answer]) => !this.refresh(other) && other.work?.approximation === answer)
    );
  }

  /** Each member rests on all that the cycle read, so that checking a saved result meets no cycle. */
  private finishCycle(head: Node, mark: number): Version | undefined {
    const members = [...new Set(this.inCycles.splice(mark))];
    const reads = [...new Set(members.flatMap(({ work }) => [...(work?.reads ?? [])]))];
    for (const member of members) {
      if (member.state === 'provisional') {
        this.finish(member, reads);
      }
      member.work = undefined;
    }
    return head.versions[0];
  }

  private finish(node: Node, reads: readonly Version[]): Version {
    const value = node.work?.value;
    const text = node.kind.definition.describe?.(value) ?? JSON.stringify(value) ?? '';
    const valueHash = text.length <= 28 ? text : hash('sha1', text, 'base64');
    const isInput = reads.length === 0;
    const same = isInput ? node.versions.find((old) => old.hash === valueHash) : undefined;
    this.hasNews ||= node.kind.definition.schema !== undefined;
    // What is not saved may hold more than its hash shows, such as positions, so only its latest value is kept.
    for (const old of node.kind.definition.schema ? [] : node.versions) {
      old.held = undefined;
    }
    const version = same ?? { node, hash: valueHash, reads, held: undefined, json: undefined, run: 0 };
    version.held = { value };
    return this.adopt(version);
  }

  private adopt(version: Version): Version {
    const { node } = version;
    if (node.versions[0] !== version) {
      node.versions = [version, ...node.versions.filter((old) => old !== version)].slice(0, MAX_VERSIONS);
    }
    node.state = 'fresh';
    node.work = undefined;
    version.run = this.run;
    for (const read of version.reads) {
      read.node.users = (read.node.users ?? new Set()).add(node);
    }
    return version;
  }
}
