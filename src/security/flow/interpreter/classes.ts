// The members that classes and their instances have by declaration.

import { ACCESSORS, PROTOTYPE } from '../../../code/ir/build';
import type { Expression, ExpressionOf, Span } from '../../../code/ir/ir';
import { type ClassModel, type FieldOutline, fileOf, isAccessor } from '../../../code/model/file-model';
import type { Lineage, Method } from '../../../code/model/hierarchy';
import { matchesAny } from '../../rules/patterns';
import { AbstractObject, codeObject, OUTER, openObject, PROXY } from '../heap/object';
import { deriveTaints } from '../heap/taint';
import { certain, constantValue, objectValue, UNKNOWN, UNSET, type Value, withTaints } from '../heap/value';
import { callWith } from '../models/call';
import { Decoder } from '../summaries/decode';
import { bareContext } from '../summaries/summary';
import { bind, callFunction, callValue } from './calls';
import { channelBelow, membersChannel } from './channels';
import { memberObject, ownItems, readMember, setItems, writeField } from './fields';
import type { Frame } from './frame';
import { withOverloads } from './overloads';
import { callProtocol } from './protocols';
import { embeddedOwner } from './structs';
import {
  addNames,
  assignReferent,
  CLEAN_REACH,
  initialValue,
  resolveType,
  selfOf,
  valueOfReferent,
  valueOfType,
} from './variables';

export function lineageOf(frame: Frame, id: string): Lineage {
  return frame.environment.hierarchy.lineage(id, frame.home);
}

export function classesOf(frame: Frame, id: string | undefined): ClassModel[] {
  return id === undefined
    ? []
    : lineageOf(frame, id).classes.flatMap((base) => frame.program.class(base) ?? []);
}

export function methodsOf(frame: Frame, id: string): Method[] {
  return frame.environment.hierarchy.methodsOf(id, frame.home);
}

/** The class of the method that is being solved. Where methods stand apart, it may be declared in another file. */
export function ownerOf({ code: { owner, file }, program, environment, isLocal }: Frame): string | undefined {
  const found =
    owner === undefined || program.class(owner)
      ? undefined
      : environment.resolution.name(file, owner.slice(file.length + 1), isLocal);
  return found?.kind === 'class' ? found.id : owner;
}

/** An object's class, or the class that it is. */
export function classOf({ code, type }: AbstractObject): string | undefined {
  return code?.kind === 'class' ? code.id : type;
}

export function classObject(frame: Frame, id: string): AbstractObject {
  return frame.once(`class ${id}`, () =>
    Object.assign(codeObject(0, 'class', id), { channel: frame.isLocal ? undefined : membersChannel(id) }),
  );
}

export function functionsValue(frame: Frame, methods: readonly { id: string }[]): Value {
  return {
    ...UNKNOWN,
    objects: methods.map(({ id }) => frame.once(`function ${id}`, () => codeObject(0, 'function', id))),
  };
}

/** An instance whose construction was not seen. */
export function unknownInstance(frame: Frame, id: string): AbstractObject {
  const instance = frame.unknownObject();
  const { libraries, isPartial } = lineageOf(frame, id);
  addNames(frame, Object.assign(instance, { type: id, isUnread: isPartial }), libraries);
  return instance;
}

/** The methods of this name in the nearest class that has any. With a count, only those that take so many arguments. */
export function findMethods(
  frame: Frame,
  id: string,
  name: string,
  count?: number,
  skipsOwn = false,
): Method[] {
  const fits = (method: Method): boolean =>
    method.name === name &&
    method.hasBody &&
    method.role !== 'constructor' &&
    method.role !== 'setter' &&
    takes(method, count);
  const classes = lineageOf(frame, id).classes.slice(Number(skipsOwn));
  const [nearest = [], ...above] = classes
    .map((base) => methodsOf(frame, base).filter(fits))
    .filter(({ length }) => length > 0);
  return count && above.length > 0 ? withOverloads(frame, nearest, above.flat()) : nearest;
}

