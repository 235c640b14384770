import type { Call } from './call';
import { definitionOf, lineageOf, type OwnClass } from './classes';
import { selfOf } from './expressions';
import type { Frame } from './frame';
import type { Scope } from './scope';
import type { Thing } from './thing';
import { thingValue, type Value } from './value';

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
