import { BoundExceeded, Frame, newRun } from './frame';
import { Cell } from './memory';
import { Scope } from './scope';
import { runStatements } from './statements';
import { openThing, Thing } from './thing';
import type { Run, Unit } from './unit';
import { thingValue, UNKNOWN, type Value } from './value';

/** Each file that is being loaded holds part of the call stack, and import chains can be very long. */
const MAX_NESTED_LOADS = 40;
let nestedLoads = 0;

/** Runs a file's top level, once. What it changes stays, whichever analysis happened to need the file first. */
export function topLevelOf(unit: Unit): { scope: Scope; run: Run } {
  if (unit.scope && unit.topLevel) {
    return { scope: unit.scope, run: unit.topLevel };
  }
  const scope = new Scope(unit);
  const run = newRun(unit);
  if (nestedLoads >= MAX_NESTED_LOADS) {
    return { scope, run };
  }
  unit.scope = scope;
  unit.topLevel = run;
  for (const name of unit.definition.locals ?? []) {
    scope.declare(name, new Cell(UNKNOWN, run.memory.now));
  }
  if (unit.language === 'javascript') {
    declareCommonJs(scope, run);
  }
  nestedLoads += 1;
  try {
    runStatements(new Frame(run, scope), unit.definition.body);
  } catch (error) {
    if (!(error instanceof BoundExceeded)) {
      throw error;
    }
    run.lostTrack = true;
  } finally {
    nestedLoads -= 1;
  }
  forgetReassigned(unit, scope);
  return { scope, run };
}

/** A top-level flag that some function assigns can have any value by the time another one reads it. */
function forgetReassigned({ text }: Unit, scope: Scope): void {
  for (const [name, cell] of scope.variables ?? []) {
    if (
      cell.value.constant !== undefined &&
      /^\w+$/.test(name) &&
      new RegExp(`^[ \\t]+(${name}\\s*([-+|&]?=[^=]|\\+\\+|--)|global .*\\b${name}\\b)`, 'm').test(text)
    ) {
      cell.value = thingValue(openThing(cell.birth, [`?${name}`]));
    }
  }
}

function declareCommonJs(scope: Scope, { memory }: Run): void {
  const exports = thingValue(new Thing(memory.now, false));
  const module = new Thing(memory.now, false);
  module.field('exports').value = exports;
  scope.declare('exports', new Cell(exports, memory.now));
  scope.declare('module', new Cell(thingValue(module), memory.now));
}

/** For lazy variables and static fields, whose value must not depend on the path that first reads them. */
export function evaluateApart(scope: Scope, work: (frame: Frame) => Value): Value {
  const { hits, entries, ran } = topLevelOf(scope.unit).run;
  return work(new Frame({ ...newRun(scope.unit), hits, entries, ran }, scope));
}
