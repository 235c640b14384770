// The members of objects, classes and modules, and what a declared type adds to a value.
import { remember } from '../../../base/collections';
import { KEYS } from '../../../code/ir/build';
import type { Expression, Span } from '../../../code/ir/ir';
import { NOWHERE } from '../../../code/model/declarations';
import { type FieldOutline, fileOf } from '../../../code/model/file-model';
import type { Method } from '../../../code/model/hierarchy';
import { matchesAny } from '../../rules/patterns';
import { construct, invoke } from './calls';
import type { Frame, Machine } from './machine';
import {
  callWith,
  constant,
  either,
  force,
  type Held,
  hasRealName,
  isNothing,
  NOTHING,
  nameInId,
  type ObjectValue,
  optionsOf,
  originOf,
  principal,
  textOf,
  unknown,
  type Value,
} from './values';
import { fromReferent, joinHeld, runOnce } from './variables';

const MAX_NAMES = 8;
const MAX_NAME_LENGTH = 240;

/** `step` is such as `.find` or `()`. */
export function extendNames(names: readonly string[], step: string, holder?: string): string[] {
  const all =
    holder === undefined || names.includes(`?${holder}`)
      ? names
      : [...names.slice(0, MAX_NAMES), `?${holder}`];
  return (all.length > 0 ? all : ['?']).map((name) =>
    name.length > MAX_NAME_LENGTH ? `${name.slice(0, 120)}.${name.slice(-60)}${step}` : name + step,
  );
}

/** `holder` is the name of the variable or member that the owner was read from. */
export function readMember(frame: Frame, at: Span, owner: Value, name: string, holder?: string): Held {
  const { machine } = frame;
  switch (owner.kind) {
    case 'object':
      return readField(frame, at, owner, name, holder);
    case 'choice':
      return either(owner.options.map((option) => force(readMember(frame, at, option, name, holder))));
    case 'absent':
      // Where an object stands for nobody, these are safe to ask of it.
      if (!/^(is_(authenticated|anonymous|staff|superuser)|has_perms?)$/.test(name)) {
        owner.onUse?.();
      }
      return name === 'is_anonymous' ? constant(true) : owner;
    case 'class':
      return readStatic(frame, owner.id, name);
    case 'module':
      return remember(machine.once, `${owner.place} ${name}`, () =>
        machine.defer(
          () => fromReferent(machine, owner.file, machine.resolution.from(owner.file).memberOf(owner, name)),
          [owner, name],
        ),
      );
    case 'function':
      return (
        machine.once.get(`${owner.id} ${name}`) ??
        unknown({ names: [`?.${name}`], parent: owner, step: name })
      );
    default:
      if (owner.kind === 'list' && owner.isFixed && name === 'length') {
        return constant(owner.items.length);
      }
      // An enum's member is taken for its value.
      return isNothing(owner) || (name === 'value' && owner.kind === 'constant')
        ? owner
        : unknown({ names: extendNames([], `.${name}`, holder), step: name, origin: originOf(owner) });
  }
}

function readField(
  frame: Frame,
  at: Span,
  owner: ObjectValue,
  name: string,
  holder: string | undefined,
): Held {
  const { machine } = frame;
  const { type, made } = owner;
  if (owner.router?.rule.aliases?.includes(name)) {
    return owner;
  }
  const own = owner.fields?.get(name) ?? (made?.construct && !type ? made.keywords.get(name) : undefined);
  // What was empty when the application started may have been filled since.
  const isStale = machine.isWalking && owner.epoch !== machine.thread.epoch && type !== undefined;
  // A library's global, such as one for the request's user, starts each request anew.
  const isReset =
    own &&
    machine.isWalking &&
    !made &&
    owner.epoch !== machine.thread.epoch &&
    machine.book.keyedBy(name).some(({ of }) => matchesAny(of, owner.names));
  if (own && !isReset && !(isStale && own.kind === 'constant' && own.value === null)) {
    return own.kind === 'function' && !own.self ? { ...own, self: owner } : own;
  }
  if (name === KEYS) {
    return unknown({ origin: owner.origin });
  }
  const declared = type === undefined ? undefined : readDeclared(frame, at, owner, type, name);
  if (declared && declared.kind !== 'object') {
    return declared;
  }
  if (declared && (!declared.isOpen || declared.router || declared.made)) {
    return declared;
  }
  if (!declared && !owner.isOpen) {
    return NOTHING;
  }
  const bases =
    type === undefined ? [] : [...machine.hierarchy.lineage(type).libraries, `?${nameInId(type)}`];
  const names = extendNames(
    [...(owner.router ? [owner.router.name] : []), ...owner.names, ...bases],
    `.${name}`,
    holder,
  );
  const member = unknown({
    ...declared,
    names: declared && hasRealName(declared) ? declared.names : names,
    parent: owner,
    step: name,
    origin: owner.origin,
    isGiven: owner.isGiven,
    query: owner.query,
    epoch: machine.thread.epoch,
  });
  if (declared && !machine.isWalking) {
    // Routes that are added to it must meet.
    owner.fields = (owner.fields ?? new Map()).set(name, member);
  }
  return machine.thread.observer.onRead?.(frame, at, owner, member) ?? member;
}

