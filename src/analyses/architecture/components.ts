import { groupBy } from '../../base/collections';
import { type Edge, stronglyConnected } from '../../code/graph/graph';
import { nearestIn } from '../../project/packages';
import type { ArchitectureDetails, Component } from '../../report/details/architecture';
import type { Part } from '../../report/details/parts';
import { compareText } from '../../report/finding';
import type { FileRoles } from '../../workspace/roles/file-roles';

/** A folder that holds more of the code than this is described by its subfolders. */
const MAX_SHARE = 0.3;
const MOST_COMPONENTS = 24;
const ROOT_NAME = '(root)';

interface FileSize {
  path: string;
  lines: number;
}

interface Layout {
  roles: FileRoles;
  parts: readonly Part[];
}

export type Structure = Pick<ArchitectureDetails, 'components' | 'dependencies' | 'layers'>;

/** Groups files into components by folder, and measures how those depend on each other. */
export function structureOf(files: readonly FileSize[], imports: readonly Edge[], layout: Layout): Structure {
  const groups = splitIntoFolders(files, layout);
  const folderOf = new Map(
    [...groups].flatMap(([folder, members]) => members.map(({ path }) => [path, folder])),
  );
  const dependencies = dependenciesBetween(imports, folderOf);
  const levels = levelsOf(dependencies);
  const importers = groupBy(dependencies, ({ to }) => to);
  const imported = groupBy(dependencies, ({ from }) => from);

  const components = [...groups]
    .sort(([a], [b]) => compareText(a, b))
    .map(([path, members]): Component => {
      const fanIn = importers.get(path)?.length ?? 0;
      const fanOut = imported.get(path)?.length ?? 0;
      return {
        path,
        name: path.replace(/\/$/, '') || ROOT_NAME,
        files: members.length,
        lines: members.reduce((sum, file) => sum + file.lines, 0),
        level: levels.get(path) ?? 0,
        fanIn,
        fanOut,
        instability: fanOut === 0 ? 0 : Math.round((100 * fanOut) / (fanIn + fanOut)) / 100,
        role: '',
        group: '',
      };
    });
  const layers = [...groupBy(components, ({ level }) => String(level))]
    .map(([level, members]) => ({ level: Number(level), components: members.map(({ path }) => path) }))
    .sort((a, b) => b.level - a.level);
  return { components, dependencies, layers };
}

/** Starts with the parts, and opens the largest folder until none dominates or there would be too many. */
function splitIntoFolders(files: readonly FileSize[], { roles, parts }: Layout): Map<string, FileSize[]> {
  const shipped = new Set(files.filter(({ path }) => !roles.isTest(path)));
  const weightOf = (members: readonly FileSize[]): number =>
    shipped.size === 0 ? members.length : members.filter((file) => shipped.has(file)).length;
  const isDivided = parts.some(({ folder }) => folder !== parts[0]?.folder);
  // Each of several parts is a smaller share of the whole.
  const limit = (MAX_SHARE * weightOf(files)) / (isDivided ? 2 : 1);

  const folders = new Map(isDivided ? parts.map(({ folder }) => [folder, folder]) : []);
  // What lies in no part goes by its top folder.
  const groups: Map<string, FileSize[]> = groupBy(
    files,
    ({ path }) => nearestIn(folders, path) ?? (isDivided ? nextFolder(path, '') : ''),
  );
  for (;;) {
    const [next] = [...groups]
      .map(([folder, members]) => ({ folder, members, weight: weightOf(members) }))
      .filter(({ weight }) => weight > limit)
      .sort((a, b) => b.weight - a.weight)
      .map(({ folder, members }) => ({
        folder,
        inner: groupBy(members, ({ path }) => nextFolder(path, folder)),
      }))
      .filter(({ folder, inner }) => inner.size > 1 || !inner.has(folder))
      .filter(({ inner }) => groups.size === 1 || groups.size + inner.size <= MOST_COMPONENTS + 1);
    if (!next) {
      return groups;
    }
    groups.delete(next.folder);
    for (const [folder, members] of next.inner) {
      groups.set(folder, [...(groups.get(folder) ?? []), ...members]);
    }
  }
}

/** The subfolder of `folder` that holds `path`, or `folder` itself for a file directly in it. */
function nextFolder(path: string, folder: string): string {
  const slash = path.indexOf('/', folder.length);
  return slash === -1 ? folder : path.slice(0, slash + 1);
}

function dependenciesBetween(
  imports: readonly Edge[],
  folderOf: ReadonlyMap<string, string>,
): Structure['dependencies'] {
  const targetsOf = new Map<string, Map<string, number>>();
  for (const edge of imports) {
    const from = folderOf.get(edge.from);
    const to = folderOf.get(edge.to);
    if (from !== undefined && to !== undefined && from !== to) {
      const targets = targetsOf.get(from) ?? new Map<string, number>();
      targetsOf.set(from, targets.set(to, (targets.get(to) ?? 0) + 1));
    }
  }
  return [...targetsOf]
    .flatMap(([from, targets]) => [...targets].map(([to, count]) => ({ from, to, imports: count })))
    .sort((a, b) => compareText(a.from, b.from) || compareText(a.to, b.to));
}

/** Components in a cycle share a level. */
function levelsOf(dependencies: readonly Edge[]): Map<string, number> {
  const outgoing = groupBy(dependencies, ({ from }) => from);
  const levels = new Map<string, number>();
  for (const members of stronglyConnected(dependencies)) {
    const below = members
      .flatMap((member) => outgoing.get(member) ?? [])
      .map(({ to }) => levels.get(to) ?? -1);
    const level = below.reduce((highest, other) => Math.max(highest, other), -1) + 1;
    for (const member of members) {
      levels.set(member, level);
    }
  }
  return levels;
}
