import { posix } from 'node:path';
import { distinctBy, groupBy } from '../../base/collections';
import { LineMap } from '../../base/line-map';
import { paced, pacedFlatMap } from '../../platform/paced';
import type { OverviewDetails } from '../../report/details/overview';
import { withUnixLineEnds } from '../../workspace/text';
import type { EntryPoint } from '../entry-points';
import { isAside } from '../places';
import type { ProjectFiles } from '../project-files';
import { type BuildFile, type CommandReader, PURPOSES, type Purpose } from './build-file';
import { COMMAND_READERS } from './readers';

type Command = OverviewDetails['commands'][number];

interface Place {
  file: string;
  folder: string;
  reader: CommandReader;
}

const MAX_BUILD_FILES = 10;
const FEW_PROJECTS = 3;
const GUIDE = /^(\.github\/)?(readme|contributing|development|agents)(\.\w+)?$/i;

/**
 * How to install, build, run, test and lint, outermost folder first. `present` is every path that exists,
 * including lockfiles, which are not read as source.
 */
export async function findCommands(
  project: ProjectFiles,
  present: ReadonlySet<string>,
  entryPoints: readonly EntryPoint[],
): Promise<Command[]> {
  const places = await placesIn(project);
  const open = buildFileOpener(project, present, entryPoints);
  const gathering: (Place & { wanted: Purpose[] })[] = [];
  const commands: Command[][] = [];
  for (const place of places) {
    const { file, folder, reader } = place;
    if (commands.length === MAX_BUILD_FILES) {
      break;
    }
    const outer = gathering.find((each) => each.reader === reader && folder.startsWith(each.folder));
    if (outer?.wanted.length === 0) {
      continue;
    }
    const buildFile = await paced(() => open(place));
    const all = await paced(() => reader.read(buildFile));
    const found = all.filter(([purpose]) => outer?.wanted.includes(purpose) ?? true);
    if (found.length === 0) {
      continue;
    }
    if (!outer && reader.gathers?.(buildFile)) {
      const wanted = (reader.lacks ?? []).filter((purpose) => !found.some(([other]) => other === purpose));
      gathering.push({ ...place, wanted });
    }
    const lines = new LineMap(buildFile.text);
    commands.push(
      found.map(([purpose, command, offset]) => ({
        purpose,
        command,
        folder,
        file,
        line: lines.lineAt(offset),
      })),
    );
  }
  const folders = [...new Set(places.map(({ folder }) => folder))];
  return distinctBy(
    essential(commands.flat(), project.base),
    ({ folder, command }) => `${folder} ${command}`,
  ).sort(
    (a, b) =>
      folders.indexOf(a.folder) - folders.indexOf(b.folder) ||
      PURPOSES.indexOf(a.purpose) - PURPOSES.indexOf(b.purpose),
  );
}

/** Among many inner projects, only how to run and test each program is worth its room. */
function essential(commands: Command[], base: string): Command[] {
  const inner = groupBy(
    commands.filter(({ folder }) => folder !== base),
    ({ folder }) => folder,
  );
  const isKept = ({ folder, purpose }: Command): boolean =>
    (purpose === 'run' || purpose === 'test') &&
    (inner.get(folder)?.some((other) => other.purpose === 'run') ?? false);
  return inner.size > FEW_PROJECTS
    ? commands.filter((each) => each.folder === base || isKept(each))
    : commands;
}

async function placesIn({ own, base }: ProjectFiles): Promise<Place[]> {
  const places = await pacedFlatMap(own, (file): Place[] => {
    const name = posix.basename(file);
    const reader = COMMAND_READERS.find((each) => each.name.test(name));
    return reader ? [{ file, folder: file.slice(0, -name.length), reader }] : [];
  });
  const central = places.filter(({ file }) => !isAside(file.slice(base.length)));
  return (central.length > 0 ? central : places).sort(
    (a, b) =>
      a.folder.split('/').length - b.folder.split('/').length ||
      COMMAND_READERS.indexOf(a.reader) - COMMAND_READERS.indexOf(b.reader),
  );
}

function buildFileOpener(
  { base, sizes, masker }: ProjectFiles,
  present: ReadonlySet<string>,
  entryPoints: readonly EntryPoint[],
): (place: Place) => BuildFile {
  const paths = sizes.map(({ path }) => path);
  const programs = entryPoints.filter(({ role }) => role === 'program').map(({ file }) => file);
  const guides = paths.filter((path) => GUIDE.test(path.slice(base.length))).map((path) => masker.file(path));
  return ({ file, folder }) => {
    const inside = (some: readonly string[]): string[] =>
      some.filter((path) => path.startsWith(folder)).map((path) => path.slice(folder.length));
    const near = inside(paths);
    return {
      name: file.slice(folder.length),
      text: withUnixLineEnds(masker.file(file) ?? ''),
      hasBeside: (name) => present.has(folder + name),
      nearest: (names) => nearestOf(names, folder, present),
      textOf: (path) => masker.file(folder + path) ?? '',
      below: (pattern) => near.filter((path) => pattern.test(path)),
      entryPoints: inside(programs),
      isDocumented: (words) => guides.some((text) => text?.includes(words)),
    };
  };
}

function nearestOf(
  names: readonly string[],
  folder: string,
  present: ReadonlySet<string>,
): string | undefined {
  const here = names.find((name) => present.has(folder + name));
  return here ?? (folder === '' ? undefined : nearestOf(names, folder.replace(/[^/]*\/$/, ''), present));
}
