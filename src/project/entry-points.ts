import { posix } from 'node:path';
import { groupBy } from '../base/collections';
import { CodeText } from '../code/conventions/code-text';
import type { Conventions, EntrySign } from '../code/conventions/conventions';
import { isCallable } from '../code/index/file-facts';
import type { SnapshotIndex } from '../code/index/index-types';
import { LANGUAGES } from '../languages/registry';
import type { Manifest } from '../packages/manifests';
import { pacedFilter, pacedFlatMap } from '../platform/paced';
import { foldersAbove } from '../platform/paths';
import type { ImportEdge } from '../report/details/architecture';
import { FRAMEWORK_ENTRIES, FRAMEWORK_SIGNS, LAUNCH_STUB, MAKES_SERVER } from './entry-table';
import { endMatches, folderOf, isAside } from './places';
import { PROCFILE, processesIn } from './processes';
import { technologiesNamedIn } from './technologies';

export interface EntryPoint {
  file: string;
  /** Why it counts as one. */
  reason: string;
  /** A `module` is what a package's users import. A `helper` can be run, but is not how the project starts. */
  role: 'program' | 'module' | 'helper';
}

export interface EntryPlaces {
  /** The folder in scope: empty, or ending in `/`. */
  base: string;
  own: readonly string[];
  manifests: readonly Manifest[];
}

export interface EntrySources {
  textOf: (path: string) => string | undefined;
  /** Without it no file is parsed, and a sign in a comment or a string counts too. */
  index?: SnapshotIndex;
  edges: readonly ImportEdge[];
}

const DEEP = 1000;
const ROLES: EntryPoint['role'][] = ['program', 'module', 'helper'];

/** Programs first, outermost first. */
export async function findEntryPoints(places: EntryPlaces, sources: EntrySources): Promise<EntryPoint[]> {
  const conventions = [...(await LANGUAGES.conventions()).values()];
  const found = [
    ...(await recognise(places.own, await allSigns(), sources)),
    ...(await ofFrameworks(places, sources)),
    ...(await declared(places, conventions, sources)),
  ];
  const entries = [...groupBy(found, ({ file }) => file)].map(([file, all]): EntryPoint => {
    // The last knows most, but a main module that also starts something is a program.
    const { reason, role } = all.findLast((each) => each.role === 'program') ?? all.at(-1) ?? all[0];
    return {
      file,
      reason,
      role: isAside(file.slice(places.base.length)) || LAUNCH_STUB.test(file) ? 'helper' : role,
    };
  });
  const secondary = FRAMEWORK_ENTRIES.flatMap(({ isSecondary, reason }) => (isSecondary ? reason : []));
  const depthOf = ({ file, reason }: EntryPoint): number =>
    (secondary.includes(reason) ? DEEP : 0) + file.split('/').length;
  return entries.sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role) || depthOf(a) - depthOf(b));
}

async function allSigns(): Promise<EntrySign[]> {
  const conventions = [...(await LANGUAGES.conventions()).values()];
  return [...conventions.flatMap((each) => each.entryPoints ?? []), ...FRAMEWORK_SIGNS];
}

/** The files, besides manifests, whose text `findEntryPoints` may ask for. */
export async function textsThatMayStart(paths: readonly string[]): Promise<string[]> {
  const signs = await allSigns();
  return pacedFilter(
    paths,
    (file) =>
      PROCFILE.test(file) ||
      signs.some(({ path }) => path.test(file)) ||
      FRAMEWORK_ENTRIES.some(({ path, sign }) => sign && endMatches(path, file)),
  );
}

/** Helpers stand in only where nothing else starts. */
export function withoutHelpers(entries: readonly EntryPoint[]): EntryPoint[] {
  const real = entries.filter(({ role }) => role !== 'helper');
  return real.length > 0 ? real : [...entries];
}

