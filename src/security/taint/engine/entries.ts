import type { FunctionDefinition } from '../../../code/ir/ir';
import { classMember, definitionOf, isClass, methodsOf } from './classes';
import { deepTaints } from './fields';
import { BoundExceeded, Frame, newRun } from './frame';
import { runEntry } from './functions';
import { freeName } from './modules';
import type { Scope } from './scope';
import type { Place } from './taint';
import type { FunctionCode, Thing } from './thing';
import { topLevelOf } from './top-level';
import type { Entry, Hit, Run, Unit } from './unit';
import { thingValue } from './value';

interface Found {
  /** They may lie in other files. */
  hits: Hit[];
  /** Functions on which the work was cut short. */
  bounded: (Place & { name: string })[];
  /** Names of the functions and variables through which other files can get untrusted data. */
  givers: string[];
}

/** What starts in one outermost function, with the functions inside it. */
export interface EntryResult extends Found {
  /** Where the file's functions start that it ran or called. An edit to any other leaves it as it is. */
  ran: number[];
}

/** Everything that starts in one file. */
export interface UnitResult extends Found {
  /** By where the function starts. */
  entries: ReadonlyMap<number, EntryResult>;
  ranAtTopLevel: number[];
}

/** Entries in `kept` are not run again. */
export function analyseUnit(unit: Unit, kept: ReadonlyMap<number, EntryResult> = new Map()): UnitResult {
  return new UnitAnalysis(unit, kept).run();
}

function newEntryResult(): EntryResult {
  return { hits: [], bounded: [], givers: [], ran: [] };
}

class UnitAnalysis {
  /** The top level's own results; while an outermost function is run, that function's. */
  private result = newEntryResult();
  private isInFunction = false;
  private readonly entries = new Map<number, EntryResult>();
  private readonly done = new Map<FunctionDefinition, Set<string>>();
  private readonly classes = new Set<object>();
  private readonly scope: Scope;
  private readonly topLevel: Run;

  constructor(
    private readonly unit: Unit,
    private readonly kept: ReadonlyMap<number, EntryResult>,
  ) {
    ({ scope: this.scope, run: this.topLevel } = topLevelOf(unit));
  }

  run(): UnitResult {
    const { unit, scope, topLevel, result } = this;
    const frame = new Frame(newRun(unit), scope);
    for (const statement of unit.definition.body) {
      const cell =
        statement.kind === 'declare' && statement.value?.kind !== 'import'
          ? scope.find(statement.name)
          : undefined;
      if (cell) {
        frame.memory.read(cell);
      }
    }
    for (const [name, cell] of scope.variables ?? []) {
      if (!cell.pending && cell.value.taints.length > 0) {
        result.givers.push(name);
      }
    }
    const receivers = new Set((unit.definition.methods ?? []).map(({ receiver }) => receiver));
    topLevel.entries.push(
      ...[...receivers].flatMap((name) => freeName(unit, name).things).map((target) => ({ target })),
    );

    this.runAll(topLevel.entries);
    result.hits.push(...topLevel.hits);
    if (topLevel.lostTrack) {
      result.bounded.push({ file: unit.path, start: 0, end: 0, name: 'the top level' });
    }
    const all = [result, ...this.entries.values()];
    return {
      hits: all.flatMap(({ hits }) => hits),
      bounded: all.flatMap(({ bounded }) => bounded),
      givers: all.flatMap(({ givers }) => givers),
      entries: this.entries,
      ranAtTopLevel: [...result.ran, ...this.ownStarts(topLevel)],
    };
  }

  private ownStarts({ ran }: Run): number[] {
    return [...new Set(ran)]
      .filter(({ scope }) => scope.unit === this.unit)
      .map(({ definition }) => definition.start);
  }

  /** The list can grow while it is worked through. */
  private runAll(entries: readonly Entry[]): void {
    for (const entry of entries) {
      const { target } = entry;
      if (target.code?.kind === 'function') {
        // A handler that a framework is known to call says more than the same function with nothing known.
        const isRegistered =
          !entry.parameters && entries.some((other) => other.target === target && other.parameters);
        if (!isRegistered) {
          this.runFunction(target.code, entry);
        }
      } else if (target.code?.kind === 'bound') {
        const { self } = target.code;
        this.runAll(target.code.target.things.map((thing) => ({ ...entry, target: thing, self })));
      } else {
        this.runClass(target);
      }
    }
  }

  private runClass(target: Thing): void {
    if (!isClass(target) || this.classes.has(target.code.definition)) {
      return;
    }
    this.classes.add(target.code.definition);
    this.isolated({ start: 0, end: 0, name: target.code.definition.name }, (frame) => {
      for (const field of target.code.definition.fields.filter(({ isStatic }) => isStatic)) {
        const value = classMember(frame, target, field.name, thingValue(target));
        frame.run.entries.push(
          ...(value?.things ?? []).filter((thing) => thing.code).map((thing) => ({ target: thing })),
        );
      }
    });
    const methods = methodsOf(target).filter((method) => definitionOf(method)?.body);
    this.runAll(methods.map((method) => ({ target: method })));
  }

  private runFunction(code: FunctionCode, entry: Entry): void {
    const { definition } = code;
    const ways = this.done.get(definition) ?? new Set();
    const way = entry.parameters?.join() ?? '';
    if (ways.has(way) || (code.scope.unit !== this.unit && !entry.parameters)) {
      return;
    }
    this.done.set(definition, ways.add(way));
    if (this.isInFunction || code.scope.unit !== this.unit) {
      this.runAsEntry(code, entry);
      return;
    }
    const kept = this.kept.get(definition.start);
    const result = kept ?? this.entries.get(definition.start) ?? newEntryResult();
    this.entries.set(definition.start, result);
    if (!kept) {
      const outer = this.result;
      [this.result, this.isInFunction] = [result, true];
      this.runAsEntry(code, entry);
      [this.result, this.isInFunction] = [outer, false];
    }
  }

  private runAsEntry(code: FunctionCode, entry: Entry): void {
    const { definition } = code;
    this.isolated(definition, (frame) => {
      const returned = runEntry(frame, code, entry);
      // Counters and ids are often random, and only a name that suggests a secret is worth following to its users.
      const mayBeSecret = /rand|token|secret|key|code|pass|nonce|salt|otp|generat|uid/i.test(definition.name);
      if (returned && deepTaints(frame, returned).some(({ kind }) => kind !== 'random' || mayBeSecret)) {
        this.result.givers.push(definition.name);
      }
    });
  }

  /** Inner functions are run before the changes are undone, while the variables around them still have their values. */
  private isolated(
    { start, end, name }: Pick<FunctionDefinition, 'start' | 'end' | 'name'>,
    work: (frame: Frame) => void,
  ): void {
    const run = newRun(this.unit);
    const mark = run.memory.mark();
    try {
      work(new Frame(run, this.scope));
    } catch (error) {
      if (!(error instanceof BoundExceeded || error instanceof RangeError)) {
        throw error;
      }
      run.lostTrack = true;
    }
    if (run.lostTrack) {
      this.result.bounded.push({ file: this.unit.path, start, end, name });
    }
    this.result.hits.push(...run.hits);
    this.result.ran.push(...this.ownStarts(run));
    this.runAll(run.entries);
    run.memory.undo(mark);
  }
}
