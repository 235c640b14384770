import { posix } from 'node:path';
import { firstOf, remember } from '../../base/collections';
import type { FileTree } from '../../code/imports/file-tree';
import { below, childOf, foldersUp, follow, nearestFirst, ROOT } from '../../code/imports/folders';
import {
  filesAmong,
  IGNORED,
  type Importer,
  type Resolver,
  type ResolverInput,
  type Target,
  UNRESOLVED,
} from '../../code/imports/resolver';
import type { ImportStatement } from '../../code/index/file-facts';
import { FileRoles } from '../../workspace/roles/file-roles';
import { findProjectRoots, type ProjectRoot } from './project-roots';
import { roles } from './roles';
import { STANDARD_LIBRARY } from './standard-library';

const MODULE_ENDINGS = ['/__init__.py', '.py', '/__init__.pyi', '.pyi', '.pyx'];

export async function createPythonResolver(input: ResolverInput): Promise<Resolver> {
  return new PythonResolver(
    input.tree,
    await findProjectRoots(input),
    await FileRoles.from(input.snapshot.paths, [roles]),
  );
}

class PythonResolver implements Resolver {
  private readonly searchPaths = new Map<string, string[]>();
  private readonly rootsByName = new Map<string, { regular: string[]; namespace: string[] }>();
  private readonly modules = new Map<string, Target | null>();

  constructor(
    private readonly tree: FileTree,
    private readonly projectRoots: readonly ProjectRoot[],
    private readonly layout: FileRoles,
  ) {}

  resolve({ specifier, names }: ImportStatement, importer: Importer): Target[] {
    const folder = posix.dirname(importer.path);
    const dots = specifier.search(/[^.]|$/);
    const way = specifier.slice(dots).replaceAll('.', '/');
    if (dots > 0) {
      return this.importFrom(follow(folder, `${'../'.repeat(dots - 1)}${way}`), names) ?? [UNRESOLVED];
    }
    const [top = ''] = specifier.split('.', 1);
    const importBelow = (root: string): Target[] | undefined => this.importFrom(childOf(root, way), names);
    if (STANDARD_LIBRARY.has(top)) {
      // Only a script's own folder comes before the standard library.
      const isShadowed = this.holdsScripts(folder) && this.moduleAt(childOf(folder, top))?.kind === 'file';
      return (isShadowed ? importBelow(folder) : undefined) ?? [IGNORED];
    }
    const { regular, namespace } = this.rootsWith(top, folder);
    const found = firstOf([...regular, ...namespace], importBelow);
    // `redis.py` that imports `redis.asyncio` means the library, and a plain folder may be anything.
    const isLocal = regular.some((root) => this.isPackage(childOf(root, top)));
    const targets = found ?? [isLocal ? UNRESOLVED : { kind: 'external', name: top }];
    return targets.map((target) =>
      target.kind === 'file' && target.path === importer.path && way === top && !isLocal
        ? { kind: 'external', name: top }
        : target,
    );
  }

  moduleFiles(statement: ImportStatement, importer: Importer): string[] {
    const own = filesAmong(this.resolve({ ...statement, names: [] }, importer));
    if (own.length > 0 || statement.names.length === 0) {
      return own;
    }
    // A package need not have an `__init__.py`; then only the modules in it show where it is.
    const [inner] = filesAmong(this.resolve(statement, importer));
    return inner ? [posix.join(posix.dirname(inner.replace(/\/__init__\.py$/, '')), '__init__.py')] : [];
  }

  /** An import inside a function runs only when that is called. */
  edgeKind({ deferred }: ImportStatement): 'dynamic' | undefined {
    return deferred ? 'dynamic' : undefined;
  }

  /** Each name is a module of its own if there is one, and otherwise something in the module at `path`. */
  private importFrom(path: string, names: readonly string[]): Target[] | undefined {
    const own = this.moduleAt(path);
    const isPlainModule = own?.kind === 'file' && posix.dirname(own.path) !== path;
    if (names.length === 0 || isPlainModule) {
      return own && [own];
    }
    const targets = new Set(names.map((name) => this.moduleAt(childOf(path, name)) ?? own ?? UNRESOLVED));
    return targets.size === 1 && targets.has(UNRESOLVED) ? undefined : [...targets];
  }

  private moduleAt(path: string): Target | undefined {
    const target = remember(this.modules, path, (): Target | null => {
      const candidates = MODULE_ENDINGS.map((ending) => (path === ROOT ? ending.slice(1) : path + ending));
      const file = candidates.find((candidate) => this.tree.has(candidate));
      if (file) {
        return { kind: 'file', path: file };
      }
      return candidates.some((candidate) => this.tree.isSkipped(candidate)) ? IGNORED : null;
    });
    return target ?? undefined;
  }

  /** The roots that hold a top-level name, as a module or package, or only as a folder. */
  private rootsWith(top: string, folder: string): { regular: string[]; namespace: string[] } {
    return remember(this.rootsByName, `${folder}\0${top}`, () => {
      const roots = remember(this.searchPaths, folder, () => this.searchPathOf(folder));
      const regular = roots.filter((root) => this.moduleAt(childOf(root, top)));
      const namespace = roots.filter((root) => this.tree.hasFolder(childOf(root, top)));
      return { regular, namespace };
    });
  }

  /** A guess at `sys.path`: the folders around the file, then the projects of the repository. */
  private searchPathOf(folder: string): string[] {
    const around = foldersUp(folder)
      .filter((above) => above === ROOT || !this.isPackage(above))
      .flatMap((above) => [above, childOf(above, 'src')]);
    const projects = this.projectRoots.filter(
      ({ project }) => below(project, folder) !== undefined || this.layout.isOwn(`${project}/`),
    );
    const installed = nearestFirst(folder, projects, ({ project }) => project).map((root) => root.folder);
    return [...new Set([...around, ...installed])].filter((root) => this.tree.hasFolder(root));
  }

  private holdsScripts(folder: string): boolean {
    const isBelowSrc = /(^|\/)src\//.test(folder);
    return !isBelowSrc && !foldersUp(folder).some((above) => this.isPackage(above));
  }

  private isPackage(folder: string): boolean {
    return this.tree.has(childOf(folder, '__init__.py'));
  }
}
