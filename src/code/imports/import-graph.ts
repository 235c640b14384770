import { remember } from '../../base/collections';
import { pacedEach } from '../../platform/paced';
import { maskText } from '../../workspace/secrets/mask';
import type { Snapshot } from '../../workspace/snapshot-types';
import type { ImportStatement } from '../index/file-facts';
import type { Indexed } from '../index/index-types';
import { extensionOf, type Language } from '../language';
import { FileTree } from './file-tree';
import type { ImportGraph, ResolvedImport } from './import-graph-types';
import type { Importer, Resolver } from './resolver';

/** Resolves every import from the snapshot alone, so nothing has to be installed or built. */
export async function buildImportGraph(
  snapshot: Snapshot,
  indexed: Indexed<'imports'>,
  signal: AbortSignal,
): Promise<ImportGraph> {
  const files = [...indexed.files.values()];
  const resolvers = await createResolvers(snapshot, files, signal);
  const graph: ImportGraph = { indexed, edges: [], external: [], unresolved: [] };
  await pacedEach(
    files,
    (file) => {
      const resolver = resolvers.get(file.language);
      if (resolver) {
        addImports(graph, file, resolver);
      }
    },
    signal,
  );
  return graph;
}

export async function createResolvers(
  snapshot: Snapshot,
  importers: readonly Importer[],
  signal: AbortSignal,
): Promise<Map<Language, Resolver>> {
  const tree = await FileTree.of(snapshot, signal);
  const byLanguage = new Map<Language, Importer[]>();
  await pacedEach(importers, (file) => remember(byLanguage, file.language, () => []).push(file), signal);
  const resolvers = new Map<Language, Resolver>();
  for (const [language, files] of byLanguage) {
    const create = await language.resolver?.();
    if (create) {
      resolvers.set(language, await create({ snapshot, tree, files, signal }));
    }
  }
  return resolvers;
}

function addImports(graph: ImportGraph, importer: Importer, resolver: Resolver): void {
  const file = importer.path;
  const edges = new Map<string, ResolvedImport>();
  function offer(edge: ResolvedImport): void {
    const known = edges.get(edge.to);
    if (edge.to !== file && (!known || strengthOf(edge) > strengthOf(known))) {
      edges.set(edge.to, edge);
    }
  }

  for (const statement of importer.imports.statements) {
    const { line, specifier, typeOnly } = statement;
    for (const target of resolver.resolve(statement, importer)) {
      if (target.kind === 'file') {
        if (!wasSkippedOnReading(target.path, importer.language, graph.indexed)) {
          offer(edgeOf(file, target.path, statement, resolver));
        }
      } else if (target.kind === 'external') {
        graph.external.push({ file, line, name: target.name, typeOnly });
      } else if (target.kind === 'unresolved') {
        graph.unresolved.push({ file, line, specifier: maskText(specifier) });
      }
    }
  }
  for (const { path, ...range } of resolver.implicitUses?.(importer) ?? []) {
    offer({ from: file, to: path, kind: 'same-package', typeOnly: false, ...range });
  }
  for (const edge of [...edges.values()].sort((a, b) => (a.to < b.to ? -1 : 1))) {
    graph.edges.push(edge);
  }
}

function edgeOf(from: string, to: string, statement: ImportStatement, resolver: Resolver): ResolvedImport {
  const { line, column, endLine, endColumn, typeOnly } = statement;
  const kind = resolver.edgeKind?.(statement) ?? (statement.kind === 'dynamic' ? 'dynamic' : 'static');
  return { from, to, kind, typeOnly, line, column, endLine, endColumn };
}

/** Being there at run time counts most: a dynamic import beats a static one of types. */
function strengthOf({ kind, typeOnly }: ResolvedImport): number {
  return (typeOnly ? 0 : 2) + (kind === 'static' ? 1 : 0);
}

/** A source file can turn out to be generated or too large only when the index reads it. */
function wasSkippedOnReading(
  path: string,
  { extensions }: Language,
  { files, unfinished }: Indexed<'imports'>,
): boolean {
  return (
    !files.has(path) &&
    extensions?.includes(extensionOf(path)) === true &&
    !unfinished.some(({ file }) => file === path)
  );
}
