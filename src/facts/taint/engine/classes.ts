import type { ClassDefinition, FieldDefinition, FunctionDefinition } from '../ir';
import { matchesAny } from '../rules/patterns';
import { argumentsOf, type Call, callWith } from './call';
import { assignVariable, unknownOfType, valueOfType } from './declarations';
import { evaluate, selfOf } from './expressions';
import { deepTaints, readMember, writeField } from './fields';
import { Frame } from './frame';
import { callFunction, isTooDeepToBuild } from './functions';
import { callLibrary } from './library-calls';
import { Cell } from './memory';
import { evaluateApart, methodsDeclaredApart } from './modules';
import { type Scope, SELF } from './scope';
import { promoteEmbedded } from './structs';
import { type ClassCode, codeThing, type FunctionCode, namesOf, Thing } from './thing';
import { join, thingValue, UNKNOWN, UNSET, type Value, withTaints } from './value';

const MAX_ANCESTORS = 12;

export type OwnClass = Thing & { code: ClassCode };

export function isClass(thing: Thing | undefined): thing is OwnClass {
  return thing?.code?.kind === 'class';
}

export function classThing(frame: Frame, definition: ClassDefinition): Thing {
  const scope = frame.scope.inner();
  scope.owner = codeThing(frame.memory.now, { kind: 'class', definition, scope });
  return scope.owner;
}

function basesOf(frame: Frame, { code }: OwnClass): Value[] {
  if (!code.bases) {
    // Set first, since a class can be named after what it extends.
    code.bases = [];
    const outside = code.scope.parent ?? code.scope;
    code.bases = code.definition.bases.map((base) => frame.inScope(outside, () => evaluate(frame, base)));
  }
  return code.bases;
}

/** The class and the project's classes above it, nearest first. */
export function lineageOf(frame: Frame, start: Thing | undefined): OwnClass[] {
  const lineage = isClass(start) ? [start] : [];
  for (const ancestor of lineage) {
    const bases = basesOf(frame, ancestor).flatMap(({ things }) => things.filter(isClass));
    lineage.push(...bases.filter((base) => !lineage.includes(base) && lineage.length < MAX_ANCESTORS));
  }
  return lineage;
}

/** The names of the library classes that it extends. */
export function baseNames(frame: Frame, start: Thing): string[] {
  return lineageOf(frame, start).flatMap((ancestor) => basesOf(frame, ancestor).flatMap(namesOf));
}

/** True for a field that a validating model has converted to a harmless type. */
export function isConvertedField(frame: Frame, { prototype }: Thing, name: string): boolean {
  const { models } = frame.unit.rules.set;
  if (!models || !prototype) {
    return false;
  }
  const fields = lineageOf(frame, prototype).flatMap(({ code }) => code.definition.fields);
  const type = fields.find((field) => field.name === name)?.type;
  return (
    type !== undefined &&
    'name' in type &&
    matchesAny(models.converts, [`?${type.name}`]) &&
    matchesAny(models.base, baseNames(frame, prototype))
  );
}

export function methodsOf(owner: OwnClass): Thing[] {
  const { code } = owner;
  code.methods ??= [
    ...code.definition.methods.map((definition) => ({ definition, scope: code.scope })),
    ...methodsDeclaredApart(code),
  ].map(({ definition, scope }) => codeThing(owner.birth, { kind: 'function', definition, scope, owner }));
  return code.methods;
}

export function definitionOf({ code }: Thing): FunctionDefinition | undefined {
  return code?.kind === 'function' ? code.definition : undefined;
}

/** A member that an instance or a class has by its declaration, not by an assignment. */
export function classMember(frame: Frame, thing: Thing, name: string, self: Value): Value | undefined {
  const { prototype } = thing;
  if (prototype && !isClass(prototype)) {
    const inherited = prototype.fields?.get(name);
    return inherited && inherited.value !== UNSET ? frame.memory.read(inherited) : undefined;
  }
  return memberAmong(frame, lineageOf(frame, isClass(thing) ? thing : prototype), name, { thing, self });
}

