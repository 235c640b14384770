import type { Span } from '../../../code/ir/ir';
import { SAFE, type Safety } from '../../rules/safety';
import { type Mark, Memory, type Path, settled } from './memory';
import type { Scope } from './scope';
import type { Datum, Place } from './taint';
import { type FunctionCode, Thing } from './thing';
import type { Run, Unit } from './unit';
import { joinAll, type Proof, thingValue, truthOf, UNKNOWN, type Value } from './value';

/** Expressions evaluated for one entry, with everything that it calls. Real code stays far below this. */
const MAX_STEPS = 400_000;

/** Past this, an entry is in computing code, whose clean calls multiply with every loop and teach nothing. */
const LEISURELY_STEPS = 3000;

export class BoundExceeded extends Error {
  override readonly name = 'BoundExceeded';
}

/** Somewhere that a `break`, `continue` or `return` can go. */
export interface JumpTarget {
  kind: 'loop' | 'switch' | 'block';
  label: string | undefined;
  breaks: { mark: Mark; paths: Path[] };
  continues?: { mark: Mark; paths: Path[] };
}

/** One function that is being run, or a file's top level. */
export class Frame {
  /** False after a jump, until paths meet again. */
  isReachable = true;
  readonly jumps: JumpTarget[] = [];
  readonly returns: { mark: Mark; paths: Path[] };

  constructor(
    readonly run: Run,
    public scope: Scope,
    readonly code?: FunctionCode,
  ) {
    this.returns = { mark: run.memory.mark(), paths: [] };
  }

  get memory(): Memory {
    return this.run.memory;
  }

  get unit(): Unit {
    return this.scope.unit;
  }

  get isHurried(): boolean {
    return this.run.isSettingUp || this.run.steps > LEISURELY_STEPS;
  }

  place({ start, end }: Span): Place {
    return { file: this.unit.path, start, end };
  }

  textOf({ start, end }: Span): string {
    return this.unit.text.slice(start, end);
  }

  step(): void {
    this.run.steps += 1;
    if (this.run.steps > MAX_STEPS) {
      throw new BoundExceeded();
    }
  }

  inScope<T>(scope: Scope, work: () => T): T {
    const outer = this.scope;
    this.scope = scope;
    try {
      return work();
    } finally {
      this.scope = outer;
    }
  }

  /** Runs each branch from the current state, and continues with the join of those that get to their end. */
  eitherOf(branches: readonly (() => Value)[]): Value {
    const mark = this.memory.mark();
    const paths: Path[] = [];
    for (const branch of branches) {
      this.isReachable = true;
      this.leave({ mark, paths }, branch());
      this.memory.undo(mark);
    }
    return this.arrive({ mark, paths });
  }

  /** Ends the current path at a point where paths will meet. */
  leave({ mark, paths }: { mark: Mark; paths: Path[] }, result: Value = UNKNOWN): void {
    if (this.isReachable) {
      paths.push(this.memory.pathFrom(mark, result));
    }
    this.isReachable = false;
  }

  arrive({ mark, paths }: { mark: Mark; paths: readonly Path[] }): Value {
    this.memory.merge(mark, paths);
    this.isReachable = paths.length > 0;
    return tupleOf(this.memory, paths) ?? resultOf(paths);
  }

  /** Continues on the path where the value has this truth. */
  assume(value: Value, truth: boolean): void {
    for (const [datum, safety] of proofOf(value, truth) ?? []) {
      this.memory.prove(datum, safety);
    }
  }
}

export function newRun(unit: Unit): Run {
  const memory = new Memory();
  return {
    unit,
    memory,
    hits: [],
    ran: [],
    entries: [],
    stack: [],
    thrown: [],
    called: new Map(),
    steps: 0,
    skippedCalls: 0,
    lostTrack: false,
    isSettingUp: false,
    hasMetTaint: false,
    summarising: 0,
  };
}

export function proofOf(value: Value, truth: boolean): Proof | undefined {
  if (truth) {
    return value.ifTrue;
  }
  // Text that is false is empty, and so harmless. Joined text is a mix, which says nothing of its parts.
  const [only, second] = value.taints;
  return (
    value.ifFalse ??
    (only && !second && value.things.every(({ fields }) => !fields)
      ? new Map([[only.datum, SAFE]])
      : undefined)
  );
}

/** Go's several results are joined position by position, so that none is lost and an `err` keeps what it proves. */
function tupleOf(memory: Memory, paths: readonly Path[]): Value | undefined {
  const tuples = paths.map(({ result }) => result.things.find((thing) => thing.isTuple));
  const positions = paths.length > 1 ? tuples.find(Boolean)?.fields?.keys() : undefined;
  if (!positions) {
    return undefined;
  }
  const joined = new Thing(memory.now, false);
  joined.isTuple = true;
  for (const position of positions) {
    joined.field(position).value = resultOf(
      paths.map((path, index) => {
        const item = tuples[index]?.fields?.get(position)?.value;
        return { ...path, result: item ?? (position === '0' && !tuples[index] ? path.result : UNKNOWN) };
      }),
    );
  }
  return thingValue(joined);
}

/** Keeps what all the paths with a true result have proved, and likewise for false: that is how a validator works. */
function resultOf(paths: readonly Path[]): Value {
  const [first] = paths;
  if (!first || paths.length === 1) {
    return first?.result ?? UNKNOWN;
  }
  const result = joinAll(paths.map((path) => settled(path.result, path)));
  const ifTrue = commonProof(paths, true);
  const ifFalse = commonProof(paths, false);
  return ifTrue || ifFalse ? { ...result, ifTrue, ifFalse } : result;
}

function commonProof(paths: readonly Path[], truth: boolean): Proof | undefined {
  const [first, ...others] = paths
    .filter(({ result }) => truthOf(result) !== !truth)
    .map(({ checks, result }) => ({ checks, own: proofOf(result, truth) }));
  if (!first || (first.checks.size === 0 && !first.own)) {
    return undefined;
  }
  const common = new Map<Datum, Safety>();
  for (const datum of [...first.checks.keys(), ...(first.own?.keys() ?? [])]) {
    const proved = [first, ...others].map(
      ({ checks, own }) => (checks.get(datum) ?? 0) | (own?.get(datum) ?? 0),
    );
    common.set(
      datum,
      proved.reduce((a, b) => a & b),
    );
  }
  return common;
}