/** What manifests and Procfiles name, and the modules that a package's users get by default. */
async function declared(
  { own, manifests }: EntryPlaces,
  conventions: readonly Conventions[],
  { textOf }: EntrySources,
): Promise<EntryPoint[]> {
  const paths = new Set(own);
  const ofManifests = await pacedFlatMap(manifests, (manifest) => {
    const { file: named, folder, name } = manifest;
    const text = textOf(named) ?? '';
    const implied = conventions.flatMap(
      (each) => each.entriesOf?.({ fileName: posix.basename(named), name, text }) ?? [],
    );
    const wanted = [
      ...manifest.entries.map(({ path, role }) => ({
        role,
        paths: [path, ...conventions.flatMap((each) => each.sourcesOf?.(path, folder) ?? [])],
      })),
      ...implied.map((entry) => ({ ...entry, paths: entry.paths.map((path) => posix.join(folder, path)) })),
    ];
    return wanted.flatMap(({ role, paths: candidates }): EntryPoint[] => {
      const file = candidates.find((candidate) => paths.has(candidate));
      if (!file) {
        return [];
      }
      const isServer = MAKES_SERVER.test(textOf(file) ?? '');
      return role === 'main'
        ? [{ file, reason: `The main module in ${named}`, role: isServer ? 'program' : 'module' }]
        : [{ file, reason: `A command in ${named}`, role: 'program' }];
    });
  });
  const ofProcesses = processesIn(own, textOf).flatMap(({ name, command, file: named }): EntryPoint[] => {
    const words = command.replace(/\s(-[cC]|--config)[ =]\S+/g, '').split(/\s+/);
    const file = words.map((word) => posix.join(folderOf(named), word)).find((path) => paths.has(path));
    return file ? [{ file, reason: `The ${name} process in ${named}`, role: 'program' }] : [];
  });
  return [...ofProcesses, ...ofManifests];
}

async function ofFrameworks(
  { base, own, manifests }: EntryPlaces,
  { textOf }: EntrySources,
): Promise<EntryPoint[]> {
  const byFolder = groupBy(manifests, ({ folder }) => folder);
  const rowsIn = new Map(
    await pacedFlatMap(new Set([base, ...byFolder.keys()]), (folder) => {
      const used = new Set(technologiesNamedIn(byFolder.get(folder) ?? []).map(({ name }) => name));
      return [[folder, FRAMEWORK_ENTRIES.filter(({ needs }) => !needs || used.has(needs))] as const];
    }),
  );
  return pacedFlatMap(own, (file): EntryPoint[] => {
    const folder = foldersAbove(file).findLast((above) => rowsIn.has(above)) ?? '';
    const row = rowsIn
      .get(folder)
      ?.find(
        ({ path, sign }) => path.test(file.slice(folder.length)) && (sign?.test(textOf(file) ?? '') ?? true),
      );
    return row ? [{ file, reason: row.reason, role: 'program' }] : [];
  });
}

/** The parse has the last word, since comments, docstrings and templates often show how a program is started. */
async function recognise(
  paths: readonly string[],
  signs: readonly EntrySign[],
  { textOf, index, edges }: EntrySources,
): Promise<EntryPoint[]> {
  const suspects = await pacedFlatMap(paths, (file) =>
    signs
      .filter(({ path, sign }) => path.test(file) && sign.test(textOf(file) ?? ''))
      .map((sign) => ({ file, ...sign })),
  );
  const suspected = new Set(suspects.map(({ file }) => file));
  const parsed = await index?.facts(['symbols', 'spans'], { paths: [...suspected] });
  const own = new Set(paths);
  const imported = new Set(
    edges
      .filter(({ from, to, kind }) => suspected.has(to) && kind === 'static' && own.has(from))
      .map(({ to }) => to),
  );
  return pacedFlatMap(suspects, ({ file, sign, declares, reason, helper }): EntryPoint[] => {
    const text = textOf(file) ?? '';
    const facts = parsed?.files.get(file);
    const isShown =
      facts === undefined ||
      (sign.test(new CodeText(text, facts.spans).text) &&
        (!declares || facts.symbols.some((symbol) => isCallable(symbol) && symbol.name === declares)));
    // A class that others use has its `main` for trying it out.
    const isHelper = helper?.(file, text) || (declares !== undefined && imported.has(file));
    return isShown ? [{ file, reason, role: isHelper ? 'helper' : 'program' }] : [];
  });
}
