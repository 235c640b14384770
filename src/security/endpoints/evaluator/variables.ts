// Names: local variables, the globals of files, and what imports lead to.
import type { Expression, ExpressionOf } from '../../../code/ir/ir';
import { NOWHERE, namesCode } from '../../../code/model/declarations';
import { GLOBAL_MARK, idOf, TOP_LEVEL } from '../../../code/model/file-model';
import type { Referent } from '../../../code/model/semantics';
import { runFunction } from './calls';
import type { Frame, Machine, Scope } from './machine';
import { holderAround, readMember, readStatic, writeMember } from './members';
import { callWith, either, failure, force, type Held, peek, unknown, type Value } from './values';

/** By a custom that languages share, such a variable holds what went wrong. */
export const ERROR_NAME = /^(err|error)\d*$|[a-z]Err(or)?$/;

export function readName(frame: Frame, expression: ExpressionOf<'name'>): Held {
  const { machine, file } = frame;
  const { name, variable } = expression;
  if (variable !== undefined && !variable.startsWith(GLOBAL_MARK)) {
    return scopeWith(frame, variable)?.variables.get(variable) ?? unknown({ names: [`?${name}`] });
  }
  const holder = holderAround(frame, name, 'field');
  return holder
    ? readMember(frame, expression, holder, name)
    : readGlobal(machine, file, variable?.slice(1) ?? name);
}

function scopeWith({ scope: innermost }: Frame, key: string): Scope | undefined {
  let scope: Scope | undefined = innermost;
  while (scope && !scope.variables.has(key)) {
    scope = scope.parent;
  }
  return scope;
}

function readGlobal(machine: Machine, file: string, name: string): Held {
  const { variables } = machine.globalsOf(file);
  const known = variables.get(GLOBAL_MARK + name);
  if (known) {
    return unlessChanging(machine, file, name, known);
  }
  const declaration = machine.program.declaration(file, name);
  if (declaration?.initialiser) {
    return readVariable(machine, file, name);
  }
  const resolve = (): Held => fromReferent(machine, file, machine.resolution.name(file, name, false));
  const isHere = declaration?.value?.kind === 'function' || declaration?.value?.kind === 'class';
  const value = isHere ? resolve() : machine.defer(resolve, [file, name]);
  variables.set(GLOBAL_MARK + name, value);
  return value;
}

/** By the time of a request, a flag or a cache may hold anything. */
function unlessChanging(machine: Machine, file: string, name: string, held: Held): Held {
  const isChanging = machine.isWalking && held.kind === 'constant' && machine.program.assigns(file, name);
  return isChanging ? unknown({ names: [`?${name}`] }) : held;
}

function readVariable(machine: Machine, file: string, name: string): Held {
  const { variables } = machine.globalsOf(file);
  const { initialiser, value } = machine.program.declaration(file, name) ?? {};
  if (!variables.has(GLOBAL_MARK + name)) {
    const isAlone =
      initialiser !== undefined && machine.program.signature(initialiser)?.form === 'initialiser';
    runOnce(machine, isAlone ? initialiser : idOf(file, TOP_LEVEL));
  }
  const found = variables.get(GLOBAL_MARK + name);
  if (found) {
    return unlessChanging(machine, file, name, found);
  }
  // A file may add to a variable of the same name that it takes from another.
  const inherited = machine.resolution.from(file).fromWildcards(file, name);
  if (inherited?.kind === 'variable' && inherited.file !== file) {
    return machine.defer(
      () => readGlobal(machine, inherited.file, inherited.name),
      [inherited.file, inherited.name],
    );
  }
  return value && namesCode(value)
    ? fromReferent(machine, file, machine.resolution.from(file).expression(file, value))
    : unknown({ names: [`?${name}`] });
}

