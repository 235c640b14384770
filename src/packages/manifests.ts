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
   * also hold its SDKs, frameworks, assemblies and the projects that it refers to.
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

/** Not in a worker: manifests are small, and to start one takes longer than to read them. */
export async function readManifests(
  paths: readonly string[],
  textOf: (path: string) => string | undefined | Promise<string | undefined>,
): Promise<Manifest[]> {
  const manifests: Manifest[] = [];
  for (const path of await pacedFilter(paths, (each) => formatOf(each) !== undefined)) {
    const { describeManifest } = await import('./describe-manifest');
    const text = (await textOf(path)) ?? '';
    const manifest = await paced(() => describeManifest(path, text));
    if (manifest) {
      manifests.push(manifest);
    }
  }
  return manifests;
}