export function getterOf(frame: Frame, { type }: AbstractObject, name: string): Method | undefined {
  const [method] = type === undefined ? [] : findMethods(frame, type, name);
  return method?.role === 'getter' ? method : undefined;
}

export function takes(
  { parameters, optional, isVariadic }: Pick<Method, 'parameters' | 'optional' | 'isVariadic'>,
  count: number | undefined,
): boolean {
  return (
    count === undefined ||
    (count >= parameters - optional - Number(isVariadic) && (isVariadic || count <= parameters))
  );
}

/** A member that an object has by a declaration, not by an assignment. */
export function declaredMember(
  frame: Frame,
  object: AbstractObject,
  name: string,
  self: Value,
  at: Span,
): Value | undefined {
  const { code, fields } = object;
  const id = classOf(object);
  const embedded = embeddedOwner(frame, object, self, name, at);
  if (embedded) {
    const member = readMember(frame, embedded, name, at);
    const isMethod = member.objects.some(
      (other) => other.code && frame.program.signature(other.code.id)?.owner,
    );
    if (isMethod || classesOf(frame, id).some((base) => base.fields.some((field) => field.name === name))) {
      return isMethod ? bind(frame, member, embedded) : member;
    }
  }
  if (id !== undefined) {
    const isSeenWhole = !object.isOpen && !object.channel && !name.startsWith('%');
    return (
      classMember(frame, classesOf(frame, id), name, { object, self, at }) ??
      (isSeenWhole ? callProtocol(frame, 'read-missing', self, [constantValue(name)], at) : undefined)
    );
  }
  if (code?.kind === 'module' || (object.isAmbient && frame.semantics.names.qualified)) {
    const resolver = frame.environment.resolution.from(frame.code.file, frame.isLocal);
    const found = code
      ? resolver.memberOf({ kind: 'module', place: code.id }, name)
      : frame.semantics.names.qualified?.(resolver, object.allNames()[0] ?? '', name);
    return found && valueOfReferent(frame, found, at, name);
  }
  if (!fields) {
    return undefined;
  }
  if (fields.has(PROXY.target)) {
    const [target, trap] = [object.valueAt(PROXY.target), object.valueAt(PROXY.get)];
    const given = [target, constantValue(name), self];
    return trap === UNSET ? readMember(frame, target, name, at) : callValue(frame, trap, callWith(at, given));
  }
  const [getter] = object.valueAt(ACCESSORS.getter + name).objects;
  if (getter) {
    return callFunction(frame, getter, callWith(at, [], self));
  }
  const seen = new Set(object.valueAt(PROTOTYPE).objects);
  for (const prototype of seen) {
    if (!prototype.valueAt(name).unset) {
      return prototype.valueAt(name);
    }
    for (const above of prototype.valueAt(PROTOTYPE).objects) {
      seen.add(above);
    }
  }
  return undefined;
}

interface Access {
  /** Missing for a member of the base class. */
  object?: AbstractObject;
  self: Value;
  at: Span;
}

