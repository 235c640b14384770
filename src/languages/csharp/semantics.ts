import { nearestFirst } from '../../code/imports/folders';
import { library } from '../../code/model/resolver';
import type { Lookup, Referent, Semantics } from '../../code/model/semantics';
import { checkHints } from './check-hints';
import { FRAMEWORK_TYPE, SPECIFIER, STANDARD_TYPE } from './library-names';
import { classOfPage, isPage, isRazor } from './pages/page-files';

const DECLARES_TYPE = /\b(?:class|struct|interface|enum|record(?:\s+(?:class|struct))?)\s+(\w+)/;
const DECLARES_PART = /\bpartial\s+(?:class|struct|interface|record(?:\s+(?:class|struct))?)\s+(\w+)/;
const DECLARES_NAMESPACE = /^\W{0,200}namespace\s+([\w.]+)/;
const DECLARES_EXTENSION =
  /\b(\w+)\s*(?:<[^()]{1,200}>\s*)?\(\s*(?:\[[^\]]{1,99}\]\s*)?(?:ref\s+|in\s+)?this\s+[\w(]/;
const HAS_EXTENSION_BLOCK = /^[ \t]*(extension)\s*[<(]/;
const STATIC_CLASS = /\bstatic\s+(?:\w+\s+){0,3}class\s+(\w+)/;
const PLATFORM = /^(?:System|Microsoft)\b/;

function libraryType(name: string, usings: readonly string[] = []): Referent {
  const prefixes = STANDARD_TYPE.test(name) ? ['System'] : usings.filter((using) => !PLATFORM.test(using));
  return library(name, ...prefixes.map((prefix) => `${prefix}.${name}`));
}

function namespacesOf(lookup: Lookup, path: string): readonly string[] {
  const found = lookup.captured(path, DECLARES_NAMESPACE);
  return found.length > 0 ? found : [''];
}

/** The file's own namespaces and those around them, innermost first, and then those that it uses. */
function visibleIn(lookup: Lookup, file: string): string[] {
  const around = namespacesOf(lookup, file).flatMap((own) =>
    own.split('.').map((_, cut, steps) => steps.slice(0, steps.length - cut).join('.')),
  );
  return [...around, ...lookup.header(file).wildcards, ''];
}

/** A nested class is no declaration of its file, so the next file is tried. */
function firstDeclared(lookup: Lookup, paths: readonly string[], name: string): Referent | undefined {
  for (const path of paths) {
    const found = lookup.declared(path, name, true);
    if (found) {
      return found;
    }
  }
  return undefined;
}

/** One that no `using` of the file leads to is taken to come by a global one, unless a library has that name too. */
function projectType(lookup: Lookup, file: string, name: string): Referent | undefined {
  const paths = nearestFirst(file, lookup.declaring(name, DECLARES_TYPE), (path) => path);
  const seen = (paths.length > 0 ? visibleIn(lookup, file) : []).flatMap((namespace) =>
    paths.filter((path) => namespacesOf(lookup, path).includes(namespace)),
  );
  const isCommon = STANDARD_TYPE.test(name) || FRAMEWORK_TYPE.test(name);
  return firstDeclared(lookup, isCommon ? seen : [...seen, ...paths], name);
}

/** Code may leave out the start of a namespace that it shares. */
function qualified(lookup: Lookup, outer: string, name: string): Referent | undefined {
  const paths =
    /^[A-Z]/.test(name) && !STANDARD_TYPE.test(outer) ? lookup.declaring(name, DECLARES_TYPE) : [];
  return firstDeclared(
    lookup,
    paths.filter((path) => namespacesOf(lookup, path).some((own) => `.${own}`.endsWith(`.${outer}`))),
    name,
  );
}

function writtenInFull(lookup: Lookup, file: string, written: string): Referent {
  const cut = written.lastIndexOf('.');
  const name = written.slice(cut + 1);
  const own = cut === -1 ? projectType(lookup, file, name) : qualified(lookup, written.slice(0, cut), name);
  return own ?? library(...new Set([written, name]));
}

/** Each part of a partial class extends the next, in a ring. So every part has the members and bases of all. */
function nextPart(lookup: Lookup, file: string, name: string): Referent {
  const code = isPage(file) ? `${file}.cs` : file;
  const declaring = lookup.declaring(name, isPage(file) ? DECLARES_TYPE : DECLARES_PART);
  const home = declaring.includes(code)
    ? code
    : nearestFirst(file, isRazor(file) ? [] : declaring, (path) => path)[0];
  const namespace = home === undefined ? undefined : namespacesOf(lookup, home)[0];
  const parts = (home === undefined ? [] : declaring)
    .filter(
      (path) => namespacesOf(lookup, path)[0] === namespace && isSameProject(path, home ?? file, declaring),
    )
    .flatMap((path) => {
      const page = path.replace(/\.cs$/, '');
      const isBehind = isPage(page) && lookup.exists(page) && classOfPage(lookup, page) === name;
      return isBehind ? [path, page] : [path];
    });
  const next = parts[(parts.indexOf(file) + 1) % parts.length];
  return (next !== undefined && next !== file && lookup.declared(next, name, true)) || library();
}

/** Two parts never have one file name in different folders, as the classes of two applications do. */
function isSameProject(path: string, home: string, all: readonly string[]): boolean {
  const ending = path.slice(path.lastIndexOf('/') + 1);
  const namesakes = all.filter((other) => `/${other}`.endsWith(`/${ending}`));
  return nearestFirst(home, namesakes, (other) => other)[0] === path;
}

function freeName(lookup: Lookup, file: string, name: string): Referent {
  if (!/^[\p{L}_]/u.test(name)) {
    return library(name);
  }
  const { wildcards } = lookup.header(file);
  const owners = wildcards
    .filter((one) => one.startsWith(SPECIFIER.members))
    .map((one) => writtenInFull(lookup, file, one.slice(SPECIFIER.members.length)));
  const owner = owners.find((found) => found.kind === 'class' && lookup.hasMember(found.id, name));
  const found = projectType(lookup, file, name) ?? (owner && lookup.memberOf(owner, name));
  const imported = owners.flatMap((one) => (one.kind === 'library' ? one.names : []));
  return (
    found ??
    libraryType(name, [...imported, ...wildcards.filter((one) => !one.startsWith(SPECIFIER.members))])
  );
}

function moduleOf(lookup: Lookup, file: string, specifier: string): Referent {
  if (specifier.startsWith(SPECIFIER.part)) {
    return nextPart(lookup, file, specifier.slice(SPECIFIER.part.length));
  }
  if (specifier === SPECIFIER.library || specifier === SPECIFIER.attribute) {
    return { kind: 'module', place: specifier === SPECIFIER.library ? '' : file };
  }
  return writtenInFull(lookup, file, specifier);
}

/** An attribute's place is the file that uses it. */
function memberOf(lookup: Lookup, place: string, name: string): Referent {
  return (place !== '' && projectType(lookup, place, `${name}Attribute`)) || libraryType(name);
}

/** Each application of a solution often has its own of one name, so only the nearest count. */
function extensions(lookup: Lookup, file: string, name: string): Referent[] {
  const inBlocks = lookup
    .declaring('extension', HAS_EXTENSION_BLOCK)
    .filter((path) => lookup.mentions(path, name));
  const declaring = lookup.declaring(name, DECLARES_EXTENSION);
  const folder = (path: string): number =>
    file.split('/').findIndex((step, at) => step !== path.split('/')[at]) >>> 0;
  const nearest = Math.max(...declaring.map(folder));
  return [...new Set([...declaring.filter((path) => folder(path) === nearest), ...inBlocks])].flatMap(
    (path) =>
      lookup.captured(path, STATIC_CLASS).flatMap((owner) => lookup.declared(path, owner, true) ?? []),
  );
}

export const semantics: Semantics = {
  checkHints,
  extending: (name) =>
    new RegExp(`\\b(?:class|struct|record|interface)\\b[^{;]{0,800}?[:,]\\s*[\\w.]*\\b${name}\\b`),
  names: { module: moduleOf, member: memberOf, free: freeName, qualified, extensions },
  publicFunctions: ({ functions }) =>
    new Set([...functions.values()].flatMap(({ id, definition }) => (definition.isPublic ? id : []))),
  implicitMembers: true,
  overloads: true,
  functionsHaveMethods: true,
  bindsMethods: true,
  namedByType: true,
  literalType: 'String',
  // A type parameter starts with a T.
  literalBases: /^(Object|IEnumerable|IComparable|ReadOnlySpan|StringValues|T([A-Z\d]\w*)?)$/,
  protocols: {
    text: ['ToString'],
    iterate: ['GetEnumerator'],
    'read-item': ['get_Item'],
    'write-item': ['set_Item'],
    '+': ['op_Addition'],
  },
};
