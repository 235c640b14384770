import { library } from '../../code/model/resolver';
import type { Lookup, Referent, Semantics } from '../../code/model/semantics';
import { checkHints } from './check-hints';
import { declaredInKotlin, inKotlinBases } from './kotlin-files';
import { positionNames } from './mybatis/dynamic-sql';

const IMPLICIT_PACKAGES = ['java.lang'];
const STARTS_PACKAGE = /^(java|javax|jakarta|com|org|net|io)$/;
const ENDS_IN_CLASS = /(^|\.)[A-Z]\w*$/;

function packageLine(name: string): RegExp {
  return new RegExp(`\\bpackage\\s+${name.split(/\W/).join('\\W+')}`);
}

/** A class of the project, by its package or outer class and its name. */
function classIn(lookup: Lookup, outer: string, name: string): Referent | undefined {
  const paths = lookup
    .named(`${name}.java`)
    .filter(
      (path) =>
        outer === '' || lookup.mentions(path, `package ${outer}`) || lookup.matches(path, packageLine(outer)),
    );
  const path = paths.find(
    (file) => !lookup.mayRead(file) || (lookup.header(file).packageName ?? '') === outer,
  );
  if (path !== undefined) {
    return lookup.declared(path, name, true);
  }
  const other = ENDS_IN_CLASS.test(outer) ? undefined : declaredInKotlin(lookup, outer, name);
  if (other) {
    return other;
  }
  const owner = ENDS_IN_CLASS.test(outer) ? qualifiedClass(lookup, outer) : undefined;
  const nested = owner && lookup.memberOf(owner, name);
  return nested?.kind === 'variable' ? undefined : nested;
}

export function qualifiedClass(lookup: Lookup, qualified: string): Referent | undefined {
  const cut = qualified.lastIndexOf('.');
  return classIn(lookup, qualified.slice(0, Math.max(0, cut)), qualified.slice(cut + 1));
}

function freeName(lookup: Lookup, file: string, name: string): Referent {
  const { packageName = '', wildcards } = lookup.header(file);
  for (const outer of /^[A-Z]/.test(name) ? [packageName, ...wildcards] : []) {
    const found = classIn(lookup, outer, name);
    if (found) {
      return found;
    }
  }
  // `import static a.B.*`
  for (const owner of wildcards.flatMap(
    (outer) => (ENDS_IN_CLASS.test(outer) && qualifiedClass(lookup, outer)) || [],
  )) {
    const found = owner.kind === 'class' && lookup.hasMember(owner.id, name) && lookup.memberOf(owner, name);
    if (found) {
      return found;
    }
  }
  const prefixes = STARTS_PACKAGE.test(name) ? [] : [...wildcards, ...IMPLICIT_PACKAGES];
  return library(name, ...prefixes.map((prefix) => `${prefix}.${name}`));
}

export const semantics: Semantics = {
  checkHints,
  extending: (name) =>
    new RegExp(
      `\\b(?:extends|implements)\\b[^{;]{0,400}?\\b${name}\\b|\\bnew\\s+[\\w.]*\\b${name}\\b|\\bnamespace\\W+[\\w.]*\\b${name}\\b|${inKotlinBases(name)}`,
    ),
  names: {
    module: (lookup, _file, specifier) => qualifiedClass(lookup, specifier) ?? library(specifier),
    free: freeName,
    qualified: (lookup, outer, name) =>
      /^[A-Z]/.test(name) && !ENDS_IN_CLASS.test(outer) ? classIn(lookup, outer, name) : undefined,
  },
  publicFunctions: ({ functions }) =>
    new Set([...functions.values()].flatMap(({ id, definition }) => (definition.isPublic ? id : []))),
  positionNames,
  gathersAnnotated:
    /^(?![\s\S]*@(?:ConfigurationProperties|Value)\b)[\s\S]*(?:isAnnotationPresent|(?:find|get|has)(?:Merged|Method)?Annotation)\(/,
  implicitPackages: IMPLICIT_PACKAGES,
  implicitMembers: true,
  overloads: true,
  functionsHaveMethods: true,
  namedByType: true,
  literalType: 'String',
  // A type variable is written in capitals.
  literalBases: /^(Object|CharSequence|Comparable|Serializable|[A-Z\d]+)$/,
  protocols: {
    call: ['run', 'call', 'apply', 'accept', 'test', 'get'],
    text: ['toString'],
    iterate: ['iterator'],
    next: ['next'],
  },
};
