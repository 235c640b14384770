import { posix } from 'node:path';
import { LineMap } from '../../base/line-map';
import { paced, pacedFlatMap } from '../../platform/paced';
import type { OverviewDetails } from '../../report/details/overview';
import type { EntryPoint } from '../entry-points';
import type { ProjectFiles } from '../project-files';
import { type BuildFile, PURPOSES } from './build-file';
import { COMMAND_READERS, type CommandReader } from './readers';

type Command = OverviewDetails['commands'][number];

interface Place {
  file: string;
  folder: string;
  reader: CommandReader;
}

const MAX_BUILD_FILES = 10;

/**
 * How to install, build, run, test and lint, outermost folder first. `present` is every path that exists,
 * including lockfiles, which are not read as source.
 */
export async function findCommands(
  project: ProjectFiles,
  present: ReadonlySet<string>,
  entryPoints: readonly EntryPoint[],
): Promise<Command[]> {
  const { own, masker } = project;
  const places = await pacedFlatMap(own, (file): Place[] => {
    const name = posix.basename(file);
    const reader = COMMAND_READERS.find((each) => each.name.test(name));
    return reader ? [{ file, folder: file.slice(0, -name.length), reader }] : [];
  });
  const starts = entryPoints.map(({ file }) => file).sort();

  const gathering: Place[] = [];
  const commands: Command[][] = [];
  for (const place of places.sort((a, b) => a.folder.split('/').length - b.folder.split('/').length)) {
    const { file, folder, reader } = place;
    if (commands.length === MAX_BUILD_FILES) {
      break;
    }
    if (gathering.some((outer) => outer.reader === reader && folder.startsWith(outer.folder))) {
      continue;
    }
    const text = masker.file(file) ?? '';
    const buildFile: BuildFile = {
      text,
      hasBeside: (name) => present.has(folder + name),
      nearest: (names) => nearestOf(names, folder, present),
      entryPoints: starts.filter((path) => path.startsWith(folder)).map((path) => path.slice(folder.length)),
    };
    if (reader.gathers?.(buildFile)) {
      gathering.push(place);
    }
    const lines = new LineMap(text);
    const found = await paced(() => reader.read(buildFile));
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
  return commands
    .flat()
    .sort(
      (a, b) =>
        folders.indexOf(a.folder) - folders.indexOf(b.folder) ||
        PURPOSES.indexOf(a.purpose) - PURPOSES.indexOf(b.purpose),
    );
}

function nearestOf(
  names: readonly string[],
  folder: string,
  present: ReadonlySet<string>,
): string | undefined {
  const here = names.find((name) => present.has(folder + name));
  return here ?? (folder === '' ? undefined : nearestOf(names, folder.replace(/[^/]*\/$/, ''), present));
}
