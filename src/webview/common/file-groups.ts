import { formatCount, plural } from '../../base/format';
import type { PartKind } from '../../report/details/parts';
import { compareText } from '../../report/finding';

export interface SizedFile {
  file: string;
  lines: number;
  /** A test or an example. */
  aside?: boolean;
}

/** One box in a map: a folder, a file, or the smallest of their siblings folded together. */
export interface FileGroup<File extends SizedFile = SizedFile> {
  /** The path. That of a `more` group starts with `/`, which no real one does. */
  id: string;
  kind: 'folder' | 'file' | 'more';
  name: string;
  files: File[];
  lines: number;
  /** Its lines, of which tests and examples count little. */
  weight: number;
  /** For a part of the project, such as `server`. */
  part?: PartKind;
  /** What a `more` group folds. */
  members: FileGroup<File>[];
}

export interface Level<File extends SizedFile = SizedFile> {
  /** The groups that were opened to get here, outermost first. */
  opened: FileGroup<File>[];
  /** Largest first. */
  groups: FileGroup<File>[];
  /** The siblings of everything that was opened. */
  outside: FileGroup<File>[];
  /** The folder that all of `groups` are in. */
  folder: string;
}

/** A folder with this share of all lines would make a first level that says nothing. */
const DOMINANT_SHARE = 0.6;
const ASIDE_WEIGHT = 0.1;

export function groupFiles<File extends SizedFile>(
  files: readonly File[],
  pathOf: (file: string) => string,
): FileGroup<File>[] {
  const groups = new Map<string, FileGroup<File>>();
  for (const entry of files) {
    const id = pathOf(entry.file);
    const kind = id.endsWith('/') ? 'folder' : 'file';
    const group = groups.get(id) ?? { id, kind, name: id, files: [], lines: 0, weight: 0, members: [] };
    group.files.push(entry);
    group.lines += entry.lines;
    group.weight += entry.lines * (entry.aside ? ASIDE_WEIGHT : 1);
    groups.set(id, group);
  }
  return [...groups.values()];
}

/** Splits files at the first folder where their paths part. */
function groupByFolder<File extends SizedFile>(files: readonly File[]): FileGroup<File>[] {
  const start = commonFolder(files).length;
  return groupFiles(files, (file) => {
    const slash = file.indexOf('/', start);
    return slash === -1 ? file : file.slice(0, slash + 1);
  });
}

/** The top folders. One that holds most of the code, such as `packages/`, gives way to its content. */
export function firstGroups<File extends SizedFile>(files: readonly File[]): FileGroup<File>[] {
  const groups = groupByFolder(files);
  const total = sumLines(groups);
  return groups.flatMap((group) =>
    group.kind === 'folder' && group.lines > total * DOMINANT_SHARE ? groupByFolder(group.files) : group,
  );
}

/** At most `most` groups: programs first, and then the largest. */
export function foldSmallest<File extends SizedFile>(
  groups: readonly FileGroup<File>[],
  most: number,
): FileGroup<File>[] {
  const isProgram = ({ part }: FileGroup): number => Number(part !== undefined && part !== 'library');
  const sorted = groups.toSorted(
    (a, b) => isProgram(b) - isProgram(a) || b.weight - a.weight || compareText(a.id, b.id),
  );
  if (sorted.length <= most) {
    return sorted;
  }
  const members = sorted.slice(most - 1);
  const files = members.flatMap((member) => member.files);
  const more: FileGroup<File> = {
    id: `/more/${files.length}`,
    kind: 'more',
    name: `${formatCount(members.length)} more`,
    files,
    lines: sumLines(members),
    weight: 0,
    members,
  };
  return [...sorted.slice(0, most - 1), more];
}

export function contentOf<File extends SizedFile>(group: FileGroup<File>): FileGroup<File>[] {
  return group.kind === 'more' ? group.members : groupByFolder(group.files);
}

/** Opens the groups of `trail` in turn. It stops at one that is gone, as after a new run. */
export function descend<File extends SizedFile>(
  first: readonly FileGroup<File>[],
  trail: readonly string[],
  most: number,
): Level<File> {
  const opened: FileGroup<File>[] = [];
  const outside: FileGroup<File>[] = [];
  let groups = foldSmallest(first, most);
  for (const id of trail) {
    const next = groups.find((group) => group.id === id && group.kind !== 'file');
    if (!next) {
      break;
    }
    opened.push(next);
    outside.push(...groups.filter((group) => group !== next));
    groups = foldSmallest(contentOf(next), most);
  }
  return { opened, groups, outside, folder: commonFolder(groups.flatMap((group) => group.files)) };
}

/** A group's name without the folder that it is shown in. */
export function shortName({ name }: FileGroup, folder: string): string {
  return name.startsWith(folder) && name !== folder ? name.slice(folder.length) : name;
}

/** An imported file that was not read, such as a JSON file, has no count of lines. */
export function describeSize({ kind, files, lines, part }: FileGroup): string {
  if (kind !== 'file') {
    return `${part ? `${part} · ` : ''}${plural(files.length, 'file')}`;
  }
  return lines > 0 ? plural(lines, 'line') : 'file';
}

export function trailOf(level: Level): string[] {
  return level.opened.map(({ id }) => id);
}

function commonFolder(files: readonly SizedFile[]): string {
  let folder = parentOf(files[0]?.file ?? '');
  for (const { file } of files) {
    while (!file.startsWith(folder)) {
      folder = parentOf(folder.slice(0, -1));
    }
  }
  return folder;
}

function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

function sumLines(groups: readonly FileGroup[]): number {
  return groups.reduce((sum, { lines }) => sum + lines, 0);
}
