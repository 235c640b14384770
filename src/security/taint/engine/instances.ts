import { argumentsOf, type Call } from './call';
import {
  baseNames,
  basesOf,
  definitionOf,
  initialValue,
  isClass,
  lineageOf,
  methodsOf,
  type OwnClass,
} from './classes';
import { selfOf } from './expressions';
import { deepTaints, readMember, writeField } from './fields';
import { Frame } from './frame';
import { callFunction, isTooDeepToBuild } from './functions';
import { overloadsFor } from './java-members';
import { callLibrary } from './library-calls';
import { Cell } from './memory';
import { SELF } from './scope';
import { promoteEmbedded } from './structs';
import { type FunctionCode, Thing } from './thing';
import { join, thingValue, UNKNOWN, type Value, withTaints } from './value';

export function constructorsOf(frame: Frame, lineage: readonly OwnClass[], call?: Call): FunctionCode[] {
  const own = lineage.map((owner) =>
    methodsOf(owner).filter((method) => definitionOf(method)?.role === 'constructor'),
  );
  const nearest = own.find((constructors) => constructors.length > 0) ?? [];
  return (call ? overloadsFor(frame, nearest, call) : nearest).flatMap(({ code }) =>
    code?.kind === 'function' ? code : [],
  );
}

/** An instance with its fields at their initial values, before any constructor has run. */
export function blankInstance(frame: Frame, maker: Thing, isOpen: boolean): Value {
  const names = baseNames(frame, maker);
  const instance = new Thing(frame.memory.now, isOpen || names.length > 0);
  instance.addNames(names);
  instance.prototype = isClass(maker)
    ? maker
    : readMember(frame, thingValue(maker), 'prototype', { start: 0, end: 0 }).things[0];
  const self = { ...thingValue(instance), truth: true };
  for (const { code } of lineageOf(frame, maker).reverse()) {
    const scope = code.scope.inner();
    scope.declare(SELF, new Cell(self, frame.memory.now));
    for (const field of code.definition.fields.filter(({ isStatic }) => !isStatic)) {
      writeField(frame, self, field.name, initialValue(new Frame(frame.run, scope), field));
    }
  }
  return self;
}

export function construct(frame: Frame, maker: Thing, call: Call): Value {
  const { stack } = frame.run;
  if (stack.includes(maker)) {
    return UNKNOWN;
  }
  if (isClass(maker) && isTooDeepToBuild(frame, call)) {
    frame.run.skippedCalls += 1;
    const instance = new Thing(frame.memory.now, true);
    instance.prototype = maker;
    return { ...thingValue(instance), truth: true };
  }
  stack.push(maker);
  const self = blankInstance(frame, maker, false);
  stack.pop();
  for (const thing of frame.unit.language === 'java' ? self.things : []) {
    thing.outer = selfOf(frame).things[0];
  }
  const lineage = lineageOf(frame, maker);
  const [constructorCode] =
    maker.code?.kind === 'function' ? [maker.code] : constructorsOf(frame, lineage, call);
  if (constructorCode) {
    const returned = callFunction(frame, constructorCode, { ...call, receiver: self, construct: false });
    // A constructor function may return another object, often only when it was called without `new`.
    return maker.code?.kind === 'function' && returned.things.length > 0 ? join(self, returned) : self;
  }

  // Without a constructor, arguments fill the fields: a struct, a record or a data class.
  const isStruct = frame.unit.language === 'go';
  const fields = (isStruct ? lineage.slice(0, 1) : lineage.toReversed()).flatMap(({ code }) =>
    code.definition.fields.filter(({ isStatic }) => !isStatic),
  );
  const unplaced = call.positional.slice(fields.length);
  for (const [name, value] of [
    ...fields
      .slice(0, call.positional.length)
      .map((field, position) => [field.name, call.positional[position] ?? UNKNOWN] as const),
    ...call.keywords,
  ]) {
    writeField(frame, self, name, value);
  }
  if (isStruct) {
    promoteEmbedded(frame, self, maker, call);
  }
  return withTaints(
    self,
    unplaced.flatMap((value) => deepTaints(frame, value)),
  );
}

export function callBaseConstructor(frame: Frame, call: Call): Value {
  const lineage = lineageOf(frame, frame.code?.owner);
  const [code] = constructorsOf(frame, lineage.slice(1), call);
  const [library] = lineage[0] ? basesOf(frame, lineage[0]) : [];
  if (code) {
    callFunction(frame, code, call);
  } else if (library && argumentsOf(call).length > 0) {
    callLibrary(frame, library, { ...call, receiver: undefined, construct: true });
  }
  return UNKNOWN;
}