function classMember(
  frame: Frame,
  classes: readonly ClassModel[],
  name: string,
  { object, self, at }: Access,
): Value | undefined {
  const isOfSide = ({ role }: Method): boolean =>
    (role === 'static') === (self.objects[0]?.code?.kind === 'class');
  const isNamed = (method: Method): boolean =>
    method.name === name && method.hasBody && method.role !== 'constructor' && method.role !== 'setter';
  const hasSide =
    frame.semantics.staticsApart &&
    classes.some(({ id }) => methodsOf(frame, id).some((method) => isNamed(method) && isOfSide(method)));
  for (const owner of classes) {
    const methods = methodsOf(frame, owner.id).filter(
      (method) => isNamed(method) && (!hasSide || isOfSide(method)),
    );
    const field = owner.fields.find((candidate) => candidate.name === name);
    const [getter] = functionsValue(
      frame,
      methods.filter(({ role }) => role === 'getter'),
    ).objects;
    if (getter) {
      const isStatic = methods.some(({ isStaticGetter }) => isStaticGetter);
      const receiver = isStatic ? objectValue(classObject(frame, owner.id)) : self;
      return callFunction(frame, getter, callWith(at, [], receiver));
    }
    // Where methods are overloaded, a call finds its method by itself, so here a field of the same name is meant.
    if (methods.length > 0 && !(field && (frame.semantics.overloads || frame.semantics.separatesMethods))) {
      return functionsValue(frame, methods);
    }
    const isConstructed = owner.constructed.includes(name) && object?.isOpen === true;
    if (field?.isStatic && !isConstructed) {
      const holder = classObject(frame, owner.id);
      return object === holder
        ? staticValue(frame, owner, field)
        : readMember(frame, objectValue(holder), name, at);
    }
    if (object && (isConstructed || (field && (object.isOpen || object.code)))) {
      return unseenField(frame, object, owner, name, self);
    }
  }
  return undefined;
}

function staticValue(frame: Frame, owner: ClassModel, { name, type, declaration }: FieldOutline): Value {
  const site = { file: fileOf(owner.id), within: owner.id };
  if (declaration?.value?.kind === 'class') {
    return objectValue(classObject(frame, declaration.value.definition.id ?? ''));
  }
  const given =
    declaration?.initialiser &&
    initialValue(frame, declaration.initialiser, channelBelow(membersChannel(owner.id), name), name);
  const isKnown = given && given.constant !== null;
  const value = isKnown
    ? given
    : objectValue(memberObject(frame, classObject(frame, owner.id), name, `.${name}`));
  for (const object of value.objects.filter(({ isOpen }) => isOpen)) {
    object.addNames([`?${name}`]);
  }
  // A constant of an enum is told from the others by its name.
  return type
    ? valueOfType(frame, value, type, site)
    : owner.isEnum && isKnown
      ? { ...value, constant: value.constant ?? name }
      : value;
}

/** A field of an instance whose construction was not seen: what the constructor leaves there, and its declared type. */
function unseenField(
  frame: Frame,
  object: AbstractObject,
  owner: ClassModel,
  name: string,
  self: Value,
): Value {
  const child = memberObject(frame, object, name, `.${name}`);
  const type = classesOf(frame, classOf(object))
    .flatMap(({ fields }) => fields)
    .find((field) => field.name === name && field.type)?.type;
  const made =
    owner.constructed.includes(name) && object.type
      ? constructedField(frame, object, object.type, name)
      : UNSET;
  const kept = made.objects.filter((other) => !other.isOpen || other.address || other.isAmbient);
  child.addNames([`?${name}`]);
  // Of several classes, only the declared type stands for all.
  const isOneClass = !type || new Set(made.objects.map((other) => other.type)).size === 1;
  for (const other of made.objects.filter((candidate) => !kept.includes(candidate))) {
    addNames(frame, child, other.allNames());
    Object.assign(child, {
      type: child.type ?? (isOneClass ? other.type : undefined),
      mayBeSubclass: child.mayBeSubclass ?? other.mayBeSubclass,
      isUnread: child.isUnread || other.isUnread,
    });
    for (const [key, { value }] of other.fields ?? []) {
      child.field(key).value = child.valueAt(key) === UNSET ? value : child.valueAt(key);
    }
  }
  for (const other of kept.filter(({ channel, isAmbient }) => !channel && !isAmbient)) {
    other.channel = child.channel;
  }
  // Other methods may have run since, so a flag or a counter can have any value.
  const isText = typeof made.constant === 'string' && self.taints.length === 0;
  // A getter hands out the caller's own object, and not one like it.
  const isHandedOut =
    !object.channel &&
    frame.given.objects.has(object) &&
    frame.program.signature(frame.code.id)?.body === 'one-return';
  const value: Value = {
    objects: kept.length > 0 && kept.length === made.objects.length && !isHandedOut ? kept : [...kept, child],
    taints: [...made.taints, ...deriveTaints(object.restValue.taints, `.${name}`)],
    texts: isText ? [String(made.constant)] : made.texts,
  };
  const site = { file: fileOf(owner.id), within: owner.id };
  return type
    ? valueOfType(frame, withTaints(value, deriveTaints(self.taints, `.${name}`)), type, site)
    : value;
}

