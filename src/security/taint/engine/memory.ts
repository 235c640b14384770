import type { Expression } from '../../../code/ir/ir';
import { type Safety, UNSAFE } from '../../rules/safety';
import type { Datum, Taint } from './taint';
import { addsTo, join, type Value } from './value';

/** Tells what was made before a point from what was made after it. */
export interface Birth {
  readonly memory: Memory | undefined;
  readonly time: number;
}

/** A variable or a field. */
export class Cell {
  /** For a lazy variable: computes the value at the first read. */
  pending: (() => Value) | undefined;
  /** A variable's declared type, which also holds for what is assigned later. */
  type: Expression | undefined;

  constructor(
    public value: Value,
    readonly birth: Birth,
  ) {}
}

export interface Mark {
  readonly writes: number;
  readonly checks: number;
  readonly time: number;
}

/** One way of getting from a mark to some later point: what changed on the way, and a result. */
export interface Path {
  readonly values: ReadonlyMap<Cell, Value>;
  readonly checks: ReadonlyMap<Datum, Safety>;
  readonly result: Value;
}

/** Told of every access while it is in place. */
export interface Observer {
  onRead?(cell: Cell): void;
  onWrite?(cell: Cell, value: Value): void;
}

/**
 * The state of the current path. Cells are changed in place and each change is logged, so a branch costs
 * only what it changes: run it, note the changes, undo them, and at the end join the notes.
 */
export class Memory {
  now: Birth = { memory: this, time: 0 };
  readonly observers: Observer[] = [];
  private readonly writes: { cell: Cell; before: Value }[] = [];
  private readonly checks: { datum: Datum; before: Safety }[] = [];

  read(cell: Cell): Value {
    const { pending } = cell;
    if (pending) {
      // Cleared first, since imports can be circular.
      cell.pending = undefined;
      cell.value = pending();
    }
    for (const observer of this.observers) {
      observer.onRead?.(cell);
    }
    return cell.value;
  }

  write(cell: Cell, value: Value): void {
    const before = cell.pending ? this.read(cell) : cell.value;
    for (const observer of this.observers) {
      observer.onWrite?.(cell, value);
    }
    this.writes.push({ cell, before });
    cell.value = value;
  }

  prove(datum: Datum, safety: Safety): void {
    if ((safety & ~datum.checked) !== 0) {
      this.checks.push({ datum, before: datum.checked });
      datum.checked |= safety;
    }
  }

  mark(): Mark {
    this.now = { memory: this, time: this.now.time + 1 };
    return { writes: this.writes.length, checks: this.checks.length, time: this.now.time };
  }

  isOlder({ birth }: { birth: Birth }, mark: Mark): boolean {
    return birth.memory !== this || birth.time < mark.time;
  }

  pathFrom(mark: Mark, result: Value): Path {
    return {
      values: new Map(this.writes.slice(mark.writes).map(({ cell }) => [cell, cell.value])),
      checks: new Map(this.checks.slice(mark.checks).map(({ datum }) => [datum, datum.checked])),
      result,
    };
  }

  undo(mark: Mark): void {
    for (const { cell, before } of this.writes.splice(mark.writes).reverse()) {
      cell.value = before;
    }
    for (const { datum, before } of this.checks.splice(mark.checks).reverse()) {
      datum.checked = before;
    }
  }

  /** Goes back to the mark and continues as if any of the paths had been taken. True if that taught anything new. */
  merge(mark: Mark, paths: readonly Path[]): boolean {
    this.undo(mark);
    let hasGrown = false;
    for (const cell of new Set(paths.flatMap((path) => [...path.values.keys()]))) {
      const isOlder = this.isOlder(cell, mark);
      // What was made on one path does not exist on the others.
      const value = paths
        .filter((path) => isOlder || path.values.has(cell))
        .map((path) => {
          const onPath = path.values.get(cell) ?? cell.value;
          return paths.length > 1 ? settled(onPath, path) : onPath;
        })
        .reduce(join);
      hasGrown ||= isOlder && addsTo(cell.value, value);
      this.write(cell, value);
    }
    for (const datum of paths[0]?.checks.keys() ?? []) {
      this.prove(
        datum,
        paths.map((path) => path.checks.get(datum) ?? UNSAFE).reduce((a, b) => a & b),
      );
    }
    return hasGrown;
  }
}

/** What sanitizers and guards together have established, now or at the end of a path. */
export function safetyOf(taint: Taint, path?: Path): Safety {
  let { safety } = taint;
  for (let datum: Datum | undefined = taint.datum; datum; datum = datum.parent) {
    safety |= path?.checks.get(datum) ?? datum.checked;
  }
  return safety;
}

/** Writes a path's guards into the value, because they stop holding for the data once paths are joined. */
export function settled(value: Value, path: Path): Value {
  if (value.taints.length === 0 || path.checks.size === 0) {
    return value;
  }
  return { ...value, taints: value.taints.map((taint) => ({ ...taint, safety: safetyOf(taint, path) })) };
}
