import type { Call } from './call';
import { classMember, definitionOf, isClass, lineageOf, methodsOf, type OwnClass } from './classes';
import { evaluate } from './expressions';
import type { Frame } from './frame';
import { freeName } from './modules';
import { ALWAYS, codeThing, type Thing } from './thing';
import { evaluateApart, topLevelOf } from './top-level';
import type { Unit } from './unit';
import { UNKNOWN } from './value';

const MAX_TARGETS = 16;
/** A name that more files than this declare says nothing about which is meant. */
const MAX_FILES = { typed: 24, untyped: 4 };
/** With nothing but a name to go by, it must be a rare one. */
const MAX_TARGETS_BY_NAME = 2;
const DISTINCTIVE_NAME = /^[a-z]+([A-Z]|_[a-z])\w+$|^[A-Z][a-z]+[A-Z]\w+$/;
/** What every language's own strings, collections and requests offer. */
const COMMON_NAME =
  /^(to[A-Z]\w*|(starts|ends)With|(last)?[iI]ndexOf|forEach|charAt|replaceAll|(get|set)(Header|Attribute|Item)|find(One|All|ById)|(update|delete|insert)(One|Many))$/;

/**
 * The project's functions that a method call may reach when the receiver itself is not known: overrides of its
 * declared class, functions that are stored in a field of that name, or the one method with such a name.
 */
export function likelyTargets(frame: Frame, { receiver, method, positional }: Call): Thing[] {
  const things = receiver?.things ?? [];
  const declared = things.filter((thing) => thing.mayBeSubclass).flatMap((thing) => thing.prototype ?? []);
  const isUnknown =
    things.length > 0 && things.every((thing) => thing.isAnonymous || thing.origin?.parent.root.prototype);
  if (!/^\w+$/.test(method) || (declared.length === 0 && (!isUnknown || COMMON_NAME.test(method)))) {
    return [];
  }
  const takesThese = (thing: Thing): boolean => {
    const definition = definitionOf(thing);
    const isStrict = frame.unit.language === 'java' || frame.unit.language === 'go';
    return (
      definition?.body !== undefined && (!isStrict || definition.parameters.length === positional.length)
    );
  };

  const units = unitsDeclaring(frame, method, declared);
  const methods = units
    .flatMap((unit) => classesIn(unit))
    .flatMap((owner) =>
      methodsOf(owner)
        .filter((thing) => definitionOf(thing)?.name === method)
        .map((thing) => ({ owner, thing })),
    );
  const stored = frame.unit.language === 'go' ? units.flatMap((unit) => storedUnder(unit, method)) : [];
  // A Go type implements an interface without saying so.
  const isStructural =
    frame.unit.language === 'go' &&
    declared.some((type) => isClass(type) && type.code.definition.methods.length > 0);
  const overrides = methods.filter(
    ({ owner }) => isStructural || lineageOf(frame, owner).some((base) => declared.includes(base)),
  );
  const isRare =
    declared.length === 0 &&
    methods.length <= MAX_TARGETS_BY_NAME &&
    (DISTINCTIVE_NAME.test(method) || things.some((thing) => isNamedAfter(thing, methods)));
  return [...(isRare ? methods : overrides).map(({ thing }) => thing), ...stored]
    .filter(takesThese)
    .slice(0, MAX_TARGETS);
}

/** Text decides which files are worth parsing: those that declare the method, and name the class if it is known. */
function unitsDeclaring(frame: Frame, method: string, declared: readonly Thing[]): Unit[] {
  const { unit } = frame;
  const { program, language } = unit;
  const all = program.mentioning(method, declarationOf(method, unit), unit);
  const classNames = declared.filter(isClass).map(({ code }) => code.definition.name);
  const isTyped = language === 'go' || classNames.length > 0;
  const paths =
    all.length > MAX_FILES.untyped && language !== 'go' && isTyped
      ? all.filter((path) => classNames.some((name) => program.mayDeclare(path, name, unit)))
      : all;
  const isFew = paths.length <= (isTyped ? MAX_FILES.typed : MAX_FILES.untyped);
  return [...new Set([unit.path, ...(isFew ? paths : [])])].flatMap((path) => program.unit(path, unit) ?? []);
}

/** A variable called `userService` probably holds a `UserService`. */
function isNamedAfter(thing: Thing, methods: readonly { owner: Thing }[]): boolean {
  const holders = thing
    .allNames()
    .map((name) => name.replace(/.*[?.]|_/g, '').toLowerCase())
    .filter((name) => name.length > 2);
  return methods.some(
    ({ owner }) =>
      isClass(owner) && holders.some((holder) => owner.code.definition.name.toLowerCase().includes(holder)),
  );
}

/** Only narrows which files are parsed, so it may match too much. */
function declarationOf(method: string, { language }: Unit): RegExp {
  const patterns: Record<string, string> = {
    go: `\\) ${method}\\(|\\b${method}:\\s`,
    python: `def ${method}\\(`,
    java: `[\\w>\\]] ${method}\\s*\\(`,
    javascript: `\\s${method} ?[(<](?![^\\n]*\\);\\n)`,
  };
  return new RegExp(patterns[language] ?? method, 'm');
}

function classesIn(unit: Unit): OwnClass[] {
  const { scope, run } = topLevelOf(unit);
  const receivers = (unit.definition.methods ?? []).map(({ receiver }) => freeName(unit, receiver));
  const declared = [...(scope.variables ?? [])]
    .filter(([name]) => ['class', 'record', 'enum'].some((word) => unit.text.includes(`${word} ${name}`)))
    .map(([, cell]) => run.memory.read(cell));
  return [...new Set([...declared, ...receivers].flatMap(({ things }) => things))]
    .filter(isClass)
    .flatMap(withNestedClasses);
}

function withNestedClasses(owner: OwnClass): OwnClass[] {
  const { definition, scope } = owner.code;
  const nested = definition.fields
    .filter(({ isStatic, value }) => isStatic && value?.kind === 'class')
    .flatMap(
      ({ name }) =>
        evaluateApart(scope, (frame) => classMember(frame, owner, name, UNKNOWN) ?? UNKNOWN).things,
    );
  return [
    owner,
    ...nested
      .filter(isClass)
      .filter(({ code }) => code.scope.parent === scope)
      .flatMap(withNestedClasses),
  ];
}

/** Go has no classes to look in, and tables of handlers are its usual way to choose code at run time. */
function storedUnder(unit: Unit, field: string): Thing[] {
  const { scope } = topLevelOf(unit);
  return (unit.definition.storedFunctions ?? [])
    .filter(({ name }) => name === field)
    .flatMap(({ value }) => {
      if (value.kind === 'function') {
        return [codeThing(ALWAYS, { kind: 'function', definition: value.definition, scope })];
      }
      return evaluateApart(scope, (frame) => evaluate(frame, value)).things;
    });
}
