// Finds files as `require` does on the usual load path, and as an autoloader does for a constant.

import { posix } from 'node:path';
import { remember } from '../../base/collections';
import type { FileTree } from '../../code/imports/file-tree';
import { foldersUp, follow, nearestFirst } from '../../code/imports/folders';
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
import { meaningsOf, pathOfConstant } from './inflections';
import { LIBRARY_CONSTANT, STANDARD_FEATURES } from './standard-library';

/** Where gems, Rails and test runners look. */
const LOAD_PATH = /(?:^|\/)(?:lib|spec|test|src|app\/\w+(?:\/concerns)?)\/$/;
const TEST = /(?:^|\/)(?:spec|test|features|db\/migrate)\//;

export async function createRubyResolver({ tree, files, signal }: ResolverInput): Promise<Resolver> {
  const resolver = new RubyResolver(tree);
  await pacedEach(files, (file) => resolver.declare(file), signal);
  return resolver;
}

class RubyResolver implements Resolver {
  /** The files that open or assign each constant. */
  private readonly constants = new Map<string, string[]>();

  constructor(private readonly tree: FileTree) {}

  declare({ path, imports }: Importer): void {
    for (const name of imports.declaredTypes ?? []) {
      remember(this.constants, name, () => []).push(path);
    }
  }

  resolve({ specifier, kind }: ImportStatement, importer: Importer): Target[] {
    const file = /\.(?:rb|rake)$/.test(specifier) ? specifier : `${specifier}.rb`;
    const folder = posix.dirname(importer.path);
    if (specifier.startsWith('.')) {
      // `require` starts from where the program was started, which is some folder above the file.
      const paths = (kind === 'require' ? foldersUp(folder) : [folder]).map((start) => follow(start, file));
      const path = paths.find((candidate) => this.tree.has(candidate));
      return [
        path
          ? { kind: 'file', path }
          : paths.some((candidate) => this.tree.isSkipped(candidate))
            ? IGNORED
            : UNRESOLVED,
      ];
    }
    const [first = ''] = specifier.split('/');
    const isStandard = STANDARD_FEATURES.has(first);
    const candidates = this.tree.named(posix.basename(file)).filter((path) => {
      const start = path.slice(0, -file.length);
      return (
        path !== importer.path &&
        `/${path}`.endsWith(`/${file}`) &&
        (LOAD_PATH.test(start) || (start === '' && !isStandard))
      );
    });
    const [path] = nearestFirst(importer.path, candidates, String);
    return [
      path
        ? { kind: 'file', path }
        : isStandard || first === ''
          ? IGNORED
          : { kind: 'external', name: first },
    ];
  }

  implicitUses({ path: from, imports }: Importer): ReturnType<NonNullable<Resolver['implicitUses']>> {
    return (imports.usedTypes ?? []).flatMap(({ name, line }) => {
      const namespaces = name.split(' ');
      const path = this.fileOf(namespaces.pop() ?? '', namespaces, from);
      return path && path !== from ? [{ path, line, column: 1, endLine: line, endColumn: 1 }] : [];
    });
  }

  /** Of the longest start of it that the project declares. */
  private fileOf(written: string, namespaces: readonly string[], from: string): string | undefined {
    for (let start = written; start !== ''; start = start.slice(0, Math.max(0, start.lastIndexOf('::')))) {
      for (const constant of meaningsOf(start, namespaces).filter(
        (meaning) => !LIBRARY_CONSTANT.test(meaning),
      )) {
        const paths = (this.constants.get(constant) ?? []).filter(
          (path) => TEST.test(from) || !TEST.test(path),
        );
        if (paths.length > 0) {
          // A namespace that many files open belongs to none of them.
          const named = paths.filter((path) => `/${path}`.endsWith(`/${pathOfConstant(constant)}.rb`));
          return paths.includes(from) && named.length === 0
            ? from
            : nearestFirst(from, paths.length > 1 ? named : paths, String)[0];
        }
      }
    }
    return undefined;
  }
}
