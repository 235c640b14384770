import { posix } from 'node:path';
import picomatch from 'picomatch';
import * as z from 'zod';
import { firstOf, remember } from '../../../base/collections';
import { below, foldersUp, follow, ROOT } from '../../../code/imports/folders';
import { looseTable, looseText, looseTexts, readLooseJson } from '../../../code/imports/loose-schemas';
import type { ResolverInput } from '../../../code/imports/resolver';
import { pacedEach } from '../../../platform/paced';

const packageListSchema = z.object({ packages: looseTexts });

const packageJsonSchema = z
  .object({
    name: looseText,
    source: looseText,
    main: looseText,
    module: looseText,
    types: looseText,
    typings: looseText,
    exports: z.unknown().optional(),
    imports: looseTable,
    workspaces: z.union([packageListSchema.transform(({ packages }) => packages), looseTexts]).optional(),
    dependencies: looseTable,
    devDependencies: looseTable,
  })
  .catch({});

export type Package = z.infer<typeof packageJsonSchema> & { folder: string };

/** `@scope/name/a/b` is the package `@scope/name` and the subpath `./a/b`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  return { name, subpath: `.${specifier.slice(name.length)}` };
}

/** The repository's own packages, linked as a package manager would link them. */
export class Packages {
  private readonly byFolder = new Map<string, Package>();
  private readonly byName = new Map<string, Package[]>();
  private readonly scopes = new Map<string, string>();
  private readonly links = new Map<string, Package | null>();
  /** For each workspace's root, a test of folders relative to it. */
  private readonly workspaces = new Map<string, ((folder: string) => boolean)[]>();

  static async read({ snapshot, tree, signal }: ResolverInput): Promise<Packages> {
    const packages = new Packages();
    const files = await snapshot.readMany(tree.named('package.json', 'pnpm-workspace.yaml', 'lerna.json'));
    await pacedEach(files, ({ path, text }) => packages.add(path, text), signal);
    return packages;
  }

  at(folder: string): Package | undefined {
    return this.byFolder.get(folder);
  }

  around(folder: string): Package | undefined {
    return firstOf(foldersUp(folder), (above) => this.byFolder.get(above));
  }

  /** The nearest folder that can change what a bare name means. */
  scopeOf(folder: string): string {
    const isScope = (above: string): boolean => this.byFolder.has(above) || this.workspaces.has(above);
    return remember(this.scopes, folder, () => foldersUp(folder).find(isScope) ?? ROOT);
  }

  /** The package that a bare name means in a folder. Having that name is not enough: something must link it. */
  linked(name: string, folder: string): Package | undefined {
    const link = remember(this.links, `${folder}\0${name}`, () => {
      const own = this.around(folder);
      if (own?.name === name && own.exports) {
        return own;
      }
      return firstOf(foldersUp(folder), (above) => this.linkedAt(name, above)) ?? null;
    });
    return link ?? undefined;
  }

  isDeclared(name: string, folder: string): boolean {
    return foldersUp(folder).some((above) => this.versionAt(name, above) !== undefined);
  }

  private versionAt(name: string, folder: string): unknown {
    const declaring = this.byFolder.get(folder);
    return declaring?.dependencies?.[name] ?? declaring?.devDependencies?.[name];
  }

  /** Null if the name is known to come from outside. */
  private linkedAt(name: string, folder: string): Package | null | undefined {
    const version = this.versionAt(name, folder);
    if (typeof version === 'string') {
      const way = version.match(/^(?:file:|link:|portal:|(?:workspace:)?(?=\.))(.+)/)?.[1];
      if (way || version.startsWith('npm:')) {
        return (way ? this.byFolder.get(follow(folder, way)) : undefined) ?? null;
      }
    }
    const tests = this.workspaces.get(folder) ?? [];
    return this.byName.get(name)?.find((candidate) => {
      const way = below(folder, candidate.folder);
      return way !== undefined && tests.some((isMember) => isMember(way || ROOT));
    });
  }

  private add(path: string, text: string): void {
    const folder = posix.dirname(path);
    if (path.endsWith('.yaml')) {
      this.addWorkspace(folder, pnpmGlobs(text));
    } else if (path.endsWith('lerna.json')) {
      this.addWorkspace(folder, packageListSchema.safeParse(readLooseJson(text)).data?.packages);
    } else {
      const found = { ...packageJsonSchema.parse(readLooseJson(text)), folder };
      this.byFolder.set(folder, found);
      remember(this.byName, found.name ?? '', () => []).push(found);
      this.addWorkspace(folder, found.workspaces);
    }
  }

  private addWorkspace(folder: string, written: readonly string[] = []): void {
    const globs = written.map((glob) => glob.replace(/^(!?)\.\//, '$1').replace(/\/$/, ''));
    const included = globs.filter((glob) => glob !== '' && !glob.startsWith('!'));
    const ignore = globs.filter((glob) => /^!./.test(glob)).map((glob) => glob.slice(1));
    if (included.length > 0) {
      remember(this.workspaces, folder, () => []).push(picomatch(included, { ignore, windows: false }));
    }
  }
}

/** The items of the `packages` list, in block or flow style. */
function pnpmGlobs(yaml: string): string[] {
  const uncommented = yaml.replace(/\r\n?/g, '\n').replace(/(^|[ \t])#.*/gm, '');
  const list = uncommented.match(/^["']?packages["']?[ \t]*:((?:.|\n(?![\w"']))*)/m)?.[1] ?? '';
  const items = [...list.matchAll(/"([^"\n]*)"|'([^'\n]*)'|([^\s,[\]]+)/g)];
  return items
    .map(([, double, single, bare]) => double ?? single ?? bare ?? '')
    .filter((item) => item !== '-');
}
