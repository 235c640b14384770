// What one function's summary tells the rest of the project. Facts only build up within a run, round by round,
// and each round sees the same ones whichever worker solves what. So no order of files shows in a result.
import { fileOf } from '../../code/model/file-model';
import type { Queries } from '../../code/model/queries';
import { shortTrace, UNSAFE } from './heap/taint';
import { fieldsOnWayTo, namesKeeping } from './interpreter/channels';
import type { TaintShape } from './summaries/summary';

const MAX_STEPS = 8;

export class Facts {
  readonly received: (channel: string) => readonly TaintShape[];
  /** The fields of a keyed channel under which something was sent. */
  readonly fieldsSent: (channel: string) => readonly string[];
  readonly gives: (key: string) => boolean;
  /** For an inner function: it uses a name that gives untrusted data. */
  readonly isWoken: (id: string) => boolean;
  /** For a function's id or name: its arguments reach a sink. */
  readonly takes: (key: string) => boolean;
  /** The functions of a file that use the name of one that does. */
  readonly callersOfTakers: (path: string) => readonly string[];
  private readonly takers = new Set<string>();
  private readonly callers = new Map<string, string[]>();
  private readonly woken = new Set<string>();
  private readonly channels = new Map<string, TaintShape[]>();
  private readonly fields = new Map<string, string[]>();
  private readonly givers = new Set<string>();

  constructor(private readonly queries: Queries) {
    this.received = queries.define('channel', { compute: (channel) => this.channels.get(channel) ?? [] });
    this.fieldsSent = queries.define('fields-sent', { compute: (channel) => this.fields.get(channel) ?? [] });
    this.isWoken = queries.define('woken', { compute: (id) => this.woken.has(id) });
    this.takes = queries.define('takes', { compute: (key) => this.takers.has(key) });
    this.callersOfTakers = queries.define('takers-callers', {
      compute: (path) => this.callers.get(path) ?? [],
    });
    this.gives = queries.define('gives', { compute: (key) => this.givers.has(key) });
  }

  /** A run starts from nothing, so that facts which only hold each other up do not outlive their source. */
  clear(): void {
    const { channels, fields, givers, woken, takers, callers } = this;
    const all = {
      channel: channels,
      'fields-sent': fields,
      gives: givers,
      woken,
      takes: takers,
      'takers-callers': callers,
    };
    for (const [kind, facts] of Object.entries(all)) {
      for (const key of facts.keys()) {
        this.queries.invalidate(kind, key);
      }
      facts.clear();
    }
  }

  /** Not if the channel holds data that is as dangerous, since every reader would be solved again for nothing. */
  isNew(channel: string, { kind, safety, lasting }: TaintShape): boolean {
    const covers = (known: string, other: string): boolean => (BigInt(known) & ~BigInt(other)) === UNSAFE;
    return !this.channels
      .get(channel)
      ?.some(
        (known) => known.kind === kind && covers(known.safety, safety) && covers(known.lasting, lasting),
      );
  }

  /** Which trace is kept depends on the order of the calls. */
  send(channel: string, taint: TaintShape): void {
    for (const name of namesKeeping(channel).filter((other) => this.isNew(other, taint))) {
      this.channels.set(name, [
        ...(this.channels.get(name) ?? []),
        { ...taint, trace: shortTrace(taint.trace, MAX_STEPS) },
      ]);
      this.queries.invalidate('channel', name);
    }
    for (const [holder, field] of fieldsOnWayTo(channel)) {
      const known = this.fields.get(holder) ?? [];
      if (!known.includes(field)) {
        this.fields.set(holder, [...known, field].sort());
        this.queries.invalidate('fields-sent', holder);
      }
    }
  }

  wake(id: string): void {
    if (!this.woken.has(id)) {
      this.woken.add(id);
      this.queries.invalidate('woken', id);
    }
  }

  isTaker(key: string): boolean {
    return this.takers.has(key);
  }

  addTaker(key: string): void {
    if (!this.takers.has(key)) {
      this.takers.add(key);
      this.queries.invalidate('takes', key);
    }
  }

  addCallerOfTaker(id: string): void {
    const known = this.callers.get(fileOf(id)) ?? [];
    if (!known.includes(id)) {
      this.callers.set(fileOf(id), [...known, id].sort());
      this.queries.invalidate('takers-callers', fileOf(id));
    }
  }

  isGiver(key: string): boolean {
    return this.givers.has(key);
  }

  addGiver(key: string): void {
    if (!this.givers.has(key)) {
      this.givers.add(key);
      this.queries.invalidate('gives', key);
    }
  }
}
