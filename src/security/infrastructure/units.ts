import { posix } from 'node:path';
import { groupBy, remember } from '../../base/collections';
import { foldersAbove } from '../../platform/paths';
import type { Unit } from './job';

const VALUES = /\.tfvars(?:\.json)?$/i;
const LOCAL_SOURCE = /\bsource\s*=\s*"(\.\.?\/[^"\n]*|\.\.)"/g;

export function holdsValues(path: string): boolean {
  return VALUES.test(path);
}

/** The folder that a module's `source` names, as `dirname` spells it. */
export function folderCalled(from: string, source: string): string {
  return posix.join(posix.dirname(from), source).replace(/\/$/, '');
}

/** Terraform's files by the folder of their module. A file of values may lie below it, as `env/prod.tfvars` does. */
export function byModule(paths: readonly string[]): Map<string, string[]> {
  const modules = new Set(paths.filter((path) => !holdsValues(path)).map((path) => posix.dirname(path)));
  return groupBy(paths, (path) => {
    const above = ['.', ...foldersAbove(path).map((folder) => folder.slice(0, -1))];
    return above.findLast((folder) => modules.has(folder)) ?? posix.dirname(path);
  });
}

/** One unit a module. Those that call it are its context, since they set its variables. */
export function terraformUnits(files: readonly { path: string; text: string }[]): Unit[] {
  const modules = byModule(files.map(({ path }) => path));
  const callers = new Map<string, Set<string>>();
  for (const { path, text } of files) {
    for (const [, source = ''] of text.matchAll(LOCAL_SOURCE)) {
      remember(callers, folderCalled(path, source), () => new Set()).add(posix.dirname(path));
    }
  }
  return [...modules].map(([folder, paths]) => {
    const reached = new Set([folder]);
    for (const called of reached) {
      for (const caller of callers.get(called) ?? []) {
        reached.add(caller);
      }
    }
    const context = [...reached].slice(1).flatMap((caller) => modules.get(caller) ?? []);
    return { format: 'terraform', paths, context };
  });
}
