import * as z from 'zod/mini';
import { depthSchema, NO_DEPTH } from './depth';
import { partsSchema } from './parts';

/** One statement about the project. Every entry of `files` exists; a folder ends in `/`. */
export const overviewItemSchema = z.object({
  name: z.string(),
  description: z.string(),
  files: z.array(z.string()),
  origin: z.enum(['measured', 'model']),
});
export type OverviewItem = z.infer<typeof overviewItemSchema>;

const items = z.array(overviewItemSchema);
const place = { file: z.string(), line: z.int() };

/** A stored report may lack the list. */
function listOf<Item extends z.ZodMiniType>(item: Item): z.ZodMiniDefault<z.ZodMiniArray<Item>> {
  return z._default(z.array(item), []);
}

/** A class that a library stores, a table or a collection. `kind` names the library. */
const dataModelSchema = z.object({ name: z.string(), kind: z.string(), ...place });
export type DataModel = z.infer<typeof dataModelSchema>;

/** Only in an overview of one file, which explains that file. */
const fileOutlineSchema = z.object({
  file: z.string(),
  symbols: z.array(
    z.object({
      name: z.string(),
      kind: z.string(),
      line: z.int(),
      visibility: z.string(),
      complexity: z.int(),
    }),
  ),
  /** Local files that it imports; `line` is in the explained file. */
  imports: z.array(z.object(place)),
  externalPackages: z.array(z.string()),
  /** `line` is in the importer. */
  importers: z.array(z.object(place)),
});

export const overviewDetailsSchema = z.object({
  projectType: z.string(),
  totals: z.object({ files: z.int(), lines: z.int() }),
  /** Measured, largest first. `share` is the fraction of all lines of code; prose and data are left out. */
  languages: z.array(z.object({ name: z.string(), files: z.int(), lines: z.int(), share: z.number() })),
  folders: z.array(z.object({ path: z.string(), files: z.int(), lines: z.int(), purpose: z.string() })),
  /** Markdown from the model; empty without one. */
  dataFlow: z.string(),
  stack: items,
  components: items,
  entryPoints: items,
  conventions: items,
  patterns: items,
  testing: items,
  integrations: items,
  configuration: items,
  features: items,

  parts: partsSchema,
  dataModels: listOf(dataModelSchema),
  /** Every file of code, for the treemap. */
  sizes: listOf(z.object({ file: z.string(), lines: z.int(), language: z.string() })),
  /** Most central first. `importers` counts direct ones. */
  centralFiles: listOf(z.object({ file: z.string(), importers: z.int() })),
  /** Highest `complexity × commits` first. */
  hotspots: listOf(z.object({ file: z.string(), complexity: z.int(), commits: z.int() })),
  /** How many commits were looked at. With too few, or no git, there are no hotspots. */
  commitsRead: z._default(z.int(), 0),
  readingOrder: listOf(z.object({ file: z.string(), reason: z.string() })),
  /** `folder` is where to run it: empty for the root, otherwise ending in `/`. */
  commands: listOf(
    z.object({
      purpose: z.enum(['install', 'build', 'run', 'test', 'lint']),
      command: z.string(),
      folder: z.string(),
      ...place,
    }),
  ),
  /** `method` is in capitals, or `ANY`. */
  routes: listOf(z.object({ method: z.string(), path: z.string(), ...place })),
  /** Names only, never values. */
  environment: listOf(z.object({ name: z.string(), uses: z.array(z.object(place)) })),
  /** Empty unless there are several. `dependents` holds names of other packages. */
  packages: listOf(
    z.object({
      name: z.string(),
      folder: z.string(),
      manifest: z.string(),
      purpose: z.string(),
      lines: z.int(),
      dependents: z.array(z.string()),
    }),
  ),
  outline: z.optional(fileOutlineSchema),
  depth: z._default(depthSchema, NO_DEPTH),
});
export type OverviewDetails = z.infer<typeof overviewDetailsSchema>;

/** The lists of an overview, with their headings, in reading order. */
export const OVERVIEW_SECTIONS = {
  stack: 'Stack',
  components: 'Components',
  entryPoints: 'Entry points',
  features: 'Notable features',
  patterns: 'Patterns',
  conventions: 'Conventions',
  testing: 'Testing',
  integrations: 'Integrations',
  configuration: 'Configuration',
} as const;
export type OverviewSection = keyof typeof OVERVIEW_SECTIONS;
export const OVERVIEW_SECTION_KEYS = Object.keys(OVERVIEW_SECTIONS) as OverviewSection[];
