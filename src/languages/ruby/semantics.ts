import { nearestFirst } from '../../code/imports/folders';
import { library } from '../../code/model/resolver';
import type { Lookup, Referent, Semantics } from '../../code/model/semantics';
import { readingAt, realFileOf } from '../../code/templates';
import { checkHints } from './check-hints';
import { drawing, FRAMEWORK, MAY_ESCAPE } from './generated-names';
import { lastPart, meaningsOf, pathOfConstant } from './inflections';
import { LIBRARY_CONSTANT } from './standard-library';

const DECLARES_CONSTANT =
  /^[ \t]*(?:(?:class|module)[ \t]+|(?=[\w:]+[ \t]*(?:\|\|)?=[^=~>]))(?:\w*::)*([A-Z]\w*)/;
const DECLARES_FUNCTION = /^def[ \t]+([a-z_]\w*)/;
const DECLARES_METHOD = /^[ \t]+def[ \t]+([a-z_]\w*)/;
const TEST = /(?:^|\/)(?:spec|test|features)\/|_(?:spec|test)\.rb$|(?:^|\/)db\/migrate\//;

/** A module that more files open is a namespace. Only the file of its own name is read for it. */
const MAX_PARTS = 8;

const OF_REQUEST = /^(?:params|request|cookies|session|headers|response|env)$/;
/** There, such a word is a method of the class's own library. */
const NO_REQUEST = /_mailer[/.]|(?:^|\/)(?:mailers|models|jobs|workers|lib|db|config)\//;
const SERVES = /[sS]inatra|Grape::|< [\w:]*Controller\b|\n\s*(?:get|post)[ (]+['"]\//;

/** The files that may declare a constant, the likeliest first. */
function filesOf(lookup: Lookup, file: string, constant: string): string[] {
  const all = lookup
    .declaring(lastPart(constant), DECLARES_CONSTANT)
    .filter((path) => path === file || !TEST.test(path));
  const namespaces = constant.split('::').slice(0, -1);
  const likely = all.filter((path) => namespaces.every((word) => lookup.mentions(path, word)));
  const ending = `/${pathOfConstant(constant)}.rb`;
  const named = likely.filter((path) => `/${path}`.endsWith(ending));
  return [
    ...new Set([
      ...nearestFirst(file, named, String),
      ...(likely.length > MAX_PARTS ? [] : nearestFirst(file, likely, String)),
    ]),
  ];
}

function declaredIn(lookup: Lookup, paths: readonly string[], constant: string): Referent | undefined {
  for (const path of paths) {
    const found = lookup.declared(path, constant);
    if (found) {
      return found;
    }
  }
  return undefined;
}

function constantOf(lookup: Lookup, file: string, written: string): Referent {
  const plain = written.replace(/^::/, '');
  const isLibrary = LIBRARY_CONSTANT.test(plain);
  for (const constant of meaningsOf(written, lookup.header(file).wildcards)) {
    const found =
      isLibrary && constant === plain
        ? undefined
        : (lookup.declared(file, constant) ?? declaredIn(lookup, filesOf(lookup, file, constant), constant));
    if (found) {
      return found;
    }
  }
  return (
    (isLibrary ? undefined : inheritedConstant(lookup, lastPart(plain))) ??
    library(plain.replaceAll('::', '.'))
  );
}

/** A value may also come from a base or a mixin. It is taken for the only one of its name. */
function inheritedConstant(lookup: Lookup, word: string): Referent | undefined {
  const [path, other] = /^[A-Z\d_]{4,}$/.test(word) ? lookup.declaring(word, DECLARES_CONSTANT) : [];
  if (path === undefined || other !== undefined || !lookup.mayRead(path)) {
    return undefined;
  }
  return lookup
    .header(path)
    .wildcards.map((namespace) => lookup.declared(path, `${namespace}::${word}`))
    .find((found) => found?.kind === 'variable');
}

/** A class that is opened again has the next of its parts as a base, and the last has the first. */
function nextPart(lookup: Lookup, file: string, constant: string): Referent {
  const paths = filesOf(lookup, file, constant).sort();
  const own = paths.indexOf(file);
  const others = [...paths.slice(own + 1), ...paths.slice(0, Math.max(0, own))];
  const found = declaredIn(lookup, others, constant);
  return found && found.kind !== 'variable'
    ? found
    : library(...(LIBRARY_CONSTANT.test(constant) ? [constant.replaceAll('::', '.')] : []));
}

/** One of any file's top level; or for a view, a helper and a concern, a method of what they are mixed with. */
function methodOf(lookup: Lookup, file: string, name: string): Referent | undefined {
  const word = name.replace(/[?!]$/, '');
  const real = realFileOf(file);
  const own = (pattern: RegExp): readonly string[] =>
    nearestFirst(
      real,
      lookup.declaring(word, pattern).filter((path) => !TEST.test(path)),
      String,
    );
  const isView = readingAt(file) !== undefined || /(?:^|\/)helpers\//.test(real);
  const controller = real.replace(/(^|\/)views\/(.+)\/[^/]+$/, '$1controllers/$2_controller.rb');
  const isShared = (path: string): boolean =>
    (isView && path === controller) ||
    /controllers\/(?:concerns\/|application_controller)/.test(path) ||
    (isView && (/(?:^|\/)helpers?[/.]/.test(path) || lookup.matches(path, /\bhelpers do\b/)));
  for (const path of isView || real.includes('controllers/concerns/')
    ? own(DECLARES_METHOD).filter(isShared)
    : []) {
    if (!lookup.mayRead(path)) {
      return { kind: 'elsewhere' };
    }
    const holder = lookup
      .header(path)
      .wildcards.map((namespace) => lookup.declared(path, namespace))
      .find((found) => found?.kind === 'class' && lookup.hasMember(found.id, name));
    if (holder) {
      return lookup.memberOf(holder, name);
    }
  }
  return declaredIn(
    lookup,
    own(DECLARES_FUNCTION)
      .filter((path) => !/\.rake$|(?:^|\/)(?:bin|script)\//.test(path))
      .slice(0, MAX_PARTS),
    name,
  );
}

function freeName(lookup: Lookup, file: string, name: string): Referent {
  if (/^(?:::)?[A-Z]/.test(name)) {
    return constantOf(lookup, file, name);
  }
  if (OF_REQUEST.test(name)) {
    return library(NO_REQUEST.test(realFileOf(file)) && !lookup.matches(file, SERVES) ? `?${name}` : name);
  }
  if (name === MAY_ESCAPE) {
    const isOn = lookup.declaring('escape_html', /\b(escape_html)\W{1,5}true\b/).length > 0;
    const isRails =
      file.includes('app/views/') &&
      lookup.named('routes.rb').some((path) => path.endsWith('config/routes.rb'));
    return library(`${FRAMEWORK}.${isOn || isRails ? 'escape' : 'keep'}`);
  }
  if (name.startsWith(drawing(''))) {
    const title = name.slice(drawing('').length);
    const paths = title.endsWith('::Engine')
      ? lookup.named('routes.rb').filter((path) => lookup.mentions(path, 'Engine'))
      : lookup
          .named(`${title.replace(/.*\//, '')}.rb`)
          .filter((path) => path.endsWith(`config/routes/${title}.rb`));
    return declaredIn(lookup, nearestFirst(file, paths, String), name) ?? library();
  }
  const isAddress = /_(?:path|url)$/.test(name) && !file.includes('models/');
  return (
    (/^[a-z_]/.test(name) ? methodOf(lookup, file, name) : undefined) ??
    library(name, ...(isAddress ? [`${FRAMEWORK}.address`] : []))
  );
}

export const semantics: Semantics = {
  checkHints,
  extending: (name) => new RegExp(`(?:<|\\b(?:include|prepend|extend))[ \\t(]*[\\w:, ]{0,200}\\b${name}\\b`),
  names: { module: nextPart, free: freeName },
  implicitReceiver: true,
  staticsApart: true,
  keywordsMakeRecord: true,
  functionsHaveMethods: true,
  cooperativeBases: true,
  privateGlobals: true,
  operators: ['join-lists', 'format-text', 'join-paths'],
  protocols: {
    call: ['call'],
    text: ['to_s'],
    '+': ['+'],
    '-': ['-'],
    '*': ['*'],
    '/': ['/'],
    '%': ['%'],
    '&': ['&'],
    '|': ['|'],
    'read-item': ['[]'],
    'write-item': ['[]='],
  },
};
