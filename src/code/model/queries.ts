// Results that are kept, and computed again only when something that they read has changed.
import { hash } from 'node:crypto';
import { type Kind, type Node, nodeOf, type QueryDefinition, type Version, type Work } from './query-graph';
import { restoreRows, rowsOf, type SavedQueries } from './saved-queries';

/** A result is asked for under a few different inputs in one run, as facts about the project build up. */
const MAX_VERSIONS = 16;
const SWEEP_GROWTH = 1.25;
const MIN_RELEASED = 400;
const MAX_ADDED_SHARE = 0.1;

/** `fits` says whether a saved value holds, beyond what its queries show. */
export type AskPart<T> = (argument: string, compute: () => T, fits: (saved: T) => boolean) => T;

function newWork(approximation: unknown): Work {
  return { index: 0, low: 0, reads: new Set(), told: new Map(), approximation };
}

export class Queries {
  private readonly kinds = new Map<string, Kind>();
  private readonly inCycles: Node[] = [];
  private current: Work | undefined;
  private started = 0;
  private widenings = 0;
  private links = 0;
  private run = 0;
  private sizeAfterSweep = 0;
  /** The versions of the last whole copy, by number, and how many have been made since. */
  private whole: readonly Version[] = [];
  private added = 0;
  /** True if something was computed that a saved copy lacks. */
  hasNews = false;

  define<T>(name: string, definition: QueryDefinition<T>): (argument: string) => T {
    const kind = { name, definition: definition as QueryDefinition<unknown>, nodes: new Map() };
    this.kinds.set(name, kind);
    return (argument) => this.ask(nodeOf(kind, argument)) as T;
  }

  /** For a saved step of a query, which needs that query's state and so cannot be computed alone. */
  definePart<T>(name: string, schema: { parse(data: unknown): T }): AskPart<T> {
    const compute = (): never => {
      throw new Error(`The query "${name}" is a part of another.`);
    };
    const kind = { name, definition: { compute, schema, maxVersions: 4 }, nodes: new Map(), isPart: true };
    this.kinds.set(name, kind);
    return (argument, computePart, fits) =>
      this.askPart(nodeOf(kind, argument), computePart, (saved) => fits(saved as T)) as T;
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
        node.unlinkedAt = this.links;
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
    // It would hold on to all that is forgotten here.
    this.whole = [];
    const kept = this.needed();
    for (const node of this.nodes) {
      node.state = node.versions[0] && kept.has(node.versions[0]) ? node.state : 'stale';
      node.versions = node.versions.filter((version) => kept.has(version));
      if (node.versions.length === 0) {
        node.kind.nodes.delete(node.argument);
        node.state = 'dropped';
      }
    }
    for (const node of this.nodes) {
      node.users &&= [...new Set(node.users)].filter(({ state }) => state !== 'dropped');
    }
  }

  /** True if what the last whole copy lacks is so much that a new one is due. */
  get isWholeDue(): boolean {
    return this.added >= this.whole.length * MAX_ADDED_SHARE;
  }

  saveWhole(): SavedQueries {
    const numbers = new Map<Version, number>();
    const saved = rowsOf(this.versions, numbers);
    [this.whole, this.added, this.hasNews] = [[...numbers.keys()], 0, false];
    return { ...saved, swept: this.sizeAfterSweep };
  }

  /** What the last whole copy lacks. */
  saveAdded(): SavedQueries {
    this.hasNews = false;
    return rowsOf(this.versions, new Map(this.whole.map((version, number) => [version, number])));
  }

  /** Everything is checked against the inputs before it is used. */
  restore(whole: SavedQueries, added: SavedQueries = { keys: [], rows: [] }): void {
    this.whole = restoreRows(whole, this.kinds);
    restoreRows(added, this.kinds, this.whole);
    this.added = added.rows.length;
    this.sizeAfterSweep = whole.swept || whole.keys.length;
  }

  private get versions(): Version[] {
    // Several times as fast as `flatMap`.
    const all: Version[] = [];
    for (const { versions } of this.nodes) {
      all.push(...versions);
    }
    return all;
  }

  private needed(): Set<Version> {
    const used = this.versions.filter(({ run }) => run === this.run);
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
    return ([] as Node[]).concat(...[...this.kinds.values()].map(({ nodes }) => [...nodes.values()]));
  }

  private ask(node: Node): unknown {
    node.isRoot ||= !this.current;
    let version = this.refresh(node);
    if (version && !version.held) {
      const { json } = version;
      if (json === undefined) {
        node.versions.splice(0, node.kind.definition.schema ? 1 : 0);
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

  private askPart(node: Node, compute: () => unknown, fits: (saved: unknown) => boolean): unknown {
    const asker = this.current;
    const work = newWork(undefined);
    const valueIn = (version: Version): unknown => {
      version.held ??= { value: node.kind.definition.schema?.parse(JSON.parse(version.json ?? '')) };
      return version.held.value;
    };
    this.current = work;
    try {
      let version = node.versions.find((old) => fits(valueIn(old)) && this.holds(old));
      if (!version) {
        work.value = compute();
        node.work = work;
        version = this.finish(node, [...work.reads]);
      }
      asker?.reads.add(this.adopt(version));
      return valueIn(version);
    } finally {
      this.current = asker;
    }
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
    const work = node.work ?? newWork(node.kind.definition.cycle?.initial);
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
    return reads.length > 0 && reads.every((read) => this.isCurrent(read));
  }

  /** The state that a part rests on follows from what its asker read before it. */
  private isCurrent(read: Version): boolean {
    if (!read.node.kind.isPart) {
      return this.refresh(read.node)?.hash === read.hash;
    }
    const holds = read.node.state !== 'dropped' && this.holds(read);
    if (holds) {
      this.adopt(read);
    }
    return holds;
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
    const isAsOld = (old: Version): boolean =>
      old.hash === valueHash &&
      old.reads.length === reads.length &&
      old.reads.every((read, at) => read.node === reads[at]?.node && read.hash === reads[at].hash);
    const same = reads.length === 0 || !node.kind.definition.schema ? node.versions.find(isAsOld) : undefined;
    this.hasNews ||= node.kind.definition.schema !== undefined;
    // What is not saved may hold more than its hash shows, such as positions, so only its latest value is kept.
    for (const old of node.kind.definition.schema ? [] : node.versions) {
      old.held = undefined;
    }
    const version = same ?? {
      node,
      hash: valueHash,
      reads,
      held: undefined,
      json: undefined,
      run: 0,
      linkedAt: 0,
    };
    version.held = { value };
    this.added += same ? 0 : 1;
    return this.adopt(version);
  }

  private adopt(version: Version): Version {
    const { node } = version;
    if (node.versions[0] !== version) {
      node.versions = [version, ...node.versions.filter((old) => old !== version)].slice(
        0,
        node.kind.definition.maxVersions ?? MAX_VERSIONS,
      );
    }
    node.state = 'fresh';
    node.work = undefined;
    version.run = this.run;
    for (const { node: used } of version.reads) {
      if (version.linkedAt <= used.unlinkedAt) {
        used.users ??= [];
        used.users.push(node);
      }
    }
    version.linkedAt = ++this.links;
    return version;
  }
}
