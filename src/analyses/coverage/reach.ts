import { posix } from 'node:path';
import { groupBy } from '../../base/collections';
import type { Edge } from '../../code/graph/graph';
import type { ImportGraph } from '../../code/imports/import-graph-types';

/** What loading a file loads: its imports other than types, its Go package, and its Python package's `__init__`. */
export function loadEdges({ edges, indexed }: ImportGraph): Edge[] {
  const loads: Edge[] = edges.filter(({ typeOnly }) => !typeOnly);
  for (const path of indexed.files.keys()) {
    const folder = posix.dirname(path);
    if (path.endsWith('.go')) {
      const goPackage = `${folder}/*.go`;
      loads.push({ from: path, to: goPackage });
      if (!path.endsWith('_test.go')) {
        loads.push({ from: goPackage, to: path });
      }
    } else if (path.endsWith('.py')) {
      const above = path.endsWith('/__init__.py') ? posix.dirname(folder) : folder;
      loads.push({ from: path, to: posix.join(above, '__init__.py') });
    }
  }
  return loads;
}

/** The starts, and all that they lead to. */
export function reachedFrom(starts: Iterable<string>, edges: readonly Edge[]): Set<string> {
  const outgoing = groupBy(edges, ({ from }) => from);
  const reached = new Set(starts);
  for (const file of reached) {
    for (const { to } of outgoing.get(file) ?? []) {
      reached.add(to);
    }
  }
  return reached;
}
