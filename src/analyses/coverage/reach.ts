import { groupBy } from '../../base/collections';
import type { Edge } from '../../code/graph/graph';
import type { ImportGraph } from '../../code/imports/import-graph-types';

/** What loading a file loads: its imports other than types, and what its language loads with it. */
export function loadEdges({ edges, indexed }: ImportGraph): Edge[] {
  return [
    ...edges.filter(({ typeOnly }) => !typeOnly),
    ...[...indexed.files.values()].flatMap(({ path, language }) => language.implicitLoads?.(path) ?? []),
  ];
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
