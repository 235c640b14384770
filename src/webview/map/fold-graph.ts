import { groupBy, remember } from '../../base/collections';
import type {
  ArchitectureDetails,
  Cycle,
  ImportEdge,
  ServedRequest,
} from '../../report/details/architecture';
import { descend, type FileGroup, firstGroups, groupFiles, type Level, trailOf } from '../common/file-groups';

export type GraphFacts = Pick<
  ArchitectureDetails,
  'files' | 'imports' | 'requests' | 'parts' | 'cycles' | 'components' | 'violations'
>;
export type CycleKind = 'runtime' | 'types';

export interface MarkedImport extends ImportEdge {
  cycle: CycleKind | undefined;
  isViolation: boolean;
}

/** All imports and requests from one box into another. */
export interface Link {
  id: string;
  from: FileGroup;
  to: FileGroup;
  imports: MarkedImport[];
  requests: ServedRequest[];
  cycle: CycleKind | undefined;
  isViolation: boolean;
}

export interface FoldedGraph extends Level {
  /** Between `groups`, heaviest first. */
  links: Link[];
  /** Between one of `groups` and one of `outside`, heaviest first. */
  outerLinks: Link[];
  /** The groups that hold a file of a cycle. */
  cycles: Map<FileGroup, CycleKind>;
}

/** More are hard to read, and slow to lay out. */
export const MOST_NODES = 24;
const ROOT_COMPONENT = './';

/** The imports as they look after opening the boxes of `trail`. */
export function foldGraph(facts: GraphFacts, trail: readonly string[]): FoldedGraph {
  const level = descend(startingGroups(facts), trail, MOST_NODES);
  const inside = new Set(level.groups);
  const groupOf = new Map(
    [...level.groups, ...level.outside].flatMap((group) => group.files.map(({ file }) => [file, group])),
  );
  const mark = importMarker(facts);
  const links = new Map<string, Link>();
  function linkOf(ends: { from: string; to: string }): Link | undefined {
    const from = groupOf.get(ends.from);
    const to = groupOf.get(ends.to);
    if (!from || !to || from === to || !(inside.has(from) || inside.has(to))) {
      return undefined;
    }
    const id = JSON.stringify([from.id, to.id]);
    return remember(links, id, () => ({
      id,
      from,
      to,
      imports: [],
      requests: [],
      cycle: undefined,
      isViolation: false,
    }));
  }
  for (const edge of facts.imports) {
    const link = linkOf(edge);
    if (link) {
      const marked = mark(edge);
      link.imports.push(marked);
      link.cycle = link.cycle === 'runtime' ? link.cycle : (marked.cycle ?? link.cycle);
      link.isViolation ||= marked.isViolation;
    }
  }
  for (const request of facts.requests) {
    linkOf(request)?.requests.push(request);
  }
  const sorted = [...links.values()].sort((a, b) => sizeOf(b) - sizeOf(a));
  const isInner = ({ from, to }: Link): boolean => inside.has(from) && inside.has(to);
  return {
    ...level,
    links: sorted.filter(isInner),
    outerLinks: sorted.filter((link) => !isInner(link)),
    cycles: groupsInCycles(facts.cycles, groupOf),
  };
}

export function sizeOf({ imports, requests }: Link): number {
  return imports.length + requests.length;
}

/** The trail to the level at which `files` are no longer all in one box. */
export function trailToShow(facts: GraphFacts, files: readonly string[]): string[] {
  const first = startingGroups(facts);
  const holdsAll = (group: FileGroup): boolean =>
    group.kind !== 'file' && files.every((file) => group.files.some((entry) => entry.file === file));
  let level = descend(first, [], MOST_NODES);
  for (let next = level.groups.find(holdsAll); next; next = level.groups.find(holdsAll)) {
    level = descend(first, [...trailOf(level), next.id], MOST_NODES);
  }
  return trailOf(level);
}

export function componentName(path: string): string {
  return path === '' ? ROOT_COMPONENT : path;
}

function startingGroups({ files, components, parts }: GraphFacts): FileGroup[] {
  // Of two parts in one folder, the first is the main one.
  const byId = groupBy(parts, ({ folder }) => componentName(folder));
  if (byId.size > 1) {
    return groupByLongest(
      files,
      parts.map(({ folder }) => folder),
    ).map((group) => {
      const [part] = byId.get(group.id) ?? [];
      return part ? { ...group, part: part.kind, name: part.folder || part.name } : group;
    });
  }
  if (components.length < 2 || components.length > MOST_NODES) {
    return firstGroups(files);
  }
  return groupByLongest(
    files,
    components.map(({ path }) => path),
  );
}

function groupByLongest(files: GraphFacts['files'], folders: readonly string[]): FileGroup[] {
  const longestFirst = folders.toSorted((a, b) => b.length - a.length);
  return groupFiles(files, (file) => {
    const path = longestFirst.find((candidate) => file.startsWith(candidate));
    // A file outside them all goes by its top folder.
    return path === undefined ? file.slice(0, file.indexOf('/') + 1) || file : componentName(path);
  });
}

function importMarker({ cycles, violations }: GraphFacts): (edge: ImportEdge) => MarkedImport {
  const tanglesOf = (typeOnly: boolean): Map<string, Cycle> =>
    new Map(
      cycles
        .filter((cycle) => cycle.typeOnly === typeOnly)
        .flatMap((cycle) => cycle.tangle.map((file) => [file, cycle])),
    );
  const runtime = tanglesOf(false);
  const types = tanglesOf(true);
  const forbidden = new Set(violations.map(({ from, to }) => `${from}\0${to}`));
  const cycleOf = ({ from, to, typeOnly }: ImportEdge): CycleKind | undefined => {
    if (runtime.has(from) && runtime.get(from) === runtime.get(to)) {
      return typeOnly ? 'types' : 'runtime';
    }
    return types.has(from) && types.get(from) === types.get(to) ? 'types' : undefined;
  };
  return (edge) => ({
    ...edge,
    cycle: cycleOf(edge),
    isViolation: forbidden.has(`${edge.from}\0${edge.to}`),
  });
}

function groupsInCycles(
  cycles: readonly Cycle[],
  groupOf: ReadonlyMap<string, FileGroup>,
): Map<FileGroup, CycleKind> {
  const kinds = new Map<FileGroup, CycleKind>();
  for (const { tangle, typeOnly } of cycles) {
    for (const group of tangle.flatMap((file) => groupOf.get(file) ?? [])) {
      if (kinds.get(group) !== 'runtime') {
        kinds.set(group, typeOnly ? 'types' : 'runtime');
      }
    }
  }
  return kinds;
}
