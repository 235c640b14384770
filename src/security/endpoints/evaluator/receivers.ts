// What code leaves unwritten: the receiver of a bare name, and the methods behind a property.
import { isExtended } from '../../../code/ir/build';
import type { Expression, ExpressionOf } from '../../../code/ir/ir';
import { fileOf } from '../../../code/model/file-model';
import { getterName, setterName } from '../../../code/model/properties';
import { matchesAny } from '../../rules/patterns';
import { callMember } from './calls';
import { evaluate, lastName } from './expressions';
import type { Frame } from './machine';
import { fieldOf, holderAround, methodOf, readMember } from './members';
import { namesOf } from './operands';
import { callWith, type Held, hasRealName, principal, type Value } from './values';

/** The name with its receiver written out, or else without receivers. */
export function withItsReceiver(frame: Frame, bare: Expression, use: 'read' | 'write' | 'call'): Expression {
  if (bare.kind !== 'name' || !bare.receivers) {
    return bare;
  }
  const { name, start, end } = bare;
  const object = bare.variable === undefined ? receiverOf(frame, name, bare.receivers, use) : undefined;
  return object
    ? { kind: 'member', start, end, object, name, isProperty: use !== 'call' }
    : { ...bare, receivers: undefined };
}

export function extensionsNamed({ machine: { hierarchy }, file, within }: Frame, name: string): string[] {
  return [...hierarchy.memberExtensions(within, name), ...hierarchy.extensions(file, name)];
}

function receiverOf(
  frame: Frame,
  name: string,
  receivers: readonly Expression[],
  use: 'read' | 'write' | 'call',
): Expression | undefined {
  const { machine } = frame;
  const { book, program } = machine;
  const method = use === 'call' ? name : use === 'read' ? getterName(name) : setterName(name);
  const all = receivers.map((expression) => ({ expression, value: principal(evaluate(frame, expression)) }));
  const others = all.filter(({ expression }) => expression.kind !== 'self');
  const first = (among: typeof all, test: (value: Value) => boolean): Expression | undefined =>
    among.find(({ value }) => test(value))?.expression;
  const declares = (value: Value): boolean =>
    value.kind === 'object' &&
    value.type !== undefined &&
    (fieldOf(machine, value.type, name) ??
      methodOf(machine, value.type, name) ??
      methodOf(machine, value.type, method)) !== undefined;
  const isRouter = (value: Value): boolean =>
    value.kind === 'object' &&
    (value.router !== undefined ||
      book.routers.some(({ rule }) => rule.type && matchesAny(rule.type, value.names)));
  const isDescribed = (value: Value): boolean => {
    const names = namesOf(value).flatMap((own) => (own.startsWith('?') ? [] : `${own}.${method}`));
    return [book.routing, book.contextCalls, book.flow.calls].some(
      (index) => index.has(method) && index.find(names).length > 0,
    );
  };

  const own = first(others, declares);
  if (own) {
    return own;
  }
  if (extensionsNamed(frame, method).some((id) => isExtended(program.signature(id)?.parameters[0]))) {
    return first(all, isTelling) ?? all[0]?.expression;
  }
  if (others.length === 0 || holderAround(frame, name, use === 'call' ? 'method' : 'field')) {
    return undefined;
  }
  return machine.resolution.name(frame.file, name, false).kind === 'library'
    ? (first(others, (value) => isDescribed(value) || (book.routing.has(method) && isRouter(value))) ??
        first(
          others,
          (value) => isTelling(value) && !(value.kind === 'object' && (value.isGiven || isRouter(value))),
        ))
    : undefined;
}

/** False for the receiver of a lambda that was given none. */
function isTelling(value: Value): boolean {
  return value.kind === 'object'
    ? !value.isOpen || hasRealName(value) || (value.type ?? value.router ?? value.origin) !== undefined
    : value.kind !== 'constant' || value.value !== null;
}

export function readProperty(frame: Frame, at: ExpressionOf<'member'>, owner: Value): Held {
  const getter = getterName(at.name);
  const holder = lastName(at.object);
  return hasAccessor(frame, principal(owner), at.name, getter)
    ? callMember(owner, callWith(frame, at, [], { name: getter }), holder)
    : readMember(frame, at, owner, at.name, holder);
}

/** True if a setter has done it. */
export function writeProperty(frame: Frame, at: ExpressionOf<'member'>, owner: Value, value: Held): boolean {
  const setter = setterName(at.name);
  const isCall = hasAccessor(frame, principal(owner), at.name, setter);
  if (isCall) {
    callMember(owner, callWith(frame, at, [value], { name: setter }), lastName(at.object));
  }
  return isCall;
}

function hasAccessor(frame: Frame, owner: Value, name: string, method: string): boolean {
  const { machine } = frame;
  if (owner.kind !== 'object' || owner.fields?.has(name)) {
    return false;
  }
  const declared = owner.type === undefined ? undefined : methodOf(machine, owner.type, method);
  if (declared) {
    return !machine.program.semanticsOf(fileOf(declared.id))?.hasProperties;
  }
  // What the caller sends, and the user, are known by the names of their members.
  return (
    extensionsNamed(frame, method).length > 0 ||
    (owner.type === undefined && (owner.origin === undefined || machine.book.contextCalls.has(method)))
  );
}
