import type { Expression, Span } from '../../../code/ir/ir';
import { lastStep } from '../../rules/patterns';
import { safetyFor } from '../../rules/safety';
import { evaluate } from './expressions';
import { readMember, writeAnywhere, writeField, writeIndex } from './fields';
import type { Frame } from './frame';
import { implicitOwner } from './java-members';
import { Cell } from './memory';
import { freeName } from './modules';
import { checkAssignment, checkNamedValue } from './sinks';
import { sourcesOnRead } from './sources';
import { isWorthChasing, sanitize } from './taint';
import { namesOf, openThing } from './thing';
import { thingValue, type Value, withStep, withTaints } from './value';

export function readName(frame: Frame, name: string, at: Span): Value {
  const cell = frame.scope.find(name);
  const owner = cell ? undefined : implicitOwner(frame, name);
  if (owner) {
    return readMember(frame, owner, name, at);
  }
  const value = cell ? frame.memory.read(cell) : freeName(frame.unit, name);
  frame.run.hasMetTaint ||= value.taints.some(isWorthChasing);
  // An import or a global can be a source by itself, as `from sys import argv` is.
  const [thing] = value.things;
  return thing?.isOpen && !thing.birth.memory && value.taints.length === 0
    ? withTaints(value, sourcesOnRead(frame, thing, name, at))
    : value;
}

/** What happens to a value as a variable takes it. */
export function assignVariable(frame: Frame, name: string, value: Value, at: Span): Value {
  if (name.startsWith('%')) {
    return value;
  }
  frame.run.hasMetTaint ||= value.taints.some(isWorthChasing);
  checkNamedValue(frame, name, value, at);
  nameAfterHolder(value, name);
  return withStep(value, { ...frame.place(at), action: 'assigned', subject: name });
}

/** Where a value's origin is unknown, rules can still go by what it is called, such as `db`. */
export function nameAfterHolder({ things }: Value, name: string): void {
  for (const thing of things) {
    if (thing.isOpen && thing.birth.memory) {
      thing.addNames([`?${name}`]);
    }
  }
}

export function assignTo(frame: Frame, target: Expression, value: Value, at: Span): Value {
  const stored = (): Value => withStep(value, { ...frame.place(at), action: 'assigned', subject: '' });
  if (target.kind === 'name') {
    assignName(frame, target.name, value, at);
  } else if (target.kind === 'member') {
    const owner = evaluate(frame, target.object);
    checkAssignment(frame, owner, `.${target.name}`, [value], at);
    if (frame.unit.language === 'javascript') {
      checkAssignment(frame, owner, '[]', [value], at);
    }
    writeField(frame, owner, target.name, assignVariable(frame, target.name, value, at));
  } else if (target.kind === 'index') {
    const owner = evaluate(frame, target.object);
    const key = evaluate(frame, target.index);
    checkAssignment(frame, owner, '[]', [key, value], at);
    if (typeof key.constant === 'string') {
      checkAssignment(frame, owner, `.${key.constant}`, [value], at);
    }
    checkNamedValue(
      frame,
      typeof key.constant === 'string' ? key.constant : frame.textOf(target.object),
      value,
      at,
    );
    writeIndex(frame, owner, key, stored());
  } else if (target.kind === 'element') {
    writeAnywhere(frame, evaluate(frame, target.of), stored());
  }
  return value;
}

function assignName(frame: Frame, name: string, value: Value, at: Span): void {
  const cell = frame.scope.find(name);
  const assigned = assignVariable(frame, name, cell?.type ? valueOfType(frame, value, cell.type) : value, at);
  const owner = cell ? undefined : implicitOwner(frame, name);
  if (cell) {
    frame.memory.write(cell, assigned);
  } else if (owner) {
    writeField(frame, owner, name, assigned);
  } else {
    frame.scope.declare(name, new Cell(assigned, frame.memory.now));
  }
}

/** A declared type names a value for the rules, gives it a class, or shows that it cannot hold an attack. */
export function valueOfType(frame: Frame, value: Value, type: Expression): Value {
  if (value.constant !== undefined) {
    return value;
  }
  if (frame.unit.rules.set.harmlessTypes.test(writtenName(type))) {
    return { ...value, taints: value.taints.filter(({ kind }) => kind === 'random') };
  }
  if (frame.unit.language === 'go' && writtenName(type) === 'string') {
    // Go checks types at run time too, so this cannot be an object.
    return { ...value, taints: sanitize(value.taints, safetyFor(['nosql-operator'])) };
  }
  const typed = value.things.length > 0 ? value : { ...value, things: [openThing(frame.memory.now, [])] };
  const open = typed.things.filter((thing) => thing.isOpen && !thing.prototype);
  if (open.length > 0) {
    const declared = evaluate(frame, type);
    const ownClass = declared.things.find((thing) => thing.code?.kind === 'class');
    for (const thing of open) {
      thing.addNames(namesOf(declared));
      thing.prototype = ownClass;
      thing.mayBeSubclass = ownClass !== undefined;
    }
    if (ownClass?.code?.kind === 'class' && ownClass.code.definition.isEnum) {
      return { ...typed, taints: [] };
    }
  }
  return typed;
}

export function unknownOfType(frame: Frame, name: string, type: Expression | undefined): Value {
  const value = thingValue(openThing(frame.memory.now, [`?${name}`]));
  return type ? valueOfType(frame, value, type) : value;
}

function writtenName(expression: Expression): string {
  return expression.kind === 'name' || expression.kind === 'member' ? lastStep(expression.name) : '';
}

/** The project's own types have no library name, so the written one is always among them. */
export function namesOfType(frame: Frame, type: Expression): string[] {
  return [...namesOf(evaluate(frame, type)), `?${writtenName(type)}`];
}

export function namesOfAnnotation(frame: Frame, annotation: Expression): string[] {
  return namesOfType(frame, annotation.kind === 'call' ? annotation.callee : annotation);
}
