import { posix } from 'node:path';
import { firstOf, remember } from '../../base/collections';
import { below, foldersUp, follow, nearestFirst } from '../../code/imports/folders';
import {
  IGNORED,
  type Resolver,
  type ResolverInput,
  type Target,
  UNRESOLVED,
} from '../../code/imports/resolver';
import { directivesOf } from '../../platform/go-mod';
import { pacedEach } from '../../platform/paced';

const FIXTURE_FOLDER = /(^|\/)(testdata|fixtures?)(\/|$)/;

/** A `go.mod` or a `go.work`. */
interface ModuleFile {
  folder: string;
  name?: string;
  required: string[];
  replaced: ModulePlace[];
}

/** Without a folder, the module comes from outside. */
interface ModulePlace {
  name: string;
  folder?: string;
}

export async function createGoResolver({ snapshot, tree, files, signal }: ResolverInput): Promise<Resolver> {
  async function readAll(name: string): Promise<ModuleFile[]> {
    const read: ModuleFile[] = [];
    const sources = await snapshot.readMany(tree.named(name));
    await pacedEach(sources, ({ path, text }) => read.push(readModuleFile(path, text)), signal);
    return read;
  }
  const modules = await readAll('go.mod');
  const workspaces = await readAll('go.work');

  const packages = new Map<string, Target[]>();
  await pacedEach(
    files,
    ({ path, imports }) => {
      // A program cannot be imported. Beside a library's files it is a generator, kept out by a build tag.
      if (!/_test\.go$|(^|\/)[_.][^/]*$/.test(path) && imports.packageName !== 'main') {
        remember(packages, posix.dirname(path), () => []).push({ kind: 'file', path });
      }
    },
    signal,
  );
  const generated = new Set(
    tree
      .skippedPaths()
      .filter((path) => path.endsWith('.go'))
      .map((path) => posix.dirname(path)),
  );

  function resolveIn(places: readonly ModulePlace[], specifier: string): Target[] {
    const matching = places.filter(({ name }) => below(name, specifier) !== undefined);
    const [place] = matching.sort((a, b) => b.name.length - a.name.length);
    if (!place) {
      const [host = '', ...rest] = specifier.split('/');
      return host.includes('.')
        ? [{ kind: 'external', name: [host, ...rest.slice(0, 2)].join('/') }]
        : [IGNORED];
    }
    if (place.folder === undefined || place.folder.startsWith('..')) {
      return [{ kind: 'external', name: place.name }];
    }
    const folder = follow(place.folder, below(place.name, specifier) ?? '');
    return packages.get(folder) ?? [generated.has(folder) || tree.isSkipped(folder) ? IGNORED : UNRESOLVED];
  }

  const placesByFolder = new Map<string, ModulePlace[]>();
  const results = new Map<string, Target[]>();
  return {
    resolve({ specifier }, importer): Target[] {
      const folder = posix.dirname(importer.path);
      if (specifier.startsWith('.')) {
        return packages.get(follow(folder, specifier)) ?? [UNRESOLVED];
      }
      const places = remember(placesByFolder, folder, () => placesSeenFrom(folder, modules, workspaces));
      return remember(results, `${folder}\0${specifier}`, () => resolveIn(places, specifier));
    },
  };
}

/** Of two places with one name, the earlier wins. */
function placesSeenFrom(folder: string, modules: ModuleFile[], workspaces: ModuleFile[]): ModulePlace[] {
  function enclosing(candidates: ModuleFile[]): ModuleFile | undefined {
    return firstOf(foldersUp(folder), (above) => candidates.find((file) => file.folder === above));
  }
  const own = enclosing(modules);
  // A sibling module is this repository's code even when go.work is not checked in.
  const siblings = modules.filter((module) => !FIXTURE_FOLDER.test(module.folder));
  return [
    ...(own ? placeOf(own) : []),
    ...(enclosing(workspaces)?.replaced ?? []),
    ...(own?.replaced ?? []),
    ...nearestFirst(folder, siblings, (module) => module.folder).flatMap(placeOf),
    ...(own?.required ?? []).map((name) => ({ name })),
  ];
}

function placeOf({ name, folder }: ModuleFile): ModulePlace[] {
  return name ? [{ name, folder }] : [];
}

/** A file that is half typed still gives what it can. */
function readModuleFile(path: string, text: string): ModuleFile {
  const file: ModuleFile = { folder: posix.dirname(path), required: [], replaced: [] };
  for (const { verb, words } of directivesOf(text).directives) {
    const [name, ...rest] = words;
    if (name === undefined) {
      continue;
    }
    if (verb === 'module') {
      file.name = name;
    } else if (verb === 'require') {
      file.required.push(name);
    } else if (verb === 'replace') {
      const replacement = rest[rest.indexOf('=>') + 1];
      const folder = replacement?.startsWith('.') ? follow(file.folder, replacement) : undefined;
      file.replaced.push({ name, folder });
    }
  }
  return file;
}
