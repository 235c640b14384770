import { posix } from 'node:path';
import type { CodeText } from '../../code/conventions/code-text';
import { joinPaths, type Mount, type RouteFacts } from '../../code/conventions/route-facts';
import type { ResolvedImport } from '../../code/imports/import-graph-types';

export interface RouteFile extends RouteFacts {
  file: string;
  code: CodeText;
}

interface Target {
  file: string;
  /** Undefined for whichever router the file exports. */
  router: string | undefined;
}

type Placed = Mount & Target & { from: RouteFile };

const MAX_DEPTH = 6;
const MAX_PREFIXES = 8;

/** Follows routers to where they are mounted, within a file and along imports. */
export class Mounting {
  private readonly byTarget = new Map<string, Placed[]>();
  private readonly known = new Map<string, string[]>();

  constructor(private readonly files: readonly RouteFile[]) {}

  /** `imports` are those of `from`. */
  add(from: RouteFile, imports: readonly ResolvedImport[]): void {
    for (const mount of from.mounts) {
      const target = this.targetOf(mount, from, imports);
      if (target) {
        this.byTarget.set(target.file, [
          ...(this.byTarget.get(target.file) ?? []),
          { ...mount, ...target, from },
        ]);
      }
    }
  }

  /** Every prefix under which a router's routes are served. */
  prefixesOf(source: RouteFile, router: string, depth = 0): string[] {
    const key = `${source.file}\0${router}`;
    const prefixes = this.known.get(key) ?? this.follow(source, router, depth);
    this.known.set(key, prefixes);
    return prefixes;
  }

  private follow(source: RouteFile, router: string, depth: number): string[] {
    const own = source.prefixes.get(router) ?? '';
    const all = this.byTarget.get(source.file) ?? [];
    const byName = all.filter((mount) => mount.router === router);
    const mounts = byName.length > 0 ? byName : all.filter((mount) => mount.router === undefined);
    if (mounts.length === 0 || depth > MAX_DEPTH) {
      return [own];
    }
    const prefixes = mounts.flatMap(({ from, parent, prefix, replacesPrefix }) =>
      this.prefixesOf(from, parent, depth + 1).map((outer) =>
        joinPaths(outer, prefix, replacesPrefix ? '' : own),
      ),
    );
    return [...new Set(prefixes)].slice(0, MAX_PREFIXES);
  }

  private targetOf(
    { child, fileEnding }: Mount,
    from: RouteFile,
    imports: readonly ResolvedImport[],
  ): Target | undefined {
    if (fileEnding) {
      const file = this.files.find((each) => `/${each.file}`.endsWith(fileEnding))?.file;
      return file === undefined ? undefined : { file, router: undefined };
    }
    if (/^(require|import)\(/.test(child.text)) {
      const file = imports.find(({ line }) => line === from.code.lineAt(child.start))?.to;
      return file === undefined ? undefined : { file, router: undefined };
    }

    const names = /^[\w$.]+/.exec(child.text)?.[0].split('.') ?? [];
    const [first = ''] = names;
    if (hasRouter(from, first)) {
      return { file: from.file, router: first };
    }
    const binding = imports.filter(({ line, endLine }) =>
      from.code
        .bareLines(line, endLine)
        .text.split(/[^\w$]+/)
        .includes(first),
    );
    // One statement can import several modules.
    const edge = binding.find(({ to }) => names.includes(posix.parse(to).name)) ?? binding[0];
    const imported = this.files.find(({ file }) => file === edge?.to);
    return imported && { file: imported.file, router: names.find((name) => hasRouter(imported, name)) };
  }
}

function hasRouter({ prefixes, routes }: RouteFile, name: string): boolean {
  return name !== '' && (prefixes.has(name) || routes.some(({ router }) => router === name));
}
