import { posix } from 'node:path';
import type { ExpressionOf, FunctionDefinition } from '../../../code/ir/ir';
import { classMember } from './classes';
import { evaluate } from './expressions';
import { readMember } from './fields';
import type { Frame } from './frame';
import type { Scope } from './scope';
import { ALWAYS, type ClassCode, codeThing, openThing, type Thing } from './thing';
import { evaluateApart, topLevelOf } from './top-level';
import type { Unit } from './unit';
import { thingValue, UNKNOWN, UNSET, type Value } from './value';

function external(unit: Unit, names: readonly string[]): Value {
  const key = names.join();
  const thing = unit.externals.get(key) ?? openThing(ALWAYS, names);
  unit.externals.set(key, thing);
  return thingValue(thing);
}

function moduleValue(name: string, member: (name: string) => Value | undefined): Value {
  return thingValue(codeThing(ALWAYS, { kind: 'module', name, member }));
}

export function importValue(
  frame: Frame,
  { specifier, member, up = 0, ...at }: ExpressionOf<'import'>,
): Value {
  const { unit } = frame;
  const whole = importedModule(unit, specifier, up);
  const [thing] = whole.things;
  const hasDefault =
    thing?.code?.kind === 'module' ? thing.code.member('default') : thing?.fields?.has('default');
  return member === undefined || (member === 'default' && !hasDefault)
    ? whole
    : readMember(frame, whole, member, at);
}

function importedModule(unit: Unit, specifier: string, up: number): Value {
  if (unit.language === 'java') {
    return javaClass(unit, specifier) ?? external(unit, [specifier]);
  }
  const paths = unit.program.linked(unit, specifier);
  const [path] = paths;
  if (path === undefined) {
    const name = specifier.split('.', up > 0 ? specifier.split('.').length - up : undefined).join('.');
    // A file of the project that is not there is not a library.
    return external(unit, [
      specifier.startsWith('.') ? `?${posix.basename(name)}` : name.replace(/^node:|\/v\d+$/g, ''),
    ]);
  }
  if (unit.language === 'go') {
    return moduleValue(specifier, (name) => packageMember(unit, paths, name));
  }
  if (unit.language === 'python') {
    const place = path.replace(/(\/?__init__)?\.py[iw]?$/, '');
    return pythonModule(unit, posix.join(place, ...Array<string>(up).fill('..')));
  }
  const target = unit.program.unit(path, unit);
  return target ? javaScriptExports(target) : external(unit, [`?${posix.parse(path).name}`]);
}

function topLevelValue(unit: Unit, name: string): Value | undefined {
  const { scope, run } = topLevelOf(unit);
  const cell = scope.variables?.get(name);
  return cell && run.memory.read(cell);
}

function javaScriptExports(unit: Unit): Value {
  const { exports = [], wildcards = [] } = unit.definition;
  if (exports.length === 0 && wildcards.length === 0) {
    const assigned = topLevelValue(unit, 'module')?.things[0]?.fields?.get('exports')?.value;
    return assigned && assigned !== UNSET ? assigned : UNKNOWN;
  }
  return moduleValue(unit.path, (name) =>
    once(unit, name, () => {
      const own = exports.find((candidate) => candidate.name === name);
      return own
        ? evaluateApart(topLevelOf(unit).scope, (frame) => evaluate(frame, own.value))
        : fromWildcards(unit, name);
    }),
  );
}

/** Also ends circular re-exports. */
function once(unit: Unit, name: string, find: () => Value | undefined): Value | undefined {
  if (!unit.resolved.has(name)) {
    unit.resolved.set(name, undefined);
    unit.resolved.set(name, find());
  }
  return unit.resolved.get(name);
}

function fromWildcards(unit: Unit, name: string): Value | undefined {
  for (const specifier of unit.definition.wildcards ?? []) {
    // An index file can re-export hundreds of others, and parsing one is not needed to rule it out.
    const mayHaveIt = (path: string): boolean =>
      [name, 'export *', 'import *'].some((word) => unit.program.mayDeclare(path, word, unit));
    const paths = unit.language === 'java' ? [] : unit.program.linked(unit, specifier);
    if (paths.length > 0 && !paths.some(mayHaveIt)) {
      continue;
    }
    const { code } = importedModule(unit, specifier, 0).things[0] ?? {};
    const found = code?.kind === 'module' ? code.member(name) : undefined;
    if (found) {
      return found;
    }
  }
  return undefined;
}