function constructedField(frame: Frame, object: AbstractObject, id: string, name: string): Value {
  const key = `instance ${object.label.id}`;
  let known = frame.globals.get(key);
  if (!known) {
    const summary = frame.solve(bareContext(id, 'instance', CLEAN_REACH, frame.context.isLocal));
    const [position = -1] = summary.result?.objects ?? [];
    const shape = summary.objects[position];
    // Functions that a constructor makes have captured the instance, which here is this object.
    const decoder = new Decoder(frame, summary, { birth: object.birth, mayChange: true }).with(
      position,
      object,
    );
    const holder = new AbstractObject(0, false);
    for (const [field, value] of (shape && 'fields' in shape && shape.fields) || []) {
      holder.field(field).value = decoder.value(value);
    }
    known = { value: objectValue(holder), at: () => [] };
    frame.globals.set(key, known);
  }
  return known.value.objects[0]?.valueAt(name) ?? UNSET;
}

/** True for a field whose declared type cannot hold an attack, or that a validating model has converted. */
export function isConvertedField(frame: Frame, { type: id }: AbstractObject, name: string): boolean {
  const { dataClasses, harmlessTypes } = frame.book.rules;
  const owner = classesOf(frame, id).find(({ fields }) => fields.some((field) => field.name === name));
  const type = owner?.fields.find((field) => field.name === name)?.type;
  if (id === undefined || !owner || type === undefined || !('name' in type)) {
    return false;
  }
  const isEnum = (): boolean => {
    const declared = resolveType(frame, type, { file: fileOf(owner.id), within: owner.id });
    return declared.kind === 'class' && frame.program.class(declared.id)?.isEnum === true;
  };
  const isModel =
    dataClasses &&
    matchesAny(dataClasses.converts, [`?${type.name}`]) &&
    matchesAny(dataClasses.base, lineageOf(frame, id).libraries);
  // Only where types tell overloads apart are they sure to hold when the program runs.
  return (
    Boolean(isModel) ||
    harmlessTypes.test(type.name ?? '') ||
    (frame.semantics.overloads === true && isEnum())
  );
}

/** A setter is a call, and a module's member is its variable. */
export function assignMember(frame: Frame, owner: Value, name: string, value: Value, at: Span): void {
  const plain = owner.objects.filter((object) => {
    const { code } = object;
    if (forwardWrite(frame, objectValue(object, owner.taints), object, { name, value, at })) {
      return false;
    }
    const declared = classesOf(frame, classOf(object))
      .flatMap(({ methods }) => methods)
      .find((method) => method.role === 'setter' && method.name === name);
    const [setter] = (declared ? functionsValue(frame, [declared]) : object.valueAt(ACCESSORS.setter + name))
      .objects;
    const variable =
      code?.kind === 'module'
        ? frame.environment.resolution
            .from(frame.code.file, frame.isLocal)
            .memberOf({ kind: 'module', place: code.id }, name)
        : undefined;
    if (setter) {
      callFunction(frame, setter, callWith(at, [value], objectValue(object, owner.taints)));
    } else if (variable?.kind === 'variable') {
      assignReferent(frame, variable, value, at);
    } else if (object.isUnread && value.taints.length > 0) {
      frame.needSolver();
    }
    return !setter && variable?.kind !== 'variable';
  });
  const staticOwner = (object: AbstractObject): AbstractObject => {
    const holder =
      frame.semantics.implicitMembers &&
      classesOf(frame, classOf(object)).find(({ fields }) =>
        fields.some((field) => field.name === name && field.isStatic),
      );
    const id = holder ? holder.id : object.code?.kind === 'class' && object.code.id;
    return id ? classObject(frame, id) : object;
  };
  writeField(frame, { ...owner, objects: plain.map(staticOwner) }, name, value);
}