function memberAmong(
  frame: Frame,
  lineage: readonly OwnClass[],
  name: string,
  { thing, self }: { thing: Thing | undefined; self: Value },
): Value | undefined {
  for (const owner of lineage) {
    const assigned = owner.fields?.get(name);
    if (owner !== thing && assigned && assigned.value !== UNSET) {
      return frame.memory.read(assigned);
    }
    const methods = methodsOf(owner).filter(
      (method) => definitionOf(method)?.name === name && definitionOf(method)?.role !== 'constructor',
    );
    const getter = methods.find((method) => definitionOf(method)?.role === 'getter')?.code;
    if (getter?.kind === 'function') {
      return callFunction(frame, getter, callWith(getter.definition, [], self));
    }
    const field = owner.code.definition.fields.find((candidate) => candidate.name === name);
    // Java's calls find their method by themselves, so here a field of the same name is meant.
    if (methods.some((method) => definitionOf(method)?.body) && !(field && frame.unit.language === 'java')) {
      return { ...UNKNOWN, things: methods };
    }
    if (field) {
      return field.isStatic ? staticField(owner, field) : declaredField(frame, owner, field, thing);
    }
  }
  return undefined;
}

function staticField({ code }: OwnClass, field: FieldDefinition): Value {
  code.statics ??= new Map();
  if (!code.statics.has(field.name)) {
    code.statics.set(field.name, UNKNOWN);
    code.statics.set(
      field.name,
      evaluateApart(code.scope, (frame) => initialValue(frame, field)),
    );
  }
  return code.statics.get(field.name) ?? UNKNOWN;
}

/** A field of an instance whose construction was not seen. It is kept, so that later reads get the same thing. */
function declaredField(
  frame: Frame,
  owner: OwnClass,
  field: FieldDefinition,
  thing: Thing | undefined,
): Value | undefined {
  if (!thing?.isOpen && !thing?.code) {
    return undefined;
  }
  const child = thingValue(thing.child(field.name, `.${field.name}`), frame.memory.read(thing.rest).taints);
  child.things[0]?.addNames([`?${field.name}`]);
  const { type } = field;
  return type ? frame.inScope(owner.code.scope, () => valueOfType(frame, child, type)) : child;
}

export function initialValue(frame: Frame, field: FieldDefinition): Value {
  if (!field.value) {
    return unknownOfType(frame, field.name, field.type);
  }
  const given = evaluate(frame, field.value);
  // Another method may have set a field that starts as null or false.
  const value = given.constant === null ? unknownOfType(frame, field.name, undefined) : given;
  return assignVariable(frame, field.name, field.type ? valueOfType(frame, value, field.type) : value, field);
}

/** In Java a bare name can be a member of the class around it. Returns the object or class that has it. */
export function implicitOwner(frame: Frame, name: string): Value | undefined {
  for (
    let scope: Scope | undefined = frame.scope;
    scope && frame.unit.language === 'java';
    scope = scope.parent
  ) {
    const members = lineageOf(frame, scope.owner).flatMap((owner) => [
      ...owner.code.definition.fields
        .filter((field) => field.name === name)
        .map(({ isStatic }) => ({ owner, isStatic })),
      ...owner.code.definition.methods
        .filter((method) => method.name === name && method.role !== 'constructor')
        .map(({ role }) => ({ owner, isStatic: role === 'static' })),
    ]);
    const [member] = members;
    if (member) {
      return (!member.isStatic && instanceOf(frame, selfOf(frame), member.owner)) || thingValue(member.owner);
    }
  }
  return undefined;
}

/** The object itself, or the nearest one around it that has this class. */
function instanceOf(frame: Frame, self: Value, owner: OwnClass): Value | undefined {
  if (self.things.some((thing) => lineageOf(frame, thing.prototype).includes(owner))) {
    return self;
  }
  const outer = self.things[0]?.outer;
  return outer && instanceOf(frame, thingValue(outer), owner);
}

export function baseMember(frame: Frame, name: string): Value {
  const owner = frame.code?.owner ?? frame.scope.enclosingClass;
  const self = selfOf(frame);
  const found = memberAmong(frame, lineageOf(frame, owner).slice(1), name, { thing: undefined, self });
  const [library] = isClass(owner) ? basesOf(frame, owner) : [];
  return found ?? readMember(frame, library ?? UNKNOWN, name, { start: 0, end: 0 });
}

/** Of several functions, those that take this many arguments, if that tells them apart. */
export function overloadsFor(frame: Frame, things: readonly Thing[], { positional }: Call): readonly Thing[] {
  if (things.length <= 1 || frame.unit.language !== 'java') {
    return things;
  }
  const fitting = things.filter((thing) => {
    const parameters = definitionOf(thing)?.parameters ?? [];
    return parameters.length === positional.length || parameters.some(({ rest }) => rest);
  });
  return fitting.length > 0 ? fitting : things;
}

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
