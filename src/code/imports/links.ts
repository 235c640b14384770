import { posix } from 'node:path';
import { pacedEach } from '../../platform/paced';
import type { Snapshot } from '../../workspace/snapshot-types';
import type { ImportStatement } from '../index/file-facts';
import type { Indexed } from '../index/index-types';
import { syntaxLanguageOf } from '../syntax/syntax-language';
import { createResolvers } from './import-graph';
import type { Importer, Resolver } from './resolver';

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
      const language = syntaxLanguageOf(file.path);
      // Java finds a class by its name, whether it is imported or not.
      const resolver = language && language !== 'java' ? resolvers.get(language) : undefined;
      const targets = file.imports.statements.map((statement): [string, string[]] => [
        statement.specifier,
        resolver ? moduleFiles(statement, file, resolver) : [],
      ]);
      links.set(file.path, Object.fromEntries(targets.filter(([, paths]) => paths.length > 0)));
    },
    signal,
  );
  return links;
}

function moduleFiles(statement: ImportStatement, importer: Importer, resolver: Resolver): string[] {
  const filesFor = (names: string[]): string[] =>
    resolver
      .resolve({ ...statement, names }, importer)
      .flatMap((target) => (target.kind === 'file' ? target.path : []));
  const own = filesFor([]);
  if (own.length > 0 || statement.names.length === 0) {
    return own;
  }
  // A Python package need not have an `__init__.py`; then only the modules in it show where it is.
  const [inner] = filesFor(statement.names);
  return inner ? [posix.join(posix.dirname(inner.replace(/\/__init__\.py$/, '')), '__init__.py')] : [];
}
