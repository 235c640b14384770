import * as z from 'zod';
import { groupBy, includesSorted } from '../../base/collections';
import { digest } from '../../platform/hash';
import { paced, pacedMap } from '../../platform/paced';
import { assumeMasked } from '../../report/masked';
import { SavedWork, type SavePlace } from '../../store/saved-work';
import type { Snapshot } from '../../workspace/snapshot-types';
import type { Indexed } from '../index/index-types';
import { extensionOf } from '../language';
import { FileTree } from './file-tree';
import { graphFrom } from './import-graph';
import type { ImportGraph } from './import-graph-types';
import {
  declarationsOf,
  type Resolution,
  type ResolveInput,
  resolutionSchema,
  resolveImports,
} from './resolution';
import type { Importer } from './resolver';

/** Enough to tell one version of a file from the next. */
const HASH_LENGTH = 16;

const languageSchema = z.object({
  /** A digest of which files there are, and what they declare. */
  layout: z.string(),
  consulted: z.array(z.string()),
  /** A digest of those files. */
  configuration: z.string(),
  /** In path order. */
  files: z.array(z.object({ hash: z.string(), resolution: resolutionSchema })),
});
type LanguageImports = z.infer<typeof languageSchema>;

type Input = Omit<ResolveInput, 'tree'> & { layout: string; tree(): Promise<FileTree> };

/**
 * Keeps where one root's imports lead. While no file comes or goes, declares something else or configures the
 * resolver differently, only edited files are resolved again.
 */
export class ImportCache {
  private readonly saved: SavedWork<Record<string, LanguageImports>>;
  /** By family of languages. */
  private latest: Promise<Record<string, LanguageImports> | undefined> | undefined;

  constructor(place: SavePlace) {
    this.saved = new SavedWork(place, 'import map', z.record(z.string(), languageSchema));
  }

  flush(): Promise<void> {
    return this.saved.flush();
  }

  async graphOf(snapshot: Snapshot, indexed: Indexed<'imports'>, signal: AbortSignal): Promise<ImportGraph> {
    this.latest ??= this.saved.read();
    const earlier = await this.latest;
    const byFamily = groupBy(indexed.files.values(), ({ language }) => language.family ?? language.name);
    const languages = new Set([...indexed.files.values()].map(({ language }) => language));
    // Which other files have been skipped so far depends on what was read before, and leads to no import.
    const extensions = [...languages].flatMap((language) => language.extensions ?? []);
    const skipped = snapshot
      .skipped()
      .map(({ file }) => file)
      .filter((path) => extensions.includes(extensionOf(path)) || !includesSorted(snapshot.paths, path));
    const layout = await paced(() => digest(snapshot.paths, skipped, indexed.unfinished));
    let making: Promise<FileTree> | undefined;
    const tree = (): Promise<FileTree> => (making ??= FileTree.of(snapshot.paths, skipped, signal));

    const current: Record<string, LanguageImports> = {};
    const resolutions = new Map<Importer, Resolution | undefined>();
    for (const [family, files] of byFamily) {
      const input = { snapshot, indexed, files, signal, layout, tree };
      const imports = await updated(earlier?.[family], input);
      current[family] = imports;
      files.forEach((file, at) => void resolutions.set(file, imports.files[at]?.resolution));
    }
    if (Object.entries(current).some(([name, imports]) => imports !== earlier?.[name])) {
      this.latest = Promise.resolve(current);
      // Beside numbers and digests, it holds paths and the names of packages, which the index has masked.
      this.saved.saveLater(() => assumeMasked(current));
    }
    return graphFrom(indexed, snapshot.paths, resolutions, signal);
  }
}

/** `earlier` itself, if nothing has changed. */
async function updated(earlier: LanguageImports | undefined, input: Input): Promise<LanguageImports> {
  const { snapshot, files } = input;
  const declared = await pacedMap(files, declarationsKey);
  const layout = await paced(() => digest(input.layout, declared));
  const configurationOf = async (paths: string[]): Promise<string> =>
    digest([...(await snapshot.hashes(paths))]);
  const holds =
    earlier?.layout === layout && earlier.configuration === (await configurationOf(earlier.consulted));
  const kept = files.map(({ hash }, at) => {
    const known = holds ? earlier.files[at] : undefined;
    return known && hash.startsWith(known.hash) ? known : undefined;
  });
  const wanted = files.filter((_, at) => !kept[at]);
  if (holds && wanted.length === 0) {
    return earlier;
  }
  const { resolutions, consulted } = await resolveImports({ ...input, tree: await input.tree() }, wanted);
  return {
    layout,
    consulted,
    configuration: await configurationOf(consulted),
    files: files.map(
      (file, at) =>
        kept[at] ?? {
          hash: file.hash.slice(0, HASH_LENGTH),
          resolution: resolutions.get(file) ?? { targets: [] },
        },
    ),
  };
}

/** Without lines, which every edit above them moves. */
function declarationsKey(file: Importer): unknown {
  const { packageName, declaredTypes, statements } = declarationsOf(file).imports;
  return [
    file.path,
    packageName,
    declaredTypes,
    statements.map(({ specifier, names }) => [specifier, names]),
  ];
}
