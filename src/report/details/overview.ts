import * as z from 'zod/mini';

/** One statement about the project. Every entry of `files` exists; a folder ends in `/`. */
export const overviewItemSchema = z.object({
  name: z.string(),
  description: z.string(),
  files: z.array(z.string()),
  origin: z.enum(['measured', 'model']),
});
export type OverviewItem = z.infer<typeof overviewItemSchema>;

const items = z.array(overviewItemSchema);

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