/** True if the write is done: it went to an embedded value, through a proxy, or to the length of a list. */
function forwardWrite(
  frame: Frame,
  self: Value,
  object: AbstractObject,
  { name, value, at }: { name: string; value: Value; at: Span },
): boolean {
  if (object.type) {
    const embedded = embeddedOwner(frame, object, self, name, at);
    if (embedded) {
      assignMember(frame, embedded, name, value, at);
    } else if (value.taints.length > 0) {
      callProtocol(frame, 'write-member', self, [constantValue(name), value], at);
    }
    return embedded !== undefined;
  }
  if (object.fields?.has(PROXY.target)) {
    const [target, trap] = [object.valueAt(PROXY.target), object.valueAt(PROXY.set)];
    if (trap === UNSET) {
      assignMember(frame, target, name, value, at);
    } else {
      callValue(frame, trap, callWith(at, [target, constantValue(name), value, self]));
    }
    return true;
  }
  if (object.lengthValue === UNSET || frame.book.memberDoes(name) !== 'length') {
    return false;
  }
  const [items, length] = [ownItems(frame, self), certain(value)];
  if (items && typeof length === 'number' && length <= items.length) {
    setItems(frame, self, items.slice(0, length));
  } else {
    frame.memory.write(object.length, UNKNOWN);
  }
  return true;
}

/** Undefined unless it is the same for whatever the value may be. */
export function hasType(frame: Frame, { objects }: Value, type: Expression): boolean | undefined {
  if (
    objects.length === 0 ||
    !objects.every((object) => (object.type ? !object.mayBeSubclass : object.origin))
  ) {
    return undefined;
  }
  const wanted = resolveType(frame, type);
  const answers = objects.map((object) => {
    if (wanted.kind === 'library') {
      const names = object.allNames();
      return wanted.names.some((name) => names.includes(name) || names.includes(`${name}()`)) || undefined;
    }
    const lineage = object.type ? lineageOf(frame, object.type) : undefined;
    if (wanted.kind !== 'class' || !lineage || lineage.isPartial) {
      return undefined;
    }
    // There a pointer is another type than what it points to, and an interface is not named by those that have it.
    if (frame.semantics.structuralTypes) {
      return object.type !== wanted.id && frame.program.class(wanted.id)?.fields.length ? false : undefined;
    }
    return (
      lineage.classes.includes(wanted.id) ||
      (lineage.libraries.some((name) => name.startsWith('?')) ? undefined : false)
    );
  });
  return answers.every((answer) => answer === answers[0]) ? answers[0] : undefined;
}

/** The classes in which `super` looks, nearest first. `of` names one base. */
export function basesAround(frame: Frame, of: string | undefined): ClassModel[] {
  const { within } = frame.code;
  const bases = classesOf(frame, within).slice(1);
  if (of !== undefined) {
    return classesOf(frame, bases.find(({ name }) => name === of)?.id);
  }
  const all = frame.semantics.cooperativeBases ? classesOf(frame, selfOf(frame).objects[0]?.type) : [];
  const own = all.findIndex(({ id }) => id === within);
  return own > 0 ? [...new Set([...all.slice(own + 1), ...bases])] : bases;
}

