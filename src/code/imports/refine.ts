import { groupBy } from '../../base/collections';
import { paced } from '../../platform/paced';
import type { Snapshot } from '../../workspace/snapshot-types';
import { stronglyConnected } from '../graph/graph';
import type { ImportGraph, ResolvedImport } from './import-graph-types';
import type { Importer } from './resolver';

export interface Refining {
  /** The parsed files of one language, and their imports. */
  files: readonly Importer[];
  edges: readonly ResolvedImport[];
  /** Whether an import is in a loop that exists at run time, as far as the statements tell. */
  isInLoop: (edge: ResolvedImport) => boolean;
  snapshot: Pick<Snapshot, 'read' | 'readMany'>;
}

/** Gives the edges that take the place of `edges`. */
export type RefineImports = (input: Refining) => Promise<ResolvedImport[]>;

/**
 * What each file uses, where import statements alone say too much or too little. The graph itself stays as it is,
 * because names are resolved through it.
 */
export async function importsByUse(graph: ImportGraph, snapshot: Snapshot): Promise<ResolvedImport[]> {
  const { files } = graph.indexed;
  const loops = await paced(() => stronglyConnected(graph.edges.filter(({ typeOnly }) => !typeOnly)));
  const loopOf = new Map(loops.flatMap((loop) => (loop.length > 1 ? loop.map((file) => [file, loop]) : [])));
  const isInLoop = ({ from, to, typeOnly }: ResolvedImport): boolean =>
    !typeOnly && loopOf.has(from) && loopOf.get(from) === loopOf.get(to);
  const edgesOf = await paced(() => groupBy(graph.edges, ({ from }) => files.get(from)?.language));
  const refined: (readonly ResolvedImport[])[] = [];
  for (const [language, own] of groupBy(files.values(), (file) => file.language)) {
    const edges = edgesOf.get(language) ?? [];
    const refine = (await language.conventions?.())?.refineImports;
    refined.push(refine ? await refine({ files: own, edges, isInLoop, snapshot }) : edges);
  }
  const byFile = await paced(() => groupBy(refined.flat(), ({ from }) => from));
  return [...files.keys()].flatMap((file) => byFile.get(file) ?? []);
}
