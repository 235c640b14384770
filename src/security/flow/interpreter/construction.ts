// Making an instance, and filling its fields.

import { PROTOTYPE } from '../../../code/ir/build';
import { type ClassModel, fileOf } from '../../../code/model/file-model';
import type { Method } from '../../../code/model/hierarchy';
import { lastStep } from '../../rules/patterns';
import { AbstractObject, CAPTURED, OUTER } from '../heap/object';
import { deriveTaints, SAFE, type Taint } from '../heap/taint';
import {
  join,
  joinAll,
  objectValue,
  taintedValue,
  UNKNOWN,
  UNSET,
  type Value,
  withTaints,
} from '../heap/value';
import { argumentsOf, type Call, callWith } from '../models/call';
import { checkedField } from '../models/constraints';
import { callLibrary } from '../models/library-calls';
import { checkRulesFor } from '../models/sinks';
import { callFunction, isFollowed } from './calls';
import {
  basesAround,
  classesOf,
  functionsValue,
  isConvertedField,
  lineageOf,
  methodsOf,
  takes,
  unknownInstance,
} from './classes';
import { cloneOf, fieldsOf, readMember, writeAnywhere, writeField } from './fields';
import type { Frame } from './frame';
import { provedSafe } from './guards';
import { fitting } from './overloads';
import { callProtocol } from './protocols';
import { deepTaints } from './searches';
import { addNames, selfOf, valueOfType } from './variables';

function constructorsOf(frame: Frame, classes: readonly ClassModel[], call?: Call): Method[] {
  const all = classes.map(({ id }) => methodsOf(frame, id).filter(({ role }) => role === 'constructor'));
  const nearest = all.find(({ length }) => length > 0) ?? [];
  const counted =
    call && frame.semantics.overloads
      ? nearest.filter((method) =>
          takes(method, call.spread ? undefined : call.positional.length + call.keywords.size),
        )
      : [];
  return counted.length > 0 ? counted : nearest;
}

function runAny(frame: Frame, methods: readonly Method[], call: Call): void {
  frame.eitherOf(
    fitting(frame, [...functionsValue(frame, methods).objects], call).map(
      (method) => () => callFunction(frame, method, call),
    ),
  );
}

/** Without a call, the constructor's arguments are unknown. */
export function construct(frame: Frame, maker: AbstractObject, call: Call, hasArguments = true): Value {
  const id = maker.code?.id ?? '';
  const converted =
    frame.semantics.structuralTypes && !call.construct && cloneOf(frame, call.positional[0] ?? UNKNOWN);
  if (converted) {
    return { ...converted, objects: converted.objects.map((object) => Object.assign(object, { type: id })) };
  }
  const classes = classesOf(frame, id);
  if (classes[0]?.isEnum && hasArguments && !call.construct) {
    // Calling an enum picks one of its constants, or throws.
    frame.prove(provedSafe(call.positional[0]?.taints ?? [], SAFE));
    return objectValue(unknownInstance(frame, id));
  }
  const constructors = constructorsOf(frame, classes, hasArguments ? call : undefined);
  const initialisers = classes
    .toReversed()
    .flatMap(({ initialiser }) => (initialiser ? { id: initialiser } : []));
  const around = call.receiver?.objects.some(({ type }) => type) ? call.receiver : undefined;
  const outer =
    frame.semantics.implicitMembers && classes[0]?.within && (around || frame.code.self)
      ? [around ?? selfOf(frame)]
      : [];
  const inputs = [objectValue(maker), ...outer, ...argumentsOf(call)];
  const isSeen = [...initialisers, ...constructors].every((method) => isFollowed(frame, method.id, inputs));
  const { libraries, isPartial } = lineageOf(frame, id);
  const instance = new AbstractObject(frame.memory.now, !isSeen || isPartial || libraries.length > 0);
  addNames(frame, Object.assign(instance, { type: id, isUnread: isPartial }), libraries);
  for (const [key, { value }] of [...(maker.fields ?? [])].filter(([name]) => name.startsWith(CAPTURED))) {
    instance.field(key).value = value;
  }
  for (const value of outer) {
    instance.field(OUTER).value = value;
  }
  const self = { ...objectValue(instance), truth: true };
  if (!isSeen) {
    return withTaints(
      self,
      inputs.flatMap((value) => deepTaints(frame, value)),
    );
  }
  for (const initialiser of functionsValue(frame, initialisers).objects) {
    callFunction(frame, initialiser, callWith(call.at, [], self));
  }
  giveFieldsTypes(frame, instance, frame.semantics.structuralTypes ? classes.slice(0, 1) : classes);
  if (constructors.length > 0) {
    runAny(frame, constructors, {
      ...call,
      receiver: self,
      construct: false,
      spread: hasArguments ? call.spread : UNKNOWN,
    });
    return self;
  }
  checkRulesFor(frame, libraries, call);
  const filled = fillFields(frame, self, classes, withRecordAsKeywords(frame, call));
  callProtocol(frame, 'after-fields', filled, [], call.at);
  return filled;
}

