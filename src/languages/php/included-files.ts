import { posix } from 'node:path';
import { firstOf, remember } from '../../base/collections';
import type { FileTree } from '../../code/imports/file-tree';
import { foldersUp, follow, nearestFirst, ROOT } from '../../code/imports/folders';
import { IGNORED, type Importer, type Target, UNRESOLVED } from '../../code/imports/resolver';
import { HOLE } from './include-paths';

/** An `include` that may mean more files than this says too little. */
const MAX_CHOICES = 40;

/** Finds the files that an `include` may mean. */
export class IncludedFiles {
  /** For each constant that holds a path: the files that define it, and that path from the root. */
  private readonly constants = new Map<string, { file: string; path: string }[]>();
  private readonly matching = new Map<string, string[]>();

  constructor(
    private readonly tree: FileTree,
    private readonly files: readonly Importer[],
  ) {
    for (const { path: file, imports } of files) {
      for (const [name = '', way = ''] of imports.statements.map(({ specifier }) => specifier.split('='))) {
        if (way.startsWith('.')) {
          const path = follow(posix.dirname(file), way) + (way.endsWith('/') ? '/' : '');
          remember(this.constants, name, () => []).push({ file, path });
        }
      }
    }
  }

  targetsOf(written: string, from: string): Target[] {
    const [, constant = '', rest = written] = /^\{(\w+)\}(.*)$/.exec(written) ?? [];
    const folders = foldersUp(posix.dirname(from));
    const defined = nearestFirst(from, this.constants.get(constant) ?? [], ({ file }) => file);
    const isRooted = constant !== '' || /^\*(?!.*\*.*\*)|^\//.test(rest);
    const way = isRooted ? rest.replace(/^\*?(\.*\/)*/, '') : rest;
    // A relative path starts where the page is that was asked for, which is mostly in a folder above.
    const tried = [
      ...defined.map(({ path }) => follow(ROOT, path + rest)),
      ...(/^\*?(\.\w+)?$/.test(way) ? [] : folders.map((folder) => follow(folder, way))),
    ];
    const found = firstOf(tried, (pattern) => this.someMatching(pattern)) ?? this.onlyEndingIn(way);
    if (found) {
      return found.length > MAX_CHOICES ? [IGNORED] : found.map((path) => ({ kind: 'file', path }));
    }
    const isElsewhere =
      isRooted ||
      way.includes(HOLE) ||
      /(^|\/)vendor\//.test(way) ||
      tried.some((path) => this.tree.isSkipped(path));
    return [isElsewhere ? IGNORED : UNRESOLVED];
  }

  private someMatching(pattern: string): string[] | undefined {
    if (!pattern.includes(HOLE)) {
      return this.tree.has(pattern) ? [pattern] : undefined;
    }
    const found = remember(this.matching, pattern, () => {
      const [start = '', ...others] = pattern.split(HOLE);
      // More holes say nothing, and would make the search slow.
      if (others.length > 2) {
        return [];
      }
      const rest = new RegExp(`^[^/]*${others.map((part) => part.replace(/\W/g, '\\$&')).join('[^/]*')}$`);
      return this.files
        .map(({ path }) => path)
        .filter((path) => path.startsWith(start) && rest.test(path.slice(start.length)));
    });
    return found.length > 0 ? found : undefined;
  }

  /** It may be found through the include path, or from a page in any folder. */
  private onlyEndingIn(way: string): string[] | undefined {
    const tail = `/${posix.normalize(way).replace(/^(\.*\/)+/, '')}`;
    const found = this.tree.named(posix.basename(tail)).filter((path) => `/${path}`.endsWith(tail));
    return found.length === 1 ? found : undefined;
  }
}
