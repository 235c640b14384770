import { propertyOf } from '../../code/model/properties';
import { library } from '../../code/model/resolver';
import type { Lookup, Referent, Semantics } from '../../code/model/semantics';
import { declaredIn, declaredInKotlin, facadesExtending } from '../java/kotlin-files';
import { semantics as java, qualifiedClass } from '../java/semantics';
import { checkHints } from './check-hints';

/** What these are on the JVM, and so in Java's rules. */
const IN_JAVA_UTIL =
  /^(?:Mutable)?(List|Set|Map|Collection|Iterator|ArrayList|ArrayDeque|(?:Linked)?Hash(?:Map|Set))$/;
const STARTS_PACKAGE = /^kotlinx?$/;

function qualified(lookup: Lookup, outer: string, name: string, from = ''): Referent | undefined {
  const found = declaredInKotlin(lookup, outer, name, from) ?? java.names.qualified?.(lookup, outer, name);
  const owner =
    found || !/(^|\.)[A-Z]\w*$/.test(outer)
      ? undefined
      : qualifiedClass(lookup, outer.replace(/\.Companion$/, ''));
  return owner?.kind === 'class' && lookup.hasMember(owner.id, name) ? lookup.memberOf(owner, name) : found;
}

function freeName(lookup: Lookup, file: string, name: string): Referent {
  const { packageName = '', wildcards } = lookup.header(file);
  let found = declaredIn(lookup, file, name);
  for (const outer of [packageName, ...wildcards]) {
    found ??= qualified(lookup, outer, name, file);
  }
  const [, collection] = IN_JAVA_UTIL.exec(name) ?? [];
  const standard = collection
    ? library(name, `java.util.${collection}`)
    : STARTS_PACKAGE.test(name) && library(name);
  return found ?? (standard || java.names.free(lookup, file, name));
}

export const semantics: Semantics = {
  ...java,
  checkHints,
  names: {
    module: (lookup, file, specifier) => {
      const cut = specifier.lastIndexOf('.');
      return (
        qualified(lookup, specifier.slice(0, Math.max(0, cut)), specifier.slice(cut + 1), file) ??
        library(specifier)
      );
    },
    free: freeName,
    qualified: (lookup, outer, name) =>
      /(^|\.)[A-Z]\w*$/.test(outer) ? undefined : qualified(lookup, outer, name),
    extensions: (lookup, file, name) => {
      const { packageName = '', wildcards } = lookup.header(file);
      const words = new Set([name, propertyOf(name) ?? name]);
      return [...words].flatMap((word) => facadesExtending(lookup, [packageName, ...wildcards], word));
    },
  },
  hasProperties: true,
  literalBases: /^(Any|Object|CharSequence|Comparable|Serializable|[A-Z\d]+)$/,
  mapItems: 'entries',
  operators: ['join-lists'],
  protocols: {
    ...java.protocols,
    call: ['invoke', ...(java.protocols?.call ?? [])],
    '+': ['plus'],
    '-': ['minus'],
    '*': ['times'],
    div: ['div'],
    '%': ['rem'],
  },
};
