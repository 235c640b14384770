import { pacedEach } from '../../platform/paced';
import type { Snapshot } from '../../workspace/snapshot-types';
import type { Indexed } from '../index/index-types';
import { createResolvers } from './import-graph';
import { filesAmong } from './resolver';

/** For each parsed file: the project's files that each of its specifiers leads to. */
export type Links = ReadonlyMap<string, Record<string, string[]>>;

export async function linksOf(
  snapshot: Snapshot,
  indexed: Indexed<'imports'>,
  signal: AbortSignal,
): Promise<Links> {
  const files = [...indexed.files.values()];
  const resolvers = await createResolvers(snapshot, files, signal);
  const links = new Map<string, Record<string, string[]>>();
  await pacedEach(
    files,
    (file) => {
      const resolver = resolvers.get(file.language);
      const targets = file.imports.statements.map((statement): [string, string[]] => [
        statement.specifier,
        resolver?.moduleFiles?.(statement, file) ?? filesAmong(resolver?.resolve(statement, file) ?? []),
      ]);
      links.set(file.path, Object.fromEntries(targets.filter(([, paths]) => paths.length > 0)));
    },
    signal,
  );
  return links;
}
