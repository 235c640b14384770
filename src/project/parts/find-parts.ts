import { posix } from 'node:path';
import { groupBy } from '../../base/collections';
import type { ImportGraph } from '../../code/imports/import-graph-types';
import { paced, pacedEach, pacedFlatMap } from '../../platform/paced';
import type { Part, PartKind } from '../../report/details/parts';
import { compareText } from '../../report/finding';
import type { EntryPlaces, EntryPoint } from '../entry-points';
import { nearestIn } from '../packages';
import { folderOf, isAside } from '../places';
import { processesIn } from '../processes';
import { type FileSize, languageShares, totalLines } from '../sizes';
import {
  mergeTechnologies,
  type Technology,
  technologiesNamedIn,
  technologiesShownBy,
} from '../technologies';
import { BUILT_ON } from '../technology-table';
import { divideCode, mainFolderOf, type Share } from './divide';
import { type Evidence, kindOf, WORKER_NAME } from './kinds';

export interface FoundPart extends Part {
  manifests: string[];
  entryPoints: EntryPoint[];
  /** Its own code, and that of the libraries which it uses. */
  reach: ReadonlySet<string>;
}

export interface PartSources extends EntryPlaces {
  /** The name of the project's folder. */
  title: string;
  /** The project's own code. */
  code: readonly FileSize[];
  graph: Pick<ImportGraph, 'edges' | 'external'>;
  entryPoints: readonly EntryPoint[];
  textOf: (path: string) => string | undefined;
}

interface Draft extends Share {
  name: string;
  uses: Set<Draft>;
  evidence: Evidence;
  entryPoints: EntryPoint[];
}

const MAX_FRAMEWORKS = 2;
/** What serves is the heart of an application, even beside a larger client. */
const WEIGHTS: Partial<Record<PartKind, number>> = { server: 4, 'web application': 4, library: 0.9 };
const SCRIPT_HOSTS = ['Vue', 'Svelte', 'Astro'];

/** The programs and libraries that a project consists of, the main one first. */
export async function findParts(sources: PartSources): Promise<FoundPart[]> {
  const { base, code, manifests, graph } = sources;
  const shares = await divideCode(code, manifests, base);
  const drafts = await draftsOf(shares, sources);
  await linkDrafts(drafts, graph.edges);

  const servers = drafts.filter(({ evidence }) => kindOf(evidence, () => false) === 'server');
  const byFolder = groupBy(drafts, ({ folder }) => folder);
  const isShared = ({ name }: Draft): boolean => drafts.filter((other) => other.name === name).length > 1;
  const parts = await pacedFlatMap(drafts, (draft) => {
    const reached = new Set([draft]);
    for (const { uses } of reached) {
      uses.forEach((used) => void reached.add(used));
    }
    const files = [...reached].flatMap((each) => each.files);
    const host = byFolder.get(draft.folder)?.find((other) => other !== draft && isServing(other));
    const own = kindOf(draft.evidence, () => servers.length > 0 || host !== undefined);
    // A server's own `package.json` builds the scripts of its pages.
    const isItsClient = host && !isServing(draft) && draft.manifests[0]?.ecosystem === 'npm';
    const kind = isItsClient ? 'web client' : (own ?? (drafts.length > 1 ? 'library' : 'project'));
    const folder = isItsClient ? mainFolderOf(draft) : draft.folder;
    const part: FoundPart = {
      name: folder === draft.folder && !isShared(draft) ? draft.name : folder.slice(0, -1) || draft.name,
      kind,
      folder,
      language: mainLanguageOf(draft.files),
      frameworks: frameworksOf(draft.evidence.technologies),
      lines: totalLines(draft.files),
      manifests: draft.manifests.map(({ file }) => file),
      entryPoints: draft.entryPoints,
      reach: new Set(files.map(({ path }) => path)),
    };
    const counted = kind === 'library' || kind === 'launcher' ? draft.files : files;
    return [{ part, weight: totalLines(counted) * (WEIGHTS[kind] ?? 1) }];
  });
  const ranked = parts
    .sort((a, b) => b.weight - a.weight || compareText(a.part.folder, b.part.folder))
    .map(({ part }) => part);
  return [...ranked, ...ranked.flatMap((part) => [...workersOf(part, sources), ...commandOf(part)])];
}

function isServing({ evidence }: Draft): boolean {
  const kind = kindOf(evidence, () => false);
  return kind === 'server' || kind === 'web application';
}

