// Which of the receivers around it a bare name is a member of. Nothing lists a library's members, so rules stand in.
import { isExtended } from '../../../code/ir/build';
import type { Expression } from '../../../code/ir/ir';
import { getterName, setterName } from '../../../code/model/properties';
import { namesOf } from '../heap/object';
import type { Value } from '../heap/value';
import { classesOf, classOf, implicitOwner } from './classes';
import { evaluate } from './expressions';
import { extensionsNamed, receives } from './extensions';
import type { Frame } from './frame';
import { takesCount } from './overloads';

/** The name with its receiver written out, or else without receivers. `use` may be the number of a call's arguments. */
export function withItsReceiver(frame: Frame, bare: Expression, use: 'read' | 'write' | number): Expression {
  if (bare.kind !== 'name' || !bare.receivers) {
    return bare;
  }
  const { name, start, end } = bare;
  const object = bare.variable === undefined ? receiverOf(frame, name, bare.receivers, use) : undefined;
  return object
    ? { kind: 'member', start, end, object, name, isProperty: typeof use !== 'number' }
    : { ...bare, receivers: undefined };
}

function receiverOf(
  frame: Frame,
  name: string,
  receivers: readonly Expression[],
  use: 'read' | 'write' | number,
): Expression | undefined {
  const { book, environment, code, isLocal } = frame;
  const method = typeof use === 'number' ? name : use === 'read' ? getterName(name) : setterName(name);
  const count = typeof use === 'number' ? use : Number(use === 'write');
  const all = receivers.map((expression) => ({ expression, value: evaluate(frame, expression) }));
  const others = all.filter(({ expression }) => expression.kind !== 'self');
  const first = (among: typeof all, test: (value: Value) => boolean): Expression | undefined =>
    among.find(({ value }) => test(value))?.expression;

  const extensions = extensionsNamed(frame, method).filter(
    ({ parameters }) => isExtended(parameters[0]) && takesCount(parameters, count + 1),
  );
  const isTaken = (value: Value, needsType: boolean): boolean =>
    extensions.some((signature) => receives(frame, signature, value, needsType));
  const own =
    first(others, (value) => declares(frame, value, typeof use === 'number' ? [name] : [name, method])) ??
    first(all, (value) => isTaken(value, true)) ??
    first(all, (value) => isTaken(value, false) && isTelling(value)) ??
    first(all, (value) => isTaken(value, false));
  if (own || others.length === 0 || implicitOwner(frame, name, typeof use === 'number')) {
    return (
      own ??
      (typeof use === 'number' || implicitOwner(frame, name)
        ? undefined
        : first(all, (value) => inherits(frame, value, method)))
    );
  }
  const free = environment.resolution.name(code.file, name, isLocal);
  if (free.kind !== 'library') {
    return undefined;
  }
  const isDescribed = book.calls.find(free.names).length > 0 || book.holdsSource(free.names);
  return (
    first(all, (value) => inherits(frame, value, method)) ??
    (isDescribed ? undefined : first(others, isTelling))
  );
}

function declares(frame: Frame, { objects }: Value, names: readonly string[]): boolean {
  return objects.some((object) =>
    classesOf(frame, classOf(object)).some(({ fields, methods }) =>
      [...fields, ...methods].some(({ name }) => names.includes(name)),
    ),
  );
}

/** It has the method from a library, as a rule shows, or from a class of the project's. */
function inherits(frame: Frame, value: Value, method: string): boolean {
  const { calls } = frame.book;
  const names = calls.has(method) ? namesOf(value).filter((name) => !name.startsWith('?')) : [];
  return calls.find(names.map((name) => `${name}.${method}`)).length > 0 || declares(frame, value, [method]);
}

/** False for the receiver of a lambda that was given none. */
function isTelling({ constant, texts, taints, objects }: Value): boolean {
  return (
    (constant ?? texts ?? taints[0]) !== undefined ||
    objects.some((object) => !object.isAnonymous || object.isUnread)
  );
}
