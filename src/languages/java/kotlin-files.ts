// Finds what Kotlin's files declare. Their names and folders say nothing of that.
import { nearestFirst } from '../../code/imports/folders';
import type { Lookup, Referent } from '../../code/model/semantics';

/** The variable of a file's top level that holds the class with its functions and properties. */
export const FACADE = '%file';

const PACKAGE = /^[ \t]*package[ \t]+([\w.`]+)/;
const MODIFIERS = String.raw`(?:@[\w:.]+(?:\([^)\n]*\))? )*(?:(?!private\b)[a-z]+ )*`;
const BEFORE_NAME = String.raw`(?:fun|va[lr]) +(?:<[^=(\n]{1,200}?> *)?`;
const RECEIVER = String.raw`[\w.]+(?:<[^=(\n]{1,200}?>)?\??\.`;
/** A declaration that is not indented is taken to be of the top level. A class or an extension may be anywhere. */
const DECLARED = new RegExp(
  String.raw`(?:\b(?:class|interface|object|typealias) +|^@file:\s*JvmName\("|\b${BEFORE_NAME}${RECEIVER}|^${MODIFIERS}${BEFORE_NAME})\x60?(\w+)\b(?![.<?][^(]*\.)`,
);
const EXTENSION = new RegExp(String.raw`\b${BEFORE_NAME}${RECEIVER}(\w+)\b(?![.<?])`);
const KOTLIN_FILE = /\.kts?$/i;

function inPackages(lookup: Lookup, paths: readonly string[], packages: readonly string[]): string[] {
  return paths.filter(
    (path) =>
      KOTLIN_FILE.test(path) &&
      packages.includes(lookup.captured(path, PACKAGE)[0]?.replaceAll('`', '') ?? ''),
  );
}

/** A class, a function or a property of a package. Of several, the one nearest to the file `from`. */
export function declaredInKotlin(
  lookup: Lookup,
  packageName: string,
  name: string,
  from = '',
): Referent | undefined {
  if (!lookup.hasExtension('.kt')) {
    return undefined;
  }
  const stem = name.replace(/Kt$/, '');
  const facades = stem === name ? [] : [stem, stem.charAt(0).toLowerCase() + stem.slice(1)];
  const paths = [
    ...lookup.declaring(name, DECLARED),
    ...facades.flatMap((file) => lookup.named(`${file}.kt`)),
  ];
  for (const path of nearestFirst(from, inPackages(lookup, paths, [packageName]), (path) => path)) {
    const found = declaredIn(lookup, path, name);
    if (found) {
      return found;
    }
  }
  return undefined;
}

export function declaredIn(lookup: Lookup, path: string, name: string): Referent | undefined {
  const own = lookup.declared(path, name, true);
  const facade = own ? undefined : lookup.declared(path, FACADE);
  return facade?.kind === 'class' && lookup.hasMember(facade.id, name) ? lookup.memberOf(facade, name) : own;
}

/** The classes of those files in the packages that declare an extension of this name. */
export function facadesExtending(lookup: Lookup, packages: readonly string[], name: string): Referent[] {
  return inPackages(lookup, lookup.declaring(name, EXTENSION), packages).flatMap(
    (path) => lookup.declared(path, FACADE) ?? [],
  );
}

/** The source of a pattern for where a class lists one of this name among its bases. */
export function inKotlinBases(name: string): string {
  return String.raw`(?:\)|\b(?:class|interface) +\w+(?:<[^{(]{1,200}>)?|\bobject(?: +\w+)?)\s*:[^{=;]{0,400}?\b${name}\b`;
}
