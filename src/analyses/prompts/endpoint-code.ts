// The code that an endpoint runs, cut by function.
import { posix } from 'node:path';
import { distinctBy, groupBy } from '../../base/collections';
import { type CodeSymbol, isCallable } from '../../code/index/file-facts';
import { paced, pacedFilter, pacedFlatMap } from '../../platform/paced';
import type { Location } from '../../report/finding';
import { wordsOf } from '../../search/words';
import type { EndpointFacts } from '../../security/endpoints/facts';
import { languageOf } from '../../workspace/languages';
import type { Masker } from '../../workspace/snapshot-types';
import type { CodeFacts } from '../code-facts';
import { homeOf } from './endpoint-facts';
import { type Excerpts, holdsLine, holdsPiece } from './excerpts';
import type { Piece } from './source';

/** Words of a name or a file that show code which decides who may do what. They only choose what is shown. */
const ACCESS_WORDS =
  /^can |\b(auth[nz]?|authori[sz]\w*|authenticat\w*|permissions?|polic(y|ies)|guards?|acl|rbac|owner(ship)?|tenan(t|cy)|(check|has|is|require|ensure|assert|verify)( \w+){0,2} (roles?|admin|access|allowed|scope|member))\b/;
/** In what a guard calls: it checks a credential, or keeps tenants apart. */
const ACCESS_CODE = /token|jwt|cookie|\b(tenant|org|organi[sz]ation|team|workspace|group|owner)_?id\b/i;
const MAX_CONFIGURATION_LINES = 80;
const MAX_CLASS_HEAD_LINES = 12;
const MAX_TEMPLATES_OF_A_NAME = 2;
/** Where models and templates stand among calls, whose rank is their depth. */
const RANKS = { model: 2.5, template: 3.5 };

/** A function, a data model or a template. */
export interface Part {
  name: string;
  piece: Piece;
  /** A `guard` is one that the facts name. `access` code is what a guard or the handler asks. */
  role: 'guard' | 'access' | 'data' | 'template' | 'other';
  /** The lower, the nearer to the handler. */
  rank: number;
}

export interface EndpointCode {
  endpoint: EndpointFacts;
  /** The handler, its class's head, its declaration, and the lines that attach its guards. */
  own: Piece[];
  /** The most telling first. */
  parts: Part[];
}

interface Reader {
  excerpts: Excerpts;
  symbolsIn: (file: string) => readonly CodeSymbol[];
  /** By their names without folder and ending. */
  templates: ReadonlyMap<string, readonly string[]>;
  /** By their names in lower case. */
  tables: ReadonlyMap<string, Piece[]>;
}

export async function codeOfEndpoints(
  endpoints: readonly EndpointFacts[],
  { code, masker, excerpts }: { code: CodeFacts; masker: Masker; excerpts: Excerpts },
): Promise<EndpointCode[]> {
  if (endpoints.length === 0) {
    return [];
  }
  const wanted = await pacedFlatMap(endpoints, (endpoint) => [
    homeOf(endpoint).file,
    ...endpoint.guards.map(({ at }) => at.file),
    ...endpoint.models.map(({ file }) => file),
  ]);
  const { files } = await code.index.facts(['symbols'], { paths: [...new Set(wanted)].sort() });
  const roles = await code.roles();
  const reader: Reader = {
    excerpts,
    symbolsIn: (file) => files.get(file)?.symbols ?? [],
    templates: groupBy(
      await pacedFilter(masker.paths, (path) => /^(HTML|Templates|Other)$/.test(languageOf(path).name)),
      stemOf,
    ),
    tables: await paced(() => tablesIn(masker.paths, excerpts)),
  };
  return pacedFlatMap(endpoints, (endpoint) => {
    const own = ownCode(endpoint, reader);
    const parts = partsOf(endpoint, reader).filter(
      ({ piece }) => roles.of(piece.path) !== 'copied' && !holdsPiece(own, piece),
    );
    return [{ endpoint, own, parts: distinctBy(parts.sort(compareParts), ({ piece }) => placeOf(piece)) }];
  });
}

export function decidesAccess({ role }: Part): boolean {
  return role === 'guard' || role === 'access';
}

export function compareParts(a: Part, b: Part): number {
  const order = (part: Part): number => (part.role === 'guard' ? -2 : -Number(decidesAccess(part)));
  return order(a) - order(b) || a.rank - b.rank;
}

export function placeOf({ path, firstLine }: Piece): string {
  return `${path}:${firstLine}`;
}

function ownCode(endpoint: EndpointFacts, { excerpts, symbolsIn }: Reader): Piece[] {
  const home = homeOf(endpoint);
  const symbols = symbolsIn(home.file);
  const owner = symbols.findLast((symbol) => symbol.kind === 'class' && encloses(symbol, home));
  const member = owner && symbols.find((symbol) => isCallable(symbol) && symbol.line > owner.line);
  const head = owner && Math.min((member?.line ?? home.line) - 1, owner.line + MAX_CLASS_HEAD_LINES);
  const attached = endpoint.guards.filter(
    (guard) => guard.kind !== 'configuration' && !isWhole(guard, endpoint),
  );
  return [
    ...[home, endpoint.at, ...attached.map(({ at }) => at)].flatMap(({ file, line, endLine }) =>
      excerpts.cut(file, line, endLine),
    ),
    ...(owner ? excerpts.cut(home.file, owner.line, head) : []),
  ];
}

