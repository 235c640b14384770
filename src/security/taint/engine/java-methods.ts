import type { ExpressionOf } from '../../../code/ir/ir';
import { definitionOf, isClass, lineageOf, methodsOf } from './classes';
import { evaluate, selfOf } from './expressions';
import type { Frame } from './frame';
import type { Scope } from './scope';
import type { Thing } from './thing';
import { UNKNOWN, type Value } from './value';

/**
 * The project's method that a Java call means. Variables and fields never hide a method there, and overloads
 * may be spread over a class and its bases. Undefined if the usual look-up should decide.
 */
export function javaMethod(
  frame: Frame,
  { callee, args, construct }: ExpressionOf<'call'>,
  receiver: Value | undefined,
): Value | undefined {
  if (frame.unit.language !== 'java' || construct || (callee.kind !== 'name' && callee.kind !== 'member')) {
    return undefined;
  }
  const count = args.some(({ spread }) => spread) ? undefined : args.length;
  const find = (thing: Thing): Thing[] => overloadsIn(frame, thing, callee.name, count);
  if (callee.kind === 'member') {
    const found = callee.object.kind === 'super' ? [] : (receiver?.things ?? []).map(find);
    return found.length > 0 && found.every(({ length }) => length > 0)
      ? { ...UNKNOWN, things: [...new Set(found.flat())] }
      : undefined;
  }
  for (const owner of ownersOfBareName(frame, callee)) {
    const things = find(owner);
    if (things.length > 0) {
      return { ...UNKNOWN, things };
    }
  }
  return undefined;
}

/** The object itself, the classes around the code, and then those whose static members are all imported. */
function* ownersOfBareName(frame: Frame, { start, end }: ExpressionOf<'name'>): Generator<Thing> {
  const own = frame.scope.enclosingClass;
  yield* selfOf(frame).things.filter(({ prototype }) =>
    lineageOf(frame, prototype).some((base) => base === own),
  );
  for (let scope: Scope | undefined = frame.scope; scope; scope = scope.parent) {
    if (scope.owner) {
      yield scope.owner;
    }
  }
  for (const specifier of frame.unit.definition.wildcards ?? []) {
    if (/\.[A-Z]\w*$/.test(specifier)) {
      yield* evaluate(frame, { kind: 'import', start, end, specifier }).things;
    }
  }
}

function overloadsIn(frame: Frame, thing: Thing, name: string, count: number | undefined): Thing[] {
  const fits = (method: Thing): boolean => {
    const definition = definitionOf(method);
    return (
      definition?.name === name &&
      definition.role !== 'constructor' &&
      definition.body !== undefined &&
      (count === undefined ||
        definition.parameters.length === count ||
        definition.parameters.some(({ rest }) => rest))
    );
  };
  const lineage = lineageOf(frame, isClass(thing) ? thing : thing.prototype);
  return lineage.map((owner) => methodsOf(owner).filter(fits)).find(({ length }) => length > 0) ?? [];
}
