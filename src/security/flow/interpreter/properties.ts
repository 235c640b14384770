// Members that are read and written through methods, which code does not write out.
import { call, DELEGATE, member } from '../../../code/ir/build';
import type { Expression, ExpressionOf, Span } from '../../../code/ir/ir';
import { fileOf, isAccessor } from '../../../code/model/file-model';
import { getterName, setterName } from '../../../code/model/properties';
import type { AbstractObject } from '../heap/object';
import type { Value } from '../heap/value';
import { evaluateCall } from './calls';
import { classesOf, classOf, findMethods } from './classes';
import { evaluate } from './expressions';
import { readMember } from './fields';
import type { Frame } from './frame';

type Property = ExpressionOf<'member'>;

export function readProperty(frame: Frame, property: Property): Value {
  const self = evaluate(frame, property.object);
  const getter = getterName(property.name);
  return (
    callAccessor(frame, property, self, getter, property, []) ??
    readMember(frame, self, property.name, property)
  );
}

/** Undefined if it is a plain write after all. */
export function writeProperty(
  frame: Frame,
  property: Property,
  value: Expression,
  at: Span,
): Value | undefined {
  const self = evaluate(frame, property.object);
  return callAccessor(frame, property, self, setterName(property.name), at, [value]);
}

function callAccessor(
  frame: Frame,
  property: Property,
  self: Value,
  method: string,
  at: Span,
  args: Expression[],
): Value | undefined {
  const written = call(at, member(property, property.object, method), args);
  return written.kind !== 'call' ||
    self.objects.some((object) => hasItself(frame, object, property.name, method))
    ? undefined
    : evaluateCall(frame, written, false, self);
}

function hasItself(frame: Frame, object: AbstractObject, name: string, method: string): boolean {
  const classes = classesOf(frame, classOf(object));
  const declaring = classes.find(
    ({ fields, methods }) =>
      fields.some((field) => field.name === name) ||
      methods.some((own) => own.name === name && isAccessor(own)),
  );
  if (declaring && frame.program.semanticsOf(fileOf(declaring.id))?.hasProperties) {
    return true;
  }
  if (classes.some(({ methods }) => methods.some((own) => own.name === method))) {
    return false;
  }
  // A rule may describe a library's setter, which then stores the value too.
  const isStored = !object.valueAt(name).unset && (method.startsWith('get') || !frame.book.calls.has(method));
  return (
    declaring !== undefined ||
    isStored ||
    object.code?.kind === 'class' ||
    (object.isAnonymous && object.fields !== undefined)
  );
}

/** The object that a call runs on, where the receiver's class leaves the method to another. */
export function delegateOf(frame: Frame, receiver: Value, method: string, at: Span): Value {
  const delegates = ({ type }: AbstractObject): boolean =>
    type !== undefined &&
    classesOf(frame, type).some(({ constructed }) => constructed.includes(DELEGATE)) &&
    findMethods(frame, type, method).length === 0;
  return receiver.objects.length > 0 && receiver.objects.every(delegates)
    ? readMember(frame, receiver, DELEGATE, at)
    : receiver;
}
