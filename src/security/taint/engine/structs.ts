// What is particular to Go's structs.

import type { Call } from './call';
import { isClass, lineageOf } from './classes';
import { valueOfType } from './declarations';
import { deepTaints, fieldsOf, readMember, writeField } from './fields';
import type { Frame } from './frame';
import { blankInstance } from './instances';
import { deriveTaints, type Taint } from './taint';
import type { Thing } from './thing';
import { thingValue, type Value, withTaints } from './value';

const MAX_DEPTH = 3;

export function isStruct(frame: Frame, { prototype }: Thing): boolean {
  return frame.unit.language === 'go' && isClass(prototype) && prototype.code.definition.fields.length > 0;
}

/** The fields of an embedded struct can also be read as the outer one's. */
export function promoteEmbedded(frame: Frame, self: Value, maker: Thing, call: Call): void {
  const [own, ...bases] = lineageOf(frame, maker);
  const ownNames = new Set(own?.code.definition.fields.map(({ name }) => name));
  for (const base of bases.filter(({ code }) => ownNames.has(code.definition.name))) {
    const embedded = readMember(frame, self, base.code.definition.name, call.at);
    const promoted = lineageOf(frame, base).flatMap(({ code }) => code.definition.fields);
    for (const { name } of promoted.filter((field) => !ownNames.has(field.name))) {
      writeField(frame, self, name, readMember(frame, embedded, name, call.at));
    }
  }
}

/** A decoder may replace any field that a struct already has, as far as the field's type allows. */
export function decodeIntoFields(frame: Frame, target: Value, taints: readonly Taint[], depth = 0): void {
  for (const thing of depth < MAX_DEPTH && taints.length > 0 ? target.things : []) {
    const lineage = lineageOf(frame, thing.prototype);
    const written = new Map(fieldsOf(frame, thing));
    for (const { code } of lineage) {
      for (const { name, type } of code.definition.fields) {
        const before = written.get(name);
        if (before) {
          const own = deriveTaints(taints, `.${name}`);
          const value = withTaints({ taints: before.taints, things: before.things }, own);
          const typed = type ? frame.inScope(code.scope, () => valueOfType(frame, value, type)) : value;
          writeField(frame, thingValue(thing), name, typed);
          decodeIntoFields(frame, before, own, depth + 1);
        }
      }
    }
  }
}

/** Calling a type converts a value to it, and a function stays the same function. */
export function convertedFunction(frame: Frame, { construct, positional: [value] }: Call): Value | undefined {
  const isFunction = value?.things.some(({ code }) => code?.kind === 'function');
  return frame.unit.language === 'go' && !construct && isFunction ? value : undefined;
}

/** Behind an interface, a method runs on a value of its own type, whose fields the interface does not show. */
export function withOwnReceiver(frame: Frame, { code }: Thing, call: Call): Call {
  const owner = code?.kind === 'function' ? code.owner : undefined;
  const { receiver } = call;
  if (frame.unit.language !== 'go' || !isClass(owner) || !receiver) {
    return call;
  }
  const isOwn = receiver.things.some((thing) => thing.prototype === owner);
  return isOwn
    ? call
    : { ...call, receiver: withTaints(blankInstance(frame, owner, true), deepTaints(frame, receiver)) };
}
