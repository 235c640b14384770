// Which of the project's functions a method call may reach, when the receiver itself is not known.
import type { Method } from '../../../code/model/hierarchy';
import type { AbstractObject } from '../heap/object';
import { argumentsOf, type Call } from '../models/call';
import { receivesAny } from './channels';
import { findMethods, functionsValue, takes } from './classes';
import type { Frame } from './frame';
import { isChased } from './searches';

/** Of several words, and so less likely to be a library's. */
export const DISTINCTIVE_NAME = /^[a-z]+([A-Z]|_[a-z])\w+$|^[A-Z][a-z]+[A-Z]\w+$/;

/** Overrides of its declared class, functions that are stored in a field of that name, or the one method with such a name. */
export function likelyTargets(frame: Frame, call: Call): AbstractObject[] {
  const { receiver, method, positional } = call;
  const { hierarchy } = frame.environment;
  const objects = receiver?.objects ?? [];
  const declared = [...new Set(objects.flatMap((object) => (object.mayBeSubclass && object.type) || []))];
  const beside = besideCaller(frame, call);
  if (beside.length > 0) {
    return beside;
  }
  const isUnknown =
    objects.length > 0 && objects.every((object) => object.isAnonymous || object.origin?.parent.root.type);
  if (
    !/^\w+$/.test(method) ||
    (declared.length === 0 && (!isUnknown || frame.book.isStandardMethod(method)))
  ) {
    return [];
  }
  const holdsData = isChased(frame, argumentsOf(call));
  const isGiven =
    holdsData &&
    (frame.nearKinds.size === 0 ||
      frame.environment.takes(method) ||
      isChased(frame, argumentsOf(call), true, true));
  const isGiver = ({ id }: { id: string }): boolean => frame.environment.gives(id);
  // Where many classes have the method, data that is only in the receiver passes as through a library's call.
  const isHeld =
    declared.length > 0 &&
    receiver?.taints.some(({ kind }) => !frame.book.staysNear(kind)) &&
    hierarchy.isUncommon(frame.language, method);
  if (!isGiven && !isHeld && !frame.environment.gives(method)) {
    return [];
  }

  const { overloads, structuralTypes } = frame.semantics;
  const count =
    (overloads || structuralTypes) && !call.spread ? positional.length + call.keywords.size : undefined;
  const methods =
    declared.length > 0
      ? declared.flatMap((id) => hierarchy.overrides(id, method))
      : byName(frame, objects, method);
  const fitting = methods.filter((found) => takes(found, count) && (isGiven || isHeld || isGiver(found)));
  return [
    ...functionsValue(frame, fitting).objects,
    ...(structuralTypes && isGiven ? storedUnder(frame, call) : []),
  ];
}

/** Where objects are made without classes, the file's own member of this name is the likely one. */
function besideCaller(frame: Frame, call: Call): AbstractObject[] {
  const { receiver, method } = call;
  const objects = (frame.semantics.prototypeMember && receiver?.objects) || [];
  const isOwn = ({ origin, isAnonymous, code }: AbstractObject): boolean =>
    !origin && (isAnonymous || code?.kind === 'function');
  const isWorthIt =
    objects.length > 0 &&
    objects.every(isOwn) &&
    !frame.book.isStandardMethod(method) &&
    (isChased(frame, argumentsOf(call)) ||
      objects.some(({ channel }) => channel && receivesAny(frame, channel)));
  const [id, second] = isWorthIt ? frame.environment.hierarchy.memberFunctions(frame.code.file, method) : [];
  return id === undefined || second ? [] : [...functionsValue(frame, [{ id }]).objects];
}

function byName(frame: Frame, objects: readonly AbstractObject[], name: string): Method[] {
  const methods = frame.environment.hierarchy.rareMethods(frame.language, name);
  // A variable called `userService` probably holds a `UserService`.
  const holders = objects
    .flatMap((object) => object.allNames())
    .map((held) => held.replace(/.*[?.]|[_$]/g, '').toLowerCase())
    .filter(({ length }) => length > 2);
  const isNamedAfter = ({ owner }: Method): boolean =>
    holders.some((holder) => frame.program.class(owner)?.name.toLowerCase().includes(holder));
  return DISTINCTIVE_NAME.test(name) || methods.some(isNamedAfter) ? methods : [];
}

function storedUnder(frame: Frame, { method, positional }: Call): AbstractObject[] {
  const { hierarchy, resolution, program } = frame.environment;
  const functions = hierarchy
    .storedUnder(frame.language, method)
    .flatMap(({ file, value }): { id: string }[] => {
      const owner = value.kind === 'member' ? resolution.from(file).type(file, value.object) : undefined;
      if (owner?.kind === 'class' && value.kind === 'member') {
        return findMethods(frame, owner.id, value.name);
      }
      const found = resolution.from(file).type(file, value);
      return found.kind === 'function' ? [found] : [];
    });
  return [
    ...functionsValue(
      frame,
      functions.filter(({ id }) => program.signature(id)?.parameters.length === positional.length),
    ).objects,
  ];
}