/** Where a bare name can be a member of a class around it: the object or class that has it. */
export function implicitOwner(frame: Frame, name: string, isMethod = false): Value | undefined {
  const start = frame.semantics.implicitMembers ? frame.code.within : undefined;
  for (let id = start; id !== undefined; id = frame.program.class(id)?.within) {
    for (const owner of classesOf(frame, id)) {
      const member = isMethod
        ? owner.methods.find((method) => method.name === name && method.role !== 'constructor')
        : (owner.fields.find((field) => field.name === name) ??
          owner.methods.find((method) => method.name === name && isAccessor(method)));
      if (member) {
        const isStatic =
          'isStatic' in member
            ? member.isStatic
            : owner.methods.every((method) => method.name !== name || method.role === 'static');
        return isStatic ? objectValue(classObject(frame, owner.id)) : instanceAround(frame, id);
      }
    }
  }
  return undefined;
}

/** The object of the class around this code that has such a name. */
export function outerInstance(frame: Frame, name: string): Value {
  for (let id = frame.code.within; id !== undefined; id = frame.program.class(id)?.within) {
    if (frame.program.class(id)?.name === name) {
      return instanceAround(frame, id);
    }
  }
  return selfOf(frame);
}

/** The object itself, or the nearest one around it that has this class. */
function instanceAround(frame: Frame, id: string): Value {
  const seen = new Set<AbstractObject>();
  for (
    let self = selfOf(frame);
    self.objects[0] && !seen.has(self.objects[0]);
    self = self.objects[0].valueAt(OUTER)
  ) {
    seen.add(self.objects[0]);
    if (
      id === frame.code.within ||
      self.objects.some(({ type }) => type && lineageOf(frame, type).classes.includes(id))
    ) {
      return self;
    }
  }
  return objectValue(frame.once(`around ${id}`, () => sharedInstance(frame, id)));
}

/** The object that an entry runs on. What one of its methods stores in it, another may read. */
export function sharedInstance(frame: Frame, id: string): AbstractObject {
  const instance = Object.assign(unknownInstance(frame, id), { birth: 0, mayBeSubclass: true });
  instance.channel = frame.isLocal ? instance.channel : membersChannel(firstPartOf(frame, id));
  return instance;
}

/** The parts of a class that is declared in several files extend each other. */
function firstPartOf(frame: Frame, id: string): string {
  const parts = lineageOf(frame, id).classes.filter((other) => lineageOf(frame, other).classes.includes(id));
  return parts.sort()[0] ?? id;
}

/** Where mixins and bases run on the same object, what their methods store in one is in this one too. */
export function channelsOfBases(frame: Frame, { type, channel }: AbstractObject): string[] {
  const isShared = frame.semantics.implicitReceiver && type !== undefined && channel === membersChannel(type);
  return isShared ? lineageOf(frame, type).classes.slice(1).map(membersChannel) : [];
}

export function baseMember(frame: Frame, at: ExpressionOf<'member'>, count?: number): Value {
  const { within } = frame.code;
  const { name, object } = at;
  const of = object.kind === 'super' ? object.of : undefined;
  const overloads =
    within && of === undefined && count !== undefined ? findMethods(frame, within, name, count, true) : [];
  const own =
    overloads.length > 0
      ? functionsValue(frame, overloads)
      : within && classMember(frame, basesAround(frame, of), name, { self: selfOf(frame), at });
  return (
    own ||
    readMember(frame, objectValue(openObject(0, within ? lineageOf(frame, within).libraries : [])), name, at)
  );
}

/** True for an instance that is only data, which a response sends as JSON. */
export function isStruct(frame: Frame, { type }: AbstractObject): boolean {
  return (
    frame.semantics.structuralTypes === true &&
    type !== undefined &&
    (frame.program.class(type)?.fields.length ?? 0) > 0
  );
}

/** True for a struct that declares no such field or method. What it embeds from a library is not looked at. */
export function lacksMember(frame: Frame, object: AbstractObject, name: string): boolean {
  const has = ({ id, fields }: ClassModel): boolean =>
    [...fields, ...methodsOf(frame, id)].some((member) => member.name === name);
  return isStruct(frame, object) && !object.isUnread && !classesOf(frame, object.type).some(has);
}