/** For a top level, or a function that gives a variable its first value. */
export function runOnce(machine: Machine, id: string): Held {
  const known = machine.once.get(id);
  if (known) {
    return known;
  }
  machine.once.set(id, unknown());
  const result = machine.aside(() =>
    runFunction({ kind: 'function', id }, callWith(machine.frameOf(id), NOWHERE, [])),
  );
  machine.once.set(id, result);
  return result;
}

export function fromReferent(machine: Machine, file: string, referent: Referent | undefined): Held {
  switch (referent?.kind) {
    case 'function':
    case 'class':
      return { kind: referent.kind, id: referent.id };
    case 'module':
      return { kind: 'module', place: referent.place, file };
    case 'library':
      return unknown({ names: referent.names });
    case 'variable': {
      const { owner, name, members } = referent;
      const frame = machine.frameOf(idOf(referent.file, TOP_LEVEL));
      const whole = owner ? readStatic(frame, owner, name) : readVariable(machine, referent.file, name);
      return members.reduce((value, member) => readMember(frame, NOWHERE, force(value), member), whole);
    }
    default:
      return unknown();
  }
}

export function importOf(frame: Frame, expression: ExpressionOf<'import'>): Held {
  const { machine, file } = frame;
  return machine.defer(
    () => fromReferent(machine, file, machine.resolution.from(file).imported(file, expression)),
    [frame, expression],
  );
}

/** What was to be made from an absent credential has failed. */
export function asHeldBy(name: string, value: Held): Held {
  return value.kind === 'absent' && ERROR_NAME.test(name) ? failure() : value;
}

export function declareVariable(frame: Frame, key: string, value: Held): void {
  setIn(frame, key.startsWith(GLOBAL_MARK) ? frame.machine.globalsOf(frame.file) : frame.scope, key, value);
}

export function writeName(frame: Frame, target: ExpressionOf<'name'>, given: Held): void {
  const { machine, file } = frame;
  const { name, variable } = target;
  const value = asHeldBy(name, given);
  const isLocal = variable !== undefined && !variable.startsWith(GLOBAL_MARK);
  const holder = isLocal ? undefined : holderAround(frame, name, 'field');
  if (holder) {
    writeMember(frame, target, holder, name, value);
  } else if (isLocal) {
    setIn(frame, scopeWith(frame, variable) ?? frame.base, variable, value);
  } else {
    const referent = variable === undefined ? machine.resolution.name(file, name, false) : undefined;
    const home = referent?.kind === 'variable' ? referent.file : file;
    setIn(frame, machine.globalsOf(home), variable ?? GLOBAL_MARK + name, value);
  }
}

/** A frame's branches take back and join what it writes. Where a caller's branch is undecided, the old value may stay. */
export function setIn(frame: Frame, scope: Scope, key: string, value: Held): void {
  const { machine, journal } = frame;
  const before = scope.variables.get(key);
  if (journal) {
    const overwritten = journal.get(scope) ?? new Map<string, Held | undefined>();
    journal.set(scope, overwritten.has(key) ? overwritten : overwritten.set(key, before));
  }
  const isUnsure =
    before && !journal && machine.thread.branch && scope !== frame.scope && scope !== frame.base;
  machine.store(scope.variables, scope.epoch, key, isUnsure ? joinHeld(machine, [before, value]) : value);
}

export function joinHeld(machine: Machine, values: readonly Held[]): Held {
  const [first] = values;
  return first && values.every((value) => value === first)
    ? first
    : machine.lift(values, () => either(values.map(force)));
}

/** Replaces a local variable's value with what a condition has shown it to be. */
export function refineName(
  frame: Frame,
  target: Expression,
  refine: (value: Value, name: string) => Value,
): void {
  const { variable, name = '' } = target.kind === 'name' ? target : {};
  const scope = variable === undefined ? undefined : scopeWith(frame, variable);
  const value = variable === undefined ? undefined : peek(scope?.variables.get(variable));
  const refined = value && refine(value, name);
  if (scope && variable !== undefined && refined && refined !== value) {
    setIn(frame, scope, variable, refined);
  }
}
