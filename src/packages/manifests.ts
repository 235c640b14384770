import { posix } from 'node:path';
import * as z from 'zod';
import { paced, pacedFilter } from '../platform/paced';
import { defineJob } from '../platform/workers/job';
import type { WorkerPool } from '../platform/workers/pool';
import { ecosystemSchema } from '../report/details/dependencies';

/** What a package says about itself. */
const manifestSchema = z.object({
  file: z.string(),
  /** Empty for the root; otherwise it ends in `/`. */
  folder: z.string(),
  ecosystem: ecosystemSchema,
  name: z.string().optional(),
  description: z.string().optional(),
  /** Names only, development dependencies included. Maven's are without their group. */
  dependencies: z.array(z.string()),
  /** Paths from the root that it names as programs or as its main module. They may not exist. */
  entries: z.array(z.object({ path: z.string(), role: z.enum(['command', 'main']) })),
});
export type Manifest = z.infer<typeof manifestSchema>;

const FORMATS = [
  ['npm', /^package\.json$/],
  ['pyproject', /^pyproject\.toml$/],
  ['requirements', /^requirements.*\.txt$/],
  ['go', /^go\.mod$/],
  ['maven', /^pom\.xml$/],
  ['gradle', /^build\.gradle(\.kts)?$/],
  ['cargo', /^Cargo\.toml$/],
] as const;
export type ManifestFormat = (typeof FORMATS)[number][0];

const DEADLINE_MS = 120_000;

export const manifestsJob = defineJob({
  name: 'packages.manifests',
  input: z.array(z.object({ path: z.string(), text: z.string() })),
  output: z.array(manifestSchema),
});

export function formatOf(path: string): ManifestFormat | undefined {
  const name = posix.basename(path);
  return FORMATS.find(([, pattern]) => pattern.test(name))?.[0];
}

/** Reads the manifests among `paths`, in a worker. */
export async function readManifests(
  paths: readonly string[],
  textOf: (path: string) => string | undefined | Promise<string | undefined>,
  { pool, signal }: { pool: WorkerPool; signal: AbortSignal },
): Promise<Manifest[]> {
  const files: { path: string; text: string }[] = [];
  for (const path of await pacedFilter(paths, (each) => formatOf(each) !== undefined)) {
    files.push({ path, text: (await paced(() => textOf(path))) ?? '' });
  }
  return files.length > 0 ? pool.run(manifestsJob, files, { signal, deadlineMs: DEADLINE_MS }) : [];
}
