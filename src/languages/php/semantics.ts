import { PAGE } from '../../code/ir/build';
import { library } from '../../code/model/resolver';
import type { Lookup, Referent, Semantics } from '../../code/model/semantics';
import { checkHints } from './check-hints';
import { isPath } from './include-paths';
import { ANY_NAMESPACE, lastName, specifierOf, withoutMark } from './names';

/** The name that a variable of the `global` statement is a member of. */
export const GLOBAL = 'global';
/** Under which a file offers its page to those that include it. */
export const MAIN_EXPORT = 'default';

/** PHP's own functions that projects define for versions which lack them. */
const POLYFILLED =
  /^(?:json_(?:en|de)code|mb_\w+|ctype_\w+|str_(?:contains|starts_with|ends_with)|hash_(?:hmac|equals)|password_(?:hash|verify)|random_(?:bytes|int)|html\w+_decode|http_build_query|file_(?:get|put)_contents|getallheaders|mysql_(?:query|real_escape_string|fetch_\w+))$/;

function declaredBy(lookup: Lookup, file: string, specifier: string): Referent | undefined {
  const [path] = lookup.linked(file, specifier);
  const name = isPath(specifier) ? PAGE : lastName(specifier);
  return path === undefined ? undefined : lookup.declared(path, name, true);
}

/** Rules write a library's names with dots. */
function moduleOf(lookup: Lookup, file: string, specifier: string): Referent {
  const dotted = withoutMark(specifier).replace(ANY_NAMESPACE, '?').replaceAll('\\', '.');
  return declaredBy(lookup, file, specifier) ?? library(isPath(specifier) ? '?include' : dotted);
}

function freeName(lookup: Lookup, file: string, name: string): Referent {
  // What a global variable holds is as unknown as a parameter.
  if (name === GLOBAL || name === '$GLOBALS') {
    return library(`?${name}`);
  }
  if (POLYFILLED.test(name)) {
    return library(name);
  }
  const isCapitalised = /^[A-Z][a-z]/.test(name);
  return (
    declaredBy(lookup, file, specifierOf('function', name)) ??
    declaredBy(lookup, file, specifierOf('const', name)) ??
    library(name, ...(isCapitalised ? [name.toLowerCase()] : []))
  );
}

export const semantics: Semantics = {
  checkHints,
  extending: (name) =>
    new RegExp(
      `\\b(?:extends|implements)\\b[^{;]{0,400}?\\b${name}\\b|\\n\\s+use\\s[^;]{0,200}\\b${name}\\b`,
    ),
  names: { module: moduleOf, free: freeName },
  mainExport: MAIN_EXPORT,
  bindsMethods: true,
  separatesMethods: true,
  keysAreMembers: true,
  namedByType: true,
  privateGlobals: true,
  textType: 'string',
  protocols: {
    call: ['__invoke'],
    text: ['__toString'],
    iterate: ['getIterator'],
    'write-member': ['__set'],
    'read-missing': ['__get'],
    'read-item': ['offsetGet'],
    'write-item': ['offsetSet'],
  },
};
