import type { ImportGraph } from '../../code/imports/import-graph-types';
import type { Indexed } from '../../code/index/index-types';
import { pacedFlatMap } from '../../platform/paced';
import type { OverviewDetails } from '../../report/details/overview';
import { qualifiedName } from '../../search/passages';
import type { Masker } from '../../workspace/snapshot-types';

export type FileOutline = NonNullable<OverviewDetails['outline']>;

export async function outlineOf(
  file: string,
  indexed: Indexed<'symbols'>,
  graph: ImportGraph,
  masker: Masker,
): Promise<FileOutline> {
  const external = graph.external.filter((use) => use.file === file).map(({ name }) => masker.text(name));
  return {
    file,
    symbols: await pacedFlatMap(indexed.files.get(file)?.symbols ?? [], (symbol) => {
      const { kind, line, visibility, complexity } = symbol;
      return [{ name: masker.text(qualifiedName(symbol)), kind, line, visibility, complexity }];
    }),
    imports: graph.edges
      .filter(({ from }) => from === file)
      .map(({ to, line }) => ({ file: to, line }))
      .sort((a, b) => a.line - b.line),
    externalPackages: [...new Set(external)].sort(),
    importers: graph.edges.filter(({ to }) => to === file).map(({ from, line }) => ({ file: from, line })),
  };
}
