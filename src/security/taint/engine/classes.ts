import type { ClassDefinition, FieldDefinition, FunctionDefinition } from '../../../code/ir/ir';
import { matchesAny } from '../../rules/patterns';
import { callWith } from './call';
import { assignVariable, unknownOfType, valueOfType } from './declarations';
import { evaluate, selfOf } from './expressions';
import { readMember } from './fields';
import type { Frame } from './frame';
import { callFunction } from './functions';
import { methodsDeclaredApart } from './modules';
import { type ClassCode, codeThing, namesOf, type Thing } from './thing';
import { evaluateApart } from './top-level';
import { thingValue, UNKNOWN, UNSET, type Value } from './value';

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

export function basesOf(frame: Frame, { code }: OwnClass): Value[] {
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
      (method) =>
        definitionOf(method)?.name === name && !/constructor|setter/.test(definitionOf(method)?.role ?? ''),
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

export function baseMember(frame: Frame, name: string): Value {
  const owner = frame.code?.owner ?? frame.scope.enclosingClass;
  const self = selfOf(frame);
  const found = memberAmong(frame, lineageOf(frame, owner).slice(1), name, { thing: undefined, self });
  const [library] = isClass(owner) ? basesOf(frame, owner) : [];
  return found ?? readMember(frame, library ?? UNKNOWN, name, { start: 0, end: 0 });
}