function readDeclared(
  frame: Frame,
  at: Span,
  owner: ObjectValue,
  type: string,
  name: string,
): Value | undefined {
  const { machine } = frame;
  const method = methodOf(machine, type, name);
  if (method) {
    const value: Value = { kind: 'function', id: method.id, self: owner };
    return method.role === 'getter' ? force(invoke(value, callWith(frame, at, [], { name }))) : value;
  }
  const found = fieldOf(machine, type, name);
  if (found?.field.isStatic) {
    return force(readStatic(frame, found.owner, name));
  }
  const usual = owner.origin || owner.made ? undefined : usualValue(frame, type, name);
  if (
    usual &&
    (usual.kind !== 'object' || usual.type || usual.router || !usual.isOpen || !found?.field.type)
  ) {
    return usual;
  }
  return found && typed(machine.frameOf(found.owner), usual ?? unknown(), found.field.type);
}

/** What the field of another instance was given. A default that is a flag or a number says nothing. */
function usualValue(frame: Frame, type: string, name: string): Value | undefined {
  const { machine } = frame;
  const { classes } = machine.hierarchy.lineage(type);
  const look = (): Held | undefined => classes.map((id) => machine.defaults.get(id)?.get(name)).find(Boolean);
  const isConstructed = classes.some((id) => machine.program.class(id)?.constructed.includes(name));
  if (!look() && isConstructed && !machine.once.has(`new ${type}`)) {
    machine.once.set(`new ${type}`, NOTHING);
    const solo = { isDropped: true };
    machine.aside(
      () => force(construct({ kind: 'class', id: type }, callWith(frame, NOWHERE, [], { isOpen: true }))),
      { solo },
    );
  }
  const held = look();
  const value = held && principal(held);
  return value?.kind === 'constant' && !textOf(value) ? undefined : value;
}

export function fieldOf(
  machine: Machine,
  type: string,
  name: string,
): { owner: string; field: FieldOutline } | undefined {
  for (const owner of machine.hierarchy.lineage(type).classes) {
    const field = machine.program.class(owner)?.fields.find((other) => other.name === name);
    if (field) {
      return { owner, field };
    }
  }
  return undefined;
}

/** The nearest that has a body, and of overloads one that takes so many arguments. */
export function methodOf(
  machine: Machine,
  type: string,
  name: string,
  count?: number,
  skip = 0,
): Method | undefined {
  const { hierarchy, semantics } = machine;
  const named = hierarchy
    .lineage(type)
    .classes.slice(skip)
    .flatMap((id) =>
      hierarchy.methodsOf(id).filter((method) => method.name === name && method.role !== 'setter'),
    );
  const fitting = named.filter(
    ({ parameters, optional }) =>
      semantics.overloads && count !== undefined && count <= parameters && count >= parameters - optional,
  );
  const methods = fitting.length > 0 ? fitting : named;
  return methods.find(({ hasBody }) => hasBody) ?? methods[0];
}

export function readStatic(frame: Frame, id: string, name: string): Held {
  const { machine } = frame;
  const self: Value = { kind: 'class', id };
  const written = machine.once.get(`${id} ${name}`);
  const found = written ? undefined : fieldOf(machine, id, name);
  const { initialiser, value } = found?.field.declaration ?? {};
  if (value?.kind === 'class') {
    return { kind: 'class', id: value.definition.id ?? '' };
  }
  const given = written ?? (initialiser === undefined ? undefined : runOnce(machine, initialiser));
  if (given) {
    const first = force(given);
    return first.kind === 'object' && !first.router && !first.fields
      ? { ...first, step: name, parent: self }
      : first;
  }
  const method = methodOf(machine, id, name);
  if (method) {
    return { kind: 'function', id: method.id, self };
  }
  const names = extendNames(machine.hierarchy.lineage(id).libraries, `.${name}`, nameInId(id));
  const member = unknown({ names, parent: self, step: name });
  return found?.field.isStatic ? typed(machine.frameOf(found.owner), member, found.field.type) : member;
}