/** `place` is a path without its `.py`, or a package's folder. */
function pythonModule(from: Unit, place: string): Value {
  const { program } = from;
  const exists = (stem: string): boolean =>
    program.has(`${stem}.py`) || program.inFolder(stem, from).length > 0;
  return moduleValue(place, (name) => {
    const inner = posix.join(place, name);
    const unit = program.unit(`${place}.py`, from) ?? program.unit(posix.join(place, '__init__.py'), from);
    const own = unit && topLevelValue(unit, name);
    if (own && own !== UNKNOWN) {
      return own;
    }
    return exists(inner)
      ? pythonModule(from, inner)
      : unit && once(unit, name, () => fromWildcards(unit, name));
  });
}

/** Go's package and Java's same-package classes. An import belongs to its file alone. */
function packageMember(from: Unit, paths: readonly string[], name: string): Value | undefined {
  for (const path of paths) {
    const unit = from.program.mayDeclare(path, name, from) ? from.program.unit(path, from) : undefined;
    const isDeclared = unit?.definition.body.some(
      (statement) =>
        statement.kind === 'declare' && statement.name === name && statement.value?.kind !== 'import',
    );
    if (unit && isDeclared) {
      return topLevelValue(unit, name);
    }
  }
  return undefined;
}

/** A class of the project, by its qualified name. */
function javaClass(from: Unit, qualified: string): Value | undefined {
  const name = qualified.slice(qualified.lastIndexOf('.') + 1);
  const outer = qualified.slice(0, Math.max(0, qualified.length - name.length - 1));
  const paths = from.program
    .named(`${name}.java`)
    .filter((path) => (from.program.unit(path, from)?.definition.packageName ?? '') === outer);
  const nested = paths.length === 0 && /\.[A-Z]\w*$/.test(outer) ? javaClass(from, outer) : undefined;
  const [owner] = nested?.things ?? [];
  if (nested && owner) {
    const found = evaluateApart(
      topLevelOf(from).scope,
      (frame) => classMember(frame, owner, name, nested) ?? UNSET,
    );
    return found === UNSET ? undefined : found;
  }
  return packageMember(from, paths, name);
}

/** Java code may write a class of the project out in full, as in `com.acme.Db.run()`. */
export function qualifiedClass({ unit }: Frame, packageThing: Thing, name: string): Value | undefined {
  if (
    unit.language !== 'java' ||
    packageThing.birth !== ALWAYS ||
    unit.program.named(`${name}.java`).length === 0
  ) {
    return undefined;
  }
  return javaClass(unit, `${packageThing.allNames()[0]}.${name}`);
}

/** A name that no scope declares: from the package, a wildcard import, or the language itself. */
export function freeName(unit: Unit, name: string): Value {
  return once(unit, `%${name}`, () => findFreeName(unit, name)) ?? UNKNOWN;
}

function findFreeName(unit: Unit, name: string): Value {
  const { language, program, path, definition } = unit;
  const wildcards = language === 'javascript' ? [] : (definition.wildcards ?? []);
  const siblings = (): readonly string[] => program.inFolder(posix.dirname(path), unit);
  let own: Value | undefined;
  if (language === 'java' && /^[A-Z]/.test(name)) {
    const packages = [definition.packageName, ...wildcards];
    own = packages.map((prefix) => javaClass(unit, prefix ? `${prefix}.${name}` : name)).find(Boolean);
  } else if (language !== 'javascript') {
    own =
      (language === 'go' ? packageMember(unit, siblings(), name) : undefined) ?? fromWildcards(unit, name);
  }
  const isJavaPackage = language === 'java' && /^(java|javax|jakarta|com|org|net|io)$/.test(name);
  const prefixes = isJavaPackage ? [] : [...wildcards, ...(language === 'java' ? ['java.lang'] : [])];
  return own ?? external(unit, [name, ...prefixes.map((prefix) => `${prefix}.${name}`)]);
}

/** Go declares a type's methods apart from it, anywhere in its package. */
export function methodsDeclaredApart({
  definition,
  scope,
}: ClassCode): { definition: FunctionDefinition; scope: Scope }[] {
  const { unit } = scope;
  const paths = unit.language === 'go' ? unit.program.inFolder(posix.dirname(unit.path), unit) : [];
  return paths
    .flatMap(
      (path) => (unit.program.mayDeclare(path, definition.name, unit) && unit.program.unit(path, unit)) || [],
    )
    .flatMap((other) =>
      (other.definition.methods ?? [])
        .filter(({ receiver }) => receiver === definition.name)
        .map((method) => ({ definition: method.definition, scope: topLevelOf(other).scope })),
    );
}
