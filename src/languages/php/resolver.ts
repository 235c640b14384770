import { remember } from '../../base/collections';
import type { FileTree } from '../../code/imports/file-tree';
import { nearestFirst } from '../../code/imports/folders';
import {
  IGNORED,
  type Importer,
  type Resolver,
  type ResolverInput,
  type Target,
  UNRESOLVED,
} from '../../code/imports/resolver';
import type { ImportStatement } from '../../code/index/file-facts';
import { pacedEach } from '../../platform/paced';
import { Autoload } from './autoload';
import { isPath } from './include-paths';
import { IncludedFiles } from './included-files';
import { ANY_NAMESPACE, keyOf, kindOf, lastName } from './names';

export async function createPhpResolver(input: ResolverInput): Promise<Resolver> {
  const { tree, files, signal } = input;
  const resolver = new PhpResolver(tree, await Autoload.read(input), new IncludedFiles(tree, files));
  await pacedEach(files, (file) => resolver.declare(file), signal);
  return resolver;
}

class PhpResolver implements Resolver {
  /** The files that declare each class, function and constant. */
  private readonly declaring = new Map<string, string[]>();
  private readonly classesNamed = new Map<string, string[]>();
  private readonly namespaces = new Set<string>();

  constructor(
    private readonly tree: FileTree,
    private readonly autoload: Autoload,
    private readonly included: IncludedFiles,
  ) {}

  declare({ path, imports }: Importer): void {
    for (const specifier of imports.declaredTypes ?? []) {
      remember(this.declaring, keyOf(specifier), () => []).push(path);
      if (kindOf(specifier) === 'class') {
        remember(this.classesNamed, lastName(specifier), () => []).push(specifier);
      }
      for (const { index } of specifier.matchAll(/\\/g)) {
        this.namespaces.add(specifier.slice(0, index));
      }
    }
  }

  resolve({ specifier, kind }: ImportStatement, importer: Importer): Target[] {
    if (kind === 'reference') {
      return [IGNORED];
    }
    if (isPath(specifier)) {
      return this.included.targetsOf(specifier, importer.path);
    }
    const path = this.meaningsOf(specifier, importer)
      .map((name) => this.declarationOf(name, importer.path))
      .find((found) => found !== undefined);
    return [path === undefined ? this.outside(specifier) : { kind: 'file', path }];
  }

  /** What is used without a `use` line is loaded when it is needed, so it can close no loop of imports. */
  edgeKind({ kind }: ImportStatement): 'same-package' | undefined {
    return kind === 'require' ? 'same-package' : undefined;
  }

  private meaningsOf(specifier: string, { imports: { packageName } }: Importer): string[] {
    if (specifier.startsWith(ANY_NAMESPACE)) {
      const end = specifier.slice(ANY_NAMESPACE.length - 1);
      const names = (this.classesNamed.get(lastName(specifier)) ?? []).filter((name) =>
        `\\${name}`.endsWith(end),
      );
      return names.toSorted((a, b) => a.length - b.length);
    }
    const isPlain = kindOf(specifier) !== 'class' && !specifier.includes('\\');
    return isPlain && packageName ? [`${packageName}\\${specifier}`, specifier] : [specifier];
  }

  private declarationOf(specifier: string, from: string): string | undefined {
    const paths = this.declaring.get(keyOf(specifier)) ?? [];
    if (paths.length <= 1 || paths.includes(from)) {
      return paths.includes(from) ? from : paths[0];
    }
    const loaded = this.autoload.pathsOf(specifier).filter(({ path }) => paths.includes(path));
    return nearestFirst(from, loaded.length > 0 ? loaded.map(({ path }) => path) : paths, (path) => path)[0];
  }

  private outside(specifier: string): Target {
    const steps = specifier.split('\\');
    // Without a namespace it is nearly always PHP's own.
    if (steps.length === 1 || specifier.startsWith(ANY_NAMESPACE) || this.namespaces.has(specifier)) {
      return IGNORED;
    }
    const own = this.autoload.pathsOf(specifier).filter(({ prefix }) => prefix !== '');
    if (own.length > 0) {
      const isThere = own.some(({ path }) => this.tree.has(path) || this.tree.isSkipped(path));
      return isThere || kindOf(specifier) !== 'class' ? IGNORED : UNRESOLVED;
    }
    if (this.namespaces.has(steps.slice(0, -1).join('\\'))) {
      return IGNORED;
    }
    const length = /^(Component|Bundle|Bridge|Contracts)$/.test(steps[1] ?? '') ? 3 : 2;
    return { kind: 'external', name: steps.slice(0, Math.min(length, steps.length - 1)).join('\\') };
  }
}