/** Where a bare name can be a member: the instance or the class around the code that has it. */
export function holderAround(
  { machine, within, self }: Frame,
  name: string,
  sort: 'field' | 'method',
): Value | undefined {
  for (
    let id = machine.semantics.implicitMembers ? within : undefined;
    id;
    id = machine.program.class(id)?.within
  ) {
    const method = methodOf(machine, id, name);
    if (sort === 'field' ? (fieldOf(machine, id, name) ?? method?.role === 'getter') : method) {
      return id === within && self ? self : unknown({ type: id });
    }
  }
  return undefined;
}

export function writeMember(frame: Frame, at: Span, target: Value, name: string, value: Held): void {
  const { machine } = frame;
  const { thread } = machine;
  for (const owner of optionsOf(target)) {
    if ((owner.kind === 'class' || owner.kind === 'function') && !machine.isWalking) {
      machine.once.set(`${owner.id} ${name}`, value);
    } else if (owner.kind === 'object') {
      owner.fields ??= new Map();
      const before = owner.fields.get(name);
      const isSure = !before || (owner.branch === thread.branch && target === owner);
      machine.store(owner.fields, owner.epoch, name, isSure ? value : joinHeld(machine, [before, value]));
      if (owner.type !== undefined && !machine.isWalking) {
        remember(machine.defaults, owner.type, () => new Map()).set(name, value);
      }
      thread.observer.onWrite?.(frame, at, owner, name, value);
    }
  }
}

export function readIndex(frame: Frame, at: Span, owner: Value, key: Value, holder?: string): Held {
  if (key.kind === 'absent' || owner.kind === 'absent') {
    return key.kind === 'absent' ? key : owner;
  }
  const index = key.kind === 'constant' ? key.value : undefined;
  if (owner.kind === 'list') {
    return (
      (typeof index === 'number' &&
        (!owner.isOpen || (owner.isRest && index >= 0)) &&
        owner.items.at(index)) ||
      anyItem(frame, owner)
    );
  }
  if (typeof index === 'string' || owner.kind === 'choice') {
    return typeof index === 'string' ? readMember(frame, at, owner, index, holder) : anyItem(frame, owner);
  }
  // A generic type is the type itself.
  if (owner.kind === 'class' || owner.kind === 'function') {
    return owner;
  }
  const names = extendNames(owner.kind === 'object' ? owner.names : [], '[]', holder);
  const made = callWith(frame, at, key.kind === 'list' ? key.items : [key]);
  return unknown({
    names,
    made,
    origin: originOf(owner) ?? (originOf(key)?.from === 'user' ? originOf(key) : undefined),
  });
}

/** Any one item of a collection. */
export function anyItem(frame: Frame, owner: Value): Held {
  const current = frame.turns?.get(owner);
  if (current ?? owner.kind === 'absent') {
    return current ?? owner;
  }
  const [only, other] = owner.kind === 'list' ? owner.items : [];
  return only && !other && only.kind !== 'constant'
    ? only
    : unknown({ origin: originOf(owner), parent: frame.machine.isWalking ? undefined : owner });
}

/** The known items of a list, or the keys of a record. */
export function itemsOf(value: Value): readonly Held[] | undefined {
  if (value.kind === 'list') {
    return value.isOpen ? undefined : value.items;
  }
  return value.kind === 'object' && !value.isOpen
    ? [...(value.fields?.keys() ?? [])].map(constant)
    : undefined;
}

/** A value of which little is known takes on its declared type. */
export function typed(frame: Frame, value: Value, type: Expression | undefined): Value {
  if (!type || value.kind !== 'object' || !value.isOpen || value.type || value.router || value.isNext) {
    return value;
  }
  const { machine, file, within } = frame;
  const found = machine.hierarchy.typeIn(within ? fileOf(within) : file, within, type);
  if (found.kind === 'class') {
    return { ...value, type: found.id };
  }
  const names = found.kind === 'library' ? found.names.filter((name) => !value.names.includes(name)) : [];
  return names.length > 0 ? { ...value, names: [...names, ...value.names.slice(0, MAX_NAMES)] } : value;
}

/** As `typed`, but the type's file is read only if the value is used. */
export function typedLater(frame: Frame, held: Held, type: Expression | undefined): Held {
  const mayGain =
    held.kind === 'deferred' || (held.kind === 'object' && held.isOpen && !held.type && !held.router);
  if (!type || !mayGain) {
    return held;
  }
  return frame.machine.isWalking
    ? typed(frame, force(held), type)
    : frame.machine.defer(() => typed(frame, force(held), type), [frame, held, type]);
}
