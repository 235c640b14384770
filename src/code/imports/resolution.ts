import * as z from 'zod';
import { remember } from '../../base/collections';
import { pacedEach } from '../../platform/paced';
import { importEdgeSchema } from '../../report/details/architecture';
import { rangeSchema } from '../../report/finding';
import type { Snapshot } from '../../workspace/snapshot-types';
import type { Indexed } from '../index/index-types';
import { extensionOf } from '../language';
import type { FileTree } from './file-tree';
import type { Importer, Resolver, Target } from './resolver';

/** A file is given by its place in the snapshot's paths, which keeps what is saved small. */
const fileSchema = z.int();
/** A file, the name of a package from outside, or null for what looks local but leads nowhere. */
const targetSchema = z.union([fileSchema, z.string(), z.null()]);

/** Where one file's imports lead. */
export const resolutionSchema = z.object({
  /** For each statement. */
  targets: z.array(z.array(targetSchema)),
  /** For each statement, in the languages that have something to add. See `Resolver`. */
  kinds: z.array(z.nullable(importEdgeSchema.shape.kind)).optional(),
  modules: z.array(z.array(z.union([fileSchema, z.string()]))).optional(),
  implicit: z.array(z.object({ file: fileSchema, ...rangeSchema.shape })).optional(),
});
export type Resolution = z.infer<typeof resolutionSchema>;

/** All that a resolver is told of other files. So an edit that leaves it the same changes no other file's imports. */
export function declarationsOf({ imports, ...file }: Importer): Importer {
  const { packageName, declaredTypes, statements } = imports;
  const declared = statements.filter(({ kind }) => kind === 'reference');
  return { ...file, imports: { packageName, declaredTypes, statements: declared } };
}

export interface ResolveInput {
  snapshot: Snapshot;
  indexed: Indexed<'imports'>;
  tree: FileTree;
  /** Every parsed file of one family of languages, which all have the same resolver. */
  files: readonly Importer[];
  signal: AbortSignal;
}

export interface Resolved {
  resolutions: Map<Importer, Resolution>;
  /** The files that the resolver asked for, such as a `tsconfig.json`. */
  consulted: string[];
}

/** Resolves from the snapshot alone, so nothing has to be installed or built. */
export async function resolveImports(input: ResolveInput, wanted: readonly Importer[]): Promise<Resolved> {
  const { snapshot, tree, files, signal } = input;
  const consulted = new Set<string>();
  const resolver = await (await files[0]?.language.resolver?.())?.({
    snapshot: {
      paths: snapshot.paths,
      read: (path) => {
        consulted.add(path);
        return snapshot.read(path);
      },
      readMany: (paths) => {
        for (const path of paths) {
          consulted.add(path);
        }
        return snapshot.readMany(paths);
      },
    },
    tree,
    files: files.map(declarationsOf),
    signal,
  });
  const unread = new Map<string, boolean>();
  const compact = (target: Target): Resolution['targets'][number] => {
    if (target.kind === 'file') {
      const { path } = target;
      return remember(unread, path, () => wasSkippedOnReading(path, input)) ? [] : [tree.placeOf(path)];
    }
    return target.kind === 'ignored' ? [] : [target.kind === 'external' ? target.name : null];
  };
  const resolutions = new Map<Importer, Resolution>();
  await pacedEach(
    wanted,
    (file) => resolutions.set(file, resolutionOf(file, resolver, tree, compact)),
    signal,
  );
  return { resolutions, consulted: [...consulted] };
}

function resolutionOf(
  file: Importer,
  resolver: Resolver | undefined,
  tree: FileTree,
  compact: (target: Target) => Resolution['targets'][number],
): Resolution {
  const { statements } = file.imports;
  return {
    targets: statements.map((statement) => resolver?.resolve(statement, file).flatMap(compact) ?? []),
    kinds: resolver?.edgeKind && statements.map((statement) => resolver.edgeKind?.(statement) ?? null),
    modules:
      resolver?.moduleFiles &&
      statements.map((statement) =>
        // A package's own file need not exist.
        (resolver.moduleFiles?.(statement, file) ?? []).map((path) =>
          tree.has(path) ? tree.placeOf(path) : path,
        ),
      ),
    implicit: resolver
      ?.implicitUses?.(file)
      .map(({ path, ...range }) => ({ file: tree.placeOf(path), ...range })),
  };
}

/** A source file can turn out to be generated or too large only when the index reads it. */
function wasSkippedOnReading(path: string, { files, indexed }: ResolveInput): boolean {
  return (
    !indexed.files.has(path) &&
    files.some(({ language }) => language.extensions?.includes(extensionOf(path))) &&
    !indexed.unfinished.some(({ file }) => file === path)
  );
}