async function draftsOf(shares: readonly Share[], sources: PartSources): Promise<Draft[]> {
  const { own, graph, entryPoints, textOf } = sources;
  const owners = new Map(shares.flatMap((share) => share.files.map(({ path }) => [path, share])));
  const byFolder = groupBy(shares, ({ folder }) => folder);
  const pathsIn = await paced(() => groupBy(own, (path) => nearestIn(byFolder, path)));
  const imports = await paced(() => groupBy(graph.external, ({ file }) => owners.get(file)));
  const largest = (some: readonly Share[] = []): Share | undefined =>
    some.toSorted((a, b) => totalLines(b.files) - totalLines(a.files))[0];
  // Such as `config.ru`, which is in no language.
  const notScripts = (path: string): Share[] | undefined =>
    nearestIn(byFolder, path)?.filter(({ manifests }) => manifests[0]?.ecosystem !== 'npm');
  const entries = groupBy(
    entryPoints.filter(({ role }) => role !== 'helper'),
    ({ file }) => owners.get(file) ?? largest(notScripts(file)),
  );

  return pacedFlatMap(shares, (share): Draft[] => {
    const { folder, manifests } = share;
    const neighbours = byFolder.get(folder);
    const isScripts = manifests[0]?.ecosystem === 'npm' && (neighbours?.length ?? 0) > 1;
    const paths = isScripts ? share.files.map(({ path }) => path) : (pathsIn.get(neighbours) ?? []);
    const found = entries.get(share) ?? [];
    const programs = found.filter(({ role }) => role === 'program');
    const imported = (imports.get(share) ?? []).map(({ file, name }) => ({ file, dependencies: [name] }));
    // A Go module's name is its address.
    const declared = manifests.find((each) => each.name)?.name?.replace(/^\w+\.\w+\/(.*\/)?(?!v\d+$)/, '');
    const name = declared ?? (posix.basename(folder) || sources.title);
    const evidence: Evidence = {
      name: posix.basename(folder) || name,
      ecosystem: manifests[0]?.ecosystem,
      manifest: manifests.map(({ file }) => textOf(file) ?? '').join('\n'),
      technologies: inUse(
        technologiesNamedIn(manifests),
        technologiesNamedIn(imported),
        technologiesShownBy(paths, folder, textOf),
      ),
      paths: paths.map((path) => path.slice(folder.length)),
      programs,
      programText: programs.map(({ file }) => textOf(file) ?? '').join('\n'),
      isOffered: found.some(({ role }) => role === 'module'),
      isUsed: false,
    };
    return [{ ...share, name, uses: new Set(), evidence, entryPoints: found }];
  });
}

/** What the code imports outranks what is only declared, perhaps for a test or an example. */
function inUse(declared: Technology[], imported: Technology[], shown: Technology[]): Technology[] {
  const isBorneOut = ({ name, role }: Technology): boolean =>
    imported.some((other) => other.name === name || BUILT_ON[name]?.includes(other.name)) ||
    !imported.some((other) => other.role === role);
  const mostUsed = imported.toSorted((a, b) => b.files.length - a.files.length);
  return mergeTechnologies([...mostUsed, ...declared.filter(isBorneOut), ...shown]);
}

async function linkDrafts(drafts: readonly Draft[], edges: ImportGraph['edges']): Promise<void> {
  const owners = new Map(drafts.flatMap((draft) => draft.files.map(({ path }) => [path, draft])));
  const link = (user: Draft | undefined, used: Draft | undefined): void => {
    if (user && used && user !== used) {
      user.uses.add(used);
      used.evidence.isUsed = true;
    }
  };
  await pacedEach(edges, ({ from, to }) => link(owners.get(from), owners.get(to)));
  const byName = new Map(drafts.map((draft) => [`${draft.manifests[0]?.ecosystem} ${draft.name}`, draft]));
  await pacedEach(drafts, (draft) => {
    for (const { ecosystem, dependencies } of draft.manifests) {
      for (const name of dependencies) {
        link(draft, byName.get(`${ecosystem} ${name}`));
      }
    }
  });
}

function frameworksOf(technologies: readonly Technology[]): string[] {
  const names = ['Web framework', 'User interface'].flatMap((wanted) =>
    technologies.filter(({ role }) => role === wanted).map(({ name }) => name),
  );
  const implied = new Set(names.flatMap((name) => BUILT_ON[name] ?? []));
  return names.filter((name) => !implied.has(name)).slice(0, MAX_FRAMEWORKS);
}

function mainLanguageOf(files: readonly FileSize[]): string {
  const names = languageShares(files).map(({ name }) => name);
  return names.find((name) => !SCRIPT_HOSTS.includes(name)) ?? 'JavaScript';
}

/** A second program from a server's own code. */
function workersOf(part: FoundPart, { own, base, textOf }: PartSources): FoundPart[] {
  if (part.kind !== 'server' && part.kind !== 'web application') {
    return [];
  }
  const procfiles = own.filter(
    (path) => path === `${part.folder}Procfile` && !isAside(path.slice(base.length)),
  );
  const processes = processesIn(procfiles, textOf).flatMap(({ name }) => (name === 'web' ? [] : name));
  const programs = part.entryPoints.flatMap(({ file, reason, role }) => {
    const names = [posix.parse(file).name, posix.basename(folderOf(file))];
    const name = names.find((each) => WORKER_NAME.test(each)) ?? (reason.endsWith('worker') && 'worker');
    return role === 'program' && name ? name : [];
  });
  return [...new Set(processes.length > 0 ? processes : programs)].map((name) => ({
    ...part,
    name,
    kind: 'worker',
    frameworks: [],
    lines: 0,
    entryPoints: [],
  }));
}

/** An extension's package may bring a command as well. */
function commandOf(part: FoundPart): FoundPart[] {
  const isCommand = ({ reason }: EntryPoint): boolean => reason.startsWith('A command');
  return part.kind === 'editor extension' && part.entryPoints.some(isCommand)
    ? [
        {
          ...part,
          kind: 'command-line tool',
          frameworks: [],
          lines: 0,
          entryPoints: part.entryPoints.filter(isCommand),
        },
      ]
    : [];
}

/** A library is read from what it offers, and a program from where it starts. */
export function startsOf({ kind, entryPoints }: FoundPart): EntryPoint[] {
  const fitting = entryPoints.filter(
    ({ role }) => role === (kind === 'library' || kind === 'editor extension' ? 'module' : 'program'),
  );
  return fitting.length > 0 ? fitting : entryPoints;
}

/** As a report holds it. */
export function toPart({ name, kind, folder, language, frameworks, lines }: FoundPart): Part {
  return { name, kind, folder, language, frameworks, lines };
}
