import { posix } from 'node:path';
import { remember } from '../../base/collections';
import type { FileTree } from '../../code/imports/file-tree';
import { nearestFirst } from '../../code/imports/folders';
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
import { pacedEach } from '../../platform/paced';

// Most of `javax`, such as servlets and persistence, is not part of the JDK.
const JDK_JAVAX =
  'accessibility|annotation\\.processing|crypto|imageio|lang|management|naming|net|print|rmi|script|security|smartcardio|sound|sql|swing|tools|xml(?!\\.(?:bind|ws|soap))';
const JDK = new RegExp(
  `^(?:java|kotlin(?!\\.test)|jdk|sun|com\\.sun\\.(?:net|source|management)|org\\.(?:w3c\\.dom|xml\\.sax|ietf\\.jgss)|javax\\.(?:${JDK_JAVAX}))\\.`,
);
const OTHER_JVM_EXTENSIONS = ['.kt', '.scala', '.groovy'];

export async function createJavaResolver({ tree, files, signal }: ResolverInput): Promise<Resolver> {
  const resolver = new JavaResolver(tree);
  await pacedEach(files, (file) => resolver.declare(file), signal);
  return resolver;
}

class JavaResolver implements Resolver {
  /** For each package, the files that declare each top-level type. */
  private readonly packages = new Map<string, Map<string, string[]>>();
  private readonly skippedSources: string[];

  constructor(private readonly tree: FileTree) {
    this.skippedSources = tree.skippedPaths().filter((path) => /\.(java|kt)$/.test(path));
  }

  declare({ path, imports }: Importer): void {
    const types = remember(this.packages, imports.packageName ?? '', () => new Map<string, string[]>());
    for (const name of imports.declaredTypes ?? []) {
      remember(types, name, () => []).push(path);
    }
  }

  resolve({ specifier, kind }: ImportStatement, importer: Importer): Target[] {
    const names = specifier.split('.');
    // What follows the top-level type is a nested type, a member or `*`.
    for (let end = names.length - 1; end > 0; end--) {
      const path = this.declarationOf(names.slice(0, end).join('.'), names[end] ?? '', importer);
      if (path) {
        return [{ kind: 'file', path }];
      }
    }
    // A name written out in code only looks like a type: `config.TIMEOUT` may as well be a variable's field.
    if (kind === 'require') {
      return [IGNORED];
    }
    const typeAt = names.findIndex((name) => /^[\p{Lu}*]/u.test(name));
    const packageName = names.slice(0, typeAt > 0 ? typeAt : -1).join('.') || specifier;
    const typeName = names.at(typeAt) ?? '';
    if (typeName === '*' && this.packages.has(packageName)) {
      return this.usedThroughWildcard(packageName, importer);
    }
    return [this.outsideIndex(packageName, typeName)];
  }

  /** A class is found by its name, whether it is imported or not. Only imports show who uses a file's functions. */
  moduleFiles(statement: ImportStatement, importer: Importer): string[] {
    return importer.language.family ? filesAmong(this.resolve(statement, importer)) : [];
  }

  implicitUses(importer: Importer): ReturnType<NonNullable<Resolver['implicitUses']>> {
    return unboundTypes(importer).flatMap(({ name, line }) => {
      const path = this.inOwnPackage(name, importer);
      return path ? [{ path, line, column: 1, endLine: line, endColumn: 1 }] : [];
    });
  }

  private usedThroughWildcard(packageName: string, importer: Importer): Target[] {
    return unboundTypes(importer).flatMap(({ name }): Target[] => {
      const path = this.declarationOf(packageName, name, importer);
      return path && !this.inOwnPackage(name, importer) ? [{ kind: 'file', path }] : [];
    });
  }

  private inOwnPackage(name: string, importer: Importer): string | undefined {
    const { packageName = '' } = importer.imports;
    const path = this.declarationOf(packageName, name, importer);
    // Files without a package are separate programs unless they share a folder.
    return packageName || (path && posix.dirname(path) === posix.dirname(importer.path)) ? path : undefined;
  }

  private declarationOf(packageName: string, name: string, importer: Importer): string | undefined {
    const paths = this.packages.get(packageName)?.get(name);
    return paths && nearestFirst(importer.path, paths, (path) => path)[0];
  }

  private outsideIndex(packageName: string, typeName: string): Target {
    const stem = `/${packageName.replaceAll('.', '/')}/${typeName}`;
    const path = this.tree
      .named(...OTHER_JVM_EXTENSIONS.map((extension) => typeName + extension))
      .find((candidate) => `/${candidate}`.includes(`${stem}.`));
    if (path) {
      return { kind: 'file', path };
    }
    if (
      JDK.test(`${packageName}.`) ||
      this.skippedSources.some((file) => `/${file}`.replace(/\.\w+$/, '').endsWith(stem))
    ) {
      return IGNORED;
    }
    return this.packages.has(packageName) ? UNRESOLVED : { kind: 'external', name: packageName };
  }
}

/** The types that a file uses but neither declares nor imports by name. */
function unboundTypes({ imports }: Importer): { name: string; line: number }[] {
  const imported = imports.statements
    .filter(({ kind }) => kind !== 'require')
    .map(({ specifier }) => specifier.slice(specifier.lastIndexOf('.') + 1));
  const bound = new Set([...imported, ...(imports.declaredTypes ?? [])]);
  return (imports.usedTypes ?? []).filter(({ name }) => !bound.has(name));
}
