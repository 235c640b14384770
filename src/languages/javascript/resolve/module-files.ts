import { posix } from 'node:path';
import { firstOf, remember } from '../../../base/collections';
import type { FileTree } from '../../../code/imports/file-tree';
import { below, childOf, follow } from '../../../code/imports/folders';
import { IGNORED, type Target } from '../../../code/imports/resolver';
import type { Package, Packages } from './packages';
import type { TsConfigs } from './ts-configs';

/** What an importer prefers when several files fit: `a.js`, `a.ts` or `a.d.ts`. */
export type Preference = 'javascript' | 'typescript' | 'types';

const SCRIPTS = ['.js', '.jsx', '.mjs', '.cjs'];
const SOURCES = ['.ts', '.tsx', '.mts', '.cts'];
const DECLARATIONS = ['.d.ts', '.d.mts', '.d.cts'];
const OTHERS = ['.json', '.vue', '.svelte'];

const EXTENSIONS: Record<Preference, string[]> = {
  javascript: [...SCRIPTS, ...SOURCES, ...OTHERS, ...DECLARATIONS],
  typescript: [...SOURCES, ...SCRIPTS, ...DECLARATIONS, ...OTHERS],
  types: [...SOURCES, ...DECLARATIONS, ...SCRIPTS, ...OTHERS],
};

/** The files that an import with a script's extension can mean. */
const STANDS_FOR: Record<string, string[] | undefined> = {
  '.js': ['.js', '.jsx', '.ts', '.tsx', '.d.ts'],
  '.jsx': ['.jsx', '.tsx', '.ts'],
  '.mjs': ['.mjs', '.mts', '.d.mts'],
  '.cjs': ['.cjs', '.cts', '.d.cts'],
};

const BUILT_EXTENSION = /(\.(esm?|cjs|umd|min))?\.(d\.[cm]?ts|[cm]?js)$/;
const BUILT_FOLDER = /^(dist|lib|build|out|esm?|cjs)(\/|$)/;
const FORMAT_FOLDER = /^(esm?|cjs|commonjs|umd|types|src|lib)(\/|$)/;

/** Finds the file that a path means: with an extension, as a folder, or as the source of a built file. */
export class ModuleFiles {
  private readonly found = new Map<Preference, Map<string, Target | null>>();

  constructor(
    private readonly tree: FileTree,
    private readonly packages: Packages,
    private readonly configs: TsConfigs,
  ) {}

  /** A path that ends in `/` can only be a folder. A file wins over an earlier path that was skipped. */
  first(paths: readonly string[], preference: Preference): Target | undefined {
    const found = remember(this.found, preference, () => new Map<string, Target | null>());
    let skipped: Target | undefined;
    for (const path of paths) {
      const target = remember(found, path, () => this.find(path, preference) ?? null);
      if (target?.kind === 'file') {
        return target;
      }
      skipped ??= target ?? undefined;
    }
    return skipped;
  }

  private find(written: string, preference: Preference): Target | undefined {
    const mayBeFile = !written.endsWith('/');
    const path = mayBeFile ? written : written.slice(0, -1);
    const file =
      (mayBeFile ? this.asFile(path, preference) : undefined) ??
      this.mainOf(this.packages.at(path), preference) ??
      this.indexOf(path, preference) ??
      this.sourceOf(path, preference);
    if (file) {
      return { kind: 'file', path: file };
    }
    const candidates = [
      ...(mayBeFile ? fileCandidates(path, preference) : []),
      ...indexCandidates(path, preference),
    ];
    return candidates.some((candidate) => this.tree.isSkipped(candidate)) ? IGNORED : undefined;
  }

  private plain(path: string, preference: Preference): string | undefined {
    return this.asFile(path, preference) ?? this.indexOf(path, preference);
  }

  private asFile(path: string, preference: Preference): string | undefined {
    const { stem, endings } = endingsFor(path, preference);
    const found = endings.find((ending) => this.tree.has(stem + ending));
    return found === undefined ? undefined : stem + found;
  }

  private indexOf(folder: string, preference: Preference): string | undefined {
    return this.tree.hasFolder(folder)
      ? indexCandidates(folder, preference).find((candidate) => this.tree.has(candidate))
      : undefined;
  }

  private mainOf(found: Package | undefined, preference: Preference): string | undefined {
    if (!found) {
      return undefined;
    }
    const { folder, source, main, module, types = found.typings } = found;
    const ways = preference === 'types' ? [source, types, main, module] : [source, main, module, types];
    const paths = ways.flatMap((way) => (way ? [follow(folder, way)] : []));
    return (
      firstOf(paths, (path) => this.plain(path, preference) ?? this.sourceOf(path, preference)) ??
      this.indexOf(folder, preference) ??
      // A bundle is often named after its package, and not after its source.
      this.indexOf(childOf(folder, 'src'), preference)
    );
  }

  private sourceOf(built: string, preference: Preference): string | undefined {
    const stem = built.replace(BUILT_EXTENSION, '');
    return firstOf(this.sourcePaths(stem), (path) => this.plain(path, preference));
  }

  private *sourcePaths(built: string): Generator<string> {
    const folder = posix.dirname(built);
    for (const { path, outDir, rootDir } of this.configs.around(folder)) {
      const rest = outDir && below(outDir, built);
      if (rest !== undefined) {
        const project = posix.dirname(path);
        yield* (rootDir ? [rootDir] : [childOf(project, 'src'), project]).map((root) => follow(root, rest));
      }
    }
    const project = this.packages.around(folder)?.folder;
    const way = project && below(project, built);
    if (project && way && BUILT_FOLDER.test(way)) {
      const rest = way.replace(BUILT_FOLDER, '');
      yield follow(project, `src/${rest}`);
      yield follow(project, `src/${rest.replace(FORMAT_FOLDER, '')}`);
    }
  }
}

function fileCandidates(path: string, preference: Preference): string[] {
  const { stem, endings } = endingsFor(path, preference);
  return endings.map((ending) => stem + ending);
}

function endingsFor(path: string, preference: Preference): { stem: string; endings: string[] } {
  const extension = posix.extname(path);
  const meant = STANDS_FOR[extension];
  if (!meant) {
    return { stem: path, endings: ['', ...EXTENSIONS[preference]] };
  }
  const swapped = EXTENSIONS[preference].filter((other) => meant.includes(other));
  return {
    stem: path.slice(0, -extension.length),
    endings: [...swapped, `${extension}.js`, `${extension}.ts`],
  };
}

function indexCandidates(folder: string, preference: Preference): string[] {
  return EXTENSIONS[preference].map((extension) => childOf(folder, `index${extension}`));
}