function withRecordAsKeywords({ semantics }: Frame, call: Call): Call {
  const [only, second] = semantics.keywordsMakeRecord ? call.positional : [];
  if (!only || second || only.taints.length > 0 || !only.objects.some(({ isRecord }) => isRecord)) {
    return call;
  }
  const others = joinAll(only.objects.map(({ restValue }) => restValue));
  return {
    ...call,
    positional: [],
    keywords: new Map(only.objects.flatMap(fieldsOf)),
    spread: others.taints.length > 0 ? others : undefined,
  };
}

/** A field that nothing has set may be injected, so it has its declared type. */
function giveFieldsTypes(frame: Frame, instance: AbstractObject, classes: readonly ClassModel[]): void {
  for (const { id, fields } of instance.isOpen ? [] : classes) {
    for (const { name, type } of fields.filter(
      (field) => !field.isStatic && (instance.valueAt(field.name).constant ?? null) === null,
    )) {
      const value = instance.valueAt(name);
      if (type && (value === UNSET || value.constant === null)) {
        const blank = objectValue(frame.unknownObject([`?${name}`]));
        frame.memory.write(
          instance.field(name),
          valueOfType(frame, blank, type, { file: fileOf(id), within: id }),
        );
      }
    }
  }
}

/** Without a constructor, arguments fill the fields: a struct, a record or a data class. */
function fillFields(frame: Frame, self: Value, classes: readonly ClassModel[], call: Call): Value {
  const { structuralTypes } = frame.semantics;
  const names = (structuralTypes ? classes.slice(0, 1) : classes.toReversed()).flatMap(({ fields }) =>
    fields.filter(({ isStatic }) => !isStatic).map(({ name }) => name),
  );
  for (const [name, value] of [
    ...call.positional
      .slice(0, names.length)
      .map((given, position) => [names[position] ?? '', given] as const),
    ...call.keywords,
  ]) {
    const [object] = value.taints.length > 0 && frame.book.rules.dataClasses ? self.objects : [];
    const checked =
      object &&
      (isConvertedField(frame, object, name) ? UNKNOWN : checkedField(frame, object, name, value, call.at));
    writeField(frame, self, name, checked ?? value);
  }
  const unplaced = [...call.positional.slice(names.length), ...(call.spread ? [call.spread] : [])].flatMap(
    (value) => deepTaints(frame, value),
  );
  // Any field that the struct does not declare may be one of a library's struct that it embeds.
  for (const base of structuralTypes && classes[0] ? lineageOf(frame, classes[0].id).libraries : []) {
    const { taints } = call.keywords.get(lastStep(base)) ?? UNKNOWN;
    if (taints.length > 0) {
      writeAnywhere(frame, self, taintedValue(taints));
    }
  }
  decodeIntoFields(frame, call.spread ? self : UNKNOWN, unplaced);
  return withTaints(self, unplaced);
}

/** A constructor function may return another object, often only when it was called without `new`. */
export function constructByFunction(frame: Frame, maker: AbstractObject, call: Call): Value {
  const { prototypeMember } = frame.semantics;
  const instance = new AbstractObject(
    frame.memory.now,
    !isFollowed(frame, maker.code?.id ?? '', argumentsOf(call)),
  );
  if (prototypeMember) {
    const { objects } = readMember(frame, objectValue(maker), prototypeMember, call.at);
    instance.field(PROTOTYPE).value = { ...UNKNOWN, objects };
  }
  const self = { ...objectValue(instance), truth: true };
  const returned = callFunction(frame, maker, { ...call, receiver: self, construct: false });
  return returned.objects.length > 0 ? join(self, returned) : self;
}

export function callBaseConstructor(frame: Frame, call: Call): Value {
  const { within } = frame.code;
  const callee = call.written?.callee;
  const constructors = constructorsOf(
    frame,
    basesAround(frame, callee?.kind === 'super' ? callee.of : undefined),
    call,
  );
  if (constructors.length > 0) {
    runAny(frame, constructors, call);
  } else if (within && argumentsOf(call).length > 0) {
    const base = objectValue(frame.library(lineageOf(frame, within).libraries));
    const made = callLibrary(frame, base, { ...call, receiver: undefined, construct: true });
    // An exception's message, or a wrapper's stream, is now part of the object.
    if (made.taints.length > 0) {
      writeAnywhere(frame, selfOf(frame), taintedValue(made.taints));
    }
  }
  return UNKNOWN;
}

/** A decoder may replace any field that an instance already has, as far as the field's type allows. */
export function decodeIntoFields(
  frame: Frame,
  target: Value,
  taints: readonly Taint[],
  seen = new Set<AbstractObject>(),
): void {
  for (const object of taints.length > 0 ? target.objects.filter((other) => !seen.has(other)) : []) {
    seen.add(object);
    const held = new Map(fieldsOf(object));
    for (const { id, fields } of classesOf(frame, object.type)) {
      for (const { name, type } of fields.filter((field) => held.has(field.name))) {
        const before = held.get(name) ?? UNKNOWN;
        const own = deriveTaints(taints, `.${name}`);
        const given = withTaints({ taints: before.taints, objects: before.objects }, own);
        const value = checkedField(frame, object, name, given, frame.code.definition);
        const isConverted = isConvertedField(frame, object, name);
        writeField(
          frame,
          objectValue(object),
          name,
          isConverted
            ? UNKNOWN
            : type
              ? valueOfType(frame, value, type, { file: fileOf(id), within: id })
              : value,
        );
        decodeIntoFields(frame, before, own, seen);
      }
    }
  }
}
