import { pacedEach } from '../../platform/paced';
import { maskText } from '../../workspace/secrets/mask';
import type { Indexed } from '../index/index-types';
import type { FileLinks, ImportGraph, ResolvedImport } from './import-graph-types';
import type { Resolution } from './resolution';
import type { Importer } from './resolver';

type FilePart = Pick<ImportGraph, 'edges' | 'external' | 'unresolved'> & { links?: FileLinks };

/** A resolution is kept only while its file and the paths stay the same, so this holds for as long. */
const parts = new WeakMap<Resolution, FilePart>();

/** `paths` are those of the snapshot, by whose places the resolutions name files. */
export async function graphFrom(
  indexed: Indexed<'imports'>,
  paths: readonly string[],
  resolutions: ReadonlyMap<Importer, Resolution | undefined>,
  signal: AbortSignal,
): Promise<ImportGraph> {
  function partOf(file: Importer, resolution: Resolution): FilePart {
    const part = parts.get(resolution) ?? assemble(file, resolution, paths);
    parts.set(resolution, part);
    return part;
  }

  const graph: ImportGraph = {
    indexed,
    edges: [],
    external: [],
    unresolved: [],
    linksOf: (path) => {
      const file = indexed.files.get(path);
      const resolution = file && resolutions.get(file);
      if (!resolution) {
        return {};
      }
      const part = partOf(file, resolution);
      part.links ??= linksIn(file, resolution, paths);
      return part.links;
    },
  };
  await pacedEach(
    indexed.files.values(),
    (file) => {
      const { edges, external, unresolved } = partOf(file, resolutions.get(file) ?? { targets: [] });
      append(graph.edges, edges);
      append(graph.external, external);
      append(graph.unresolved, unresolved);
    },
    signal,
  );
  return graph;
}

function append<Item>(list: Item[], items: readonly Item[]): void {
  for (const item of items) {
    list.push(item);
  }
}

function assemble(
  { path: file, imports }: Importer,
  { targets, kinds, implicit = [] }: Resolution,
  paths: readonly string[],
): FilePart {
  const edges = new Map<string, ResolvedImport>();
  const external: FilePart['external'] = [];
  const unresolved: FilePart['unresolved'] = [];
  function offer(edge: ResolvedImport): void {
    const known = edges.get(edge.to);
    if (edge.to !== file && (!known || strengthOf(edge) > strengthOf(known))) {
      edges.set(edge.to, edge);
    }
  }

  imports.statements.forEach((statement, at) => {
    const { line, column, endLine, endColumn, specifier, typeOnly } = statement;
    const kind = kinds?.[at] ?? (statement.kind === 'dynamic' ? 'dynamic' : 'static');
    for (const target of targets[at] ?? []) {
      if (typeof target === 'number') {
        offer({ from: file, to: paths[target] ?? file, kind, typeOnly, line, column, endLine, endColumn });
      } else if (target === null) {
        unresolved.push({ file, line, specifier: maskText(specifier) });
      } else {
        external.push({ file, line, name: target, typeOnly });
      }
    }
  });
  for (const { file: target, ...range } of implicit) {
    offer({ from: file, to: paths[target] ?? file, kind: 'same-package', typeOnly: false, ...range });
  }
  return { edges: [...edges.values()].sort((a, b) => (a.to < b.to ? -1 : 1)), external, unresolved };
}

/** Being there at run time counts most: a dynamic import beats a static one of types. */
function strengthOf({ kind, typeOnly }: ResolvedImport): number {
  return (typeOnly ? 0 : 2) + (kind === 'static' ? 1 : 0);
}

function linksIn(
  { imports }: Importer,
  { targets, modules }: Resolution,
  paths: readonly string[],
): FileLinks {
  const links = imports.statements.map(({ specifier }, at): [string, string[]] => {
    const files = modules?.[at] ?? targets[at]?.filter((target) => typeof target === 'number') ?? [];
    return [specifier, files.flatMap((file) => (typeof file === 'string' ? file : (paths[file] ?? [])))];
  });
  return Object.fromEntries(links.filter(([, files]) => files.length > 0));
}
