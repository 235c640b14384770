// Instances that are values: their copies, the types that they embed, and pointers into them.

import type { Expression, ExpressionOf, Span } from '../../../code/ir/ir';
import { fileOf } from '../../../code/model/file-model';
import type { AbstractObject } from '../heap/object';
import { constantValue, objectValue, UNSET, type Value } from '../heap/value';
import { isStruct, lineageOf, methodsOf } from './classes';
import { evaluate } from './expressions';
import { cloneOf, readIndex, readMember, writeIndex } from './fields';
import type { Frame } from './frame';
import { resolveType } from './variables';

export function byValue(frame: Frame, value: Value, copy: ExpressionOf<'copy'>): Value {
  if (!copy.isArray) {
    return copyOfStruct(frame, value, copy.type, copy, []);
  }
  // Where only arrays are values, an instance is shared.
  const isShared = !frame.semantics.structuralTypes && value.objects.some(({ type }) => type);
  return (isShared ? undefined : cloneOf(frame, value)) ?? value;
}

/** `around` are the types of the structs that hold it. */
function copyOfStruct(
  frame: Frame,
  value: Value,
  type: Expression | undefined,
  at: Span,
  around: readonly string[],
): Value {
  const [original] = value.objects;
  if (!original?.type || !isStruct(frame, original) || around.includes(original.type)) {
    return value;
  }
  // A variable of an interface's type may hold a pointer.
  const declared = type && resolveType(frame, type, around[0] ? { file: fileOf(around[0]) } : undefined);
  const isExact = !declared || (declared.kind === 'class' && declared.id === original.type);
  const copy = isExact ? cloneOf(frame, value) : undefined;
  const [twin] = copy?.objects ?? [];
  for (const field of (twin && frame.program.class(original.type)?.fields) ?? []) {
    const { name, isInline } = field;
    if (twin && isInline && (original.valueAt(name) !== UNSET || original.children?.has(name))) {
      const inner = readMember(frame, value, name, at);
      twin.field(name).value = copyOfStruct(frame, inner, field.type, at, [original.type, ...around]);
    }
  }
  return copy ? { ...copy, truth: value.truth } : value;
}

/** The embedded value that has a member which the struct itself lacks. */
export function embeddedOwner(
  frame: Frame,
  object: AbstractObject,
  self: Value,
  name: string,
  at: Span,
): Value | undefined {
  const { type } = object;
  const own = type && frame.semantics.structuralTypes ? frame.program.class(type) : undefined;
  if (!own || own.bases.length === 0) {
    return undefined;
  }
  const declares = (id: string): boolean =>
    frame.program.class(id)?.fields.some((field) => field.name === name) === true ||
    methodsOf(frame, id).some((method) => method.name === name);
  const field = declares(own.id)
    ? undefined
    : lineageOf(frame, own.id)
        .classes.slice(1)
        .filter((id) => lineageOf(frame, id).classes.some(declares))
        .map((id) => frame.program.class(id)?.name)
        .find((base) => own.fields.some((other) => other.name === base));
  // Functions that share an object find one another by the names that they write.
  if (field === undefined || (object.channel && object.valueAt(field) === UNSET)) {
    return undefined;
  }
  const embedded = readMember(frame, objectValue(object, self.taints), field, at);
  const isKnown =
    embedded.objects.some((inner) => inner.type) && !embedded.objects.some((inner) => inner.type === type);
  return isKnown ? embedded : undefined;
}

/** Only a value with an identity can be written to through a pointer, so the place is given one. */
export function addressOf(frame: Frame, place: Expression): Value {
  if (place.kind !== 'member' && place.kind !== 'index') {
    return evaluate(frame, place);
  }
  const owner = evaluate(frame, place.object);
  const key = place.kind === 'member' ? constantValue(place.name) : evaluate(frame, place.index);
  const value =
    place.kind === 'member'
      ? readMember(frame, owner, place.name, place)
      : readIndex(frame, owner, key, place);
  if (value.objects.length > 0) {
    return value;
  }
  const held = objectValue(frame.unknownObject(), value.taints);
  writeIndex(frame, owner, key, held);
  return held;
}