/** Its place is the guard's function, and not where that is attached. */
function isWhole({ at }: EndpointFacts['guards'][number], { functions }: EndpointFacts): boolean {
  return functions.some((one) => one.at.file === at.file && one.at.line === at.line);
}

function partsOf(endpoint: EndpointFacts, reader: Reader): Part[] {
  const { excerpts, symbolsIn } = reader;
  const { guards, functions, models, tables, sinks, templates, kind } = endpoint;
  const part = (name: string, role: Part['role'], rank: number, pieces: readonly Piece[]): Part[] =>
    pieces.map((piece) => ({ name, piece, role, rank }));
  const uses = [...tables, ...sinks.filter(({ hasInput }) => hasInput)];

  const called = functions.flatMap(({ name, at, depth, isGuard }) => {
    // A statement in a mapping file is placed by its first line.
    const pieces =
      languageOf(at.file).kind === 'code'
        ? excerpts.cut(at.file, at.line, at.endLine)
        : excerpts.block(at.file, at.line);
    if ((isGuard && depth === 0) || guards.some((guard) => guard.name === name)) {
      return part(name, 'guard', depth, pieces);
    }
    if ([name, stemOf(at.file)].some((text) => ACCESS_WORDS.test(wordsOf(text).join(' ')))) {
      return part(name, 'access', depth, pieces);
    }
    const body = isGuard ? excerpts.linesOf(at.file).slice(at.line, at.endLine) : [];
    if (body.length > 2 && body.some((line) => ACCESS_CODE.test(line))) {
      return part(name, 'access', depth + 1, pieces);
    }
    // A callback says little apart from the function around it.
    if (name === '' && depth > 0 && at.endLine - at.line < 2) {
      return [];
    }
    const hasData = uses.some((use) => holdsLine(pieces, use.at));
    // What a page calls further down is nearly all its components.
    return kind === 'page' && depth > 1 && !hasData
      ? []
      : part(name, hasData ? 'data' : 'other', depth, pieces);
  });
  const configured = guards.flatMap(({ name, at, kind: how }) => {
    const around = symbolsIn(at.file).findLast((symbol) => isCallable(symbol) && encloses(symbol, at));
    const { line, endLine } = around && around.endLine - around.line < MAX_CONFIGURATION_LINES ? around : at;
    return how === 'configuration' ? part(name, 'guard', 0, excerpts.cut(at.file, line, endLine)) : [];
  });
  const classes = models.flatMap(({ name, file }) => {
    const symbol = symbolsIn(file).find((one) => !isCallable(one) && one.name === name.split('.').at(-1));
    return symbol ? part(name, 'other', RANKS.model, fieldsOf(symbol, file, reader)) : [];
  });
  const schemas = tables.flatMap(({ table }) =>
    part(table, 'other', RANKS.model, reader.tables.get(table.toLowerCase()) ?? []),
  );
  const pages = templates.flatMap((name) =>
    part(
      name,
      'template',
      RANKS.template,
      templatesNamed(name, reader).flatMap((path) => excerpts.cut(path)),
    ),
  );
  return [...called, ...configured, ...classes, ...schemas, ...pages];
}

/** A class up to its first method. The methods that are run are parts of their own. */
function fieldsOf(model: CodeSymbol, file: string, { excerpts, symbolsIn }: Reader): Piece[] {
  const method = symbolsIn(file).find(
    (one) => isCallable(one) && one.line > model.line && encloses(model, one),
  );
  return excerpts.cut(file, model.line, method ? method.line - 1 : model.endLine);
}

function templatesNamed(name: string, { templates }: Reader): string[] {
  const ending = `/${name.replace(/^[./]+/, '')}`;
  const matches = (templates.get(stemOf(name)) ?? []).filter((path) =>
    [`/${path}`, `/${path.replace(/\.\w+$/, '')}`].some((written) => written.endsWith(ending)),
  );
  return matches.sort((a, b) => a.length - b.length).slice(0, MAX_TEMPLATES_OF_A_NAME);
}

/** Tables that a schema file declares, where an ORM has no classes for them. */
function tablesIn(paths: readonly string[], excerpts: Excerpts): Map<string, Piece[]> {
  const declared = paths
    .filter((path) => path.endsWith('.prisma'))
    .flatMap((path) =>
      excerpts.linesOf(path).flatMap((text, index): [string, Piece[]][] => {
        const name = /^model\s+(\w+)/.exec(text)?.[1];
        return name ? [[name.toLowerCase(), excerpts.block(path, index + 1)]] : [];
      }),
    );
  return new Map(declared);
}

function stemOf(path: string): string {
  return posix.basename(path).replace(/\..*/, '');
}

function encloses(outer: CodeSymbol, { line }: Pick<Location, 'line'>): boolean {
  return outer.line <= line && line <= outer.endLine;
}
