import { posix } from 'node:path';
import { paced, pacedFilter } from '../platform/paced';
import type { Ecosystem } from '../report/details/dependencies';

/** What a package says about itself. */
export interface Manifest {
  file: string;
  /** Empty for the root; otherwise it ends in `/`. */
  folder: string;
  ecosystem: Ecosystem;
  name?: string;
  description?: string;
  /**
   * Names only, development dependencies included. Maven's are without their group. A .NET project's
   * also hold its SDKs, frameworks, assemblies and the projects that it refers to, and a Gradle
   * script's the ids of its plugins.
   */
  dependencies: string[];
  /** Paths from the root that it names as programs or as its main module. They may not exist. */
  entries: { path: string; role: 'command' | 'main' }[];
}

const FORMATS = [
  ['npm', /^package\.json$/],
  ['pyproject', /^pyproject\.toml$/],
  ['requirements', /^requirements.*\.txt$/],
  ['go', /^go\.mod$/],
  ['maven', /^pom\.xml$/],
  ['gradle', /^build\.gradle(\.kts)?$/],
  ['cargo', /^Cargo\.toml$/],
  ['msbuild', /.\.(cs|fs|vb)proj$/i],
  ['packages-config', /^packages\.config$/i],
  ['composer', /^composer\.json$/],
  ['gemfile', /^(Gemfile|gems\.rb)$/],
  ['gemspec', /.\.gemspec$/],
] as const;
export type ManifestFormat = (typeof FORMATS)[number][0];

export function formatOf(path: string): ManifestFormat | undefined {
  const name = posix.basename(path);
  return FORMATS.find(([, pattern]) => pattern.test(name))?.[0];
}

const CATALOG = /(?<=^|\/)gradle\/[^/]+\.versions\.toml$/;

/** Whether `readManifests` may ask for its text. */
export function isReadForManifests(path: string): boolean {
  return formatOf(path) !== undefined || CATALOG.test(path);
}

/** Those of the nearest build around the script that has any. */
function catalogsOf(script: string, catalogs: readonly string[]): string[] {
  const buildOf = (catalog: string): string => catalog.replace(CATALOG, '');
  const around = catalogs.filter((catalog) => script.startsWith(buildOf(catalog)));
  const nearest = Math.max(...around.map((catalog) => buildOf(catalog).length));
  return around.filter((catalog) => buildOf(catalog).length === nearest);
}

/** Not in a worker: manifests are small, and to start one takes longer than to read them. */
export async function readManifests(
  paths: readonly string[],
  textOf: (path: string) => string | undefined | Promise<string | undefined>,
): Promise<Manifest[]> {
  const manifests: Manifest[] = [];
  const wanted = await pacedFilter(paths, isReadForManifests);
  const allCatalogs = wanted.filter((path) => CATALOG.test(path));
  for (const path of wanted.filter((each) => !CATALOG.test(each))) {
    const { describeManifest } = await import('./describe-manifest');
    const text = (await textOf(path)) ?? '';
    const catalogs = new Map<string, string>();
    for (const catalog of formatOf(path) === 'gradle' ? catalogsOf(path, allCatalogs) : []) {
      catalogs.set(catalog, (await textOf(catalog)) ?? '');
    }
    const manifest = await paced(() => describeManifest(path, text, catalogs));
    if (manifest) {
      manifests.push(manifest);
    }
  }
  return manifests;
}
