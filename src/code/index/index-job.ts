import * as z from 'zod';
import { defineJob } from '../../platform/workers/job';

/** Raise it when the same file would give other facts, or would now be skipped when it is read. */
export const EXTRACTION_VERSION = 6;

const factKindSchema = z.enum(['imports', 'symbols', 'calls', 'spans', 'tests']);

const indexRequestSchema = z.object({
  files: z.array(z.object({ path: z.string(), text: z.string(), kinds: z.array(factKindSchema) })),
  deadlineMs: z.number(),
  /** See `SnapshotIndex.skimImports`. */
  skim: z.boolean().optional(),
});
export type IndexRequest = z.infer<typeof indexRequestSchema>;

/** Only from a skim: whether the start of the file was enough, or all of it had to be parsed. */
export const headSchema = z.enum(['enough', 'not-enough']);

/** `facts` follows the order of `kinds`. Each is JSON, which is cheap to send and is what gets stored. */
const extractedSchema = z.union([
  z.object({ hasErrors: z.boolean(), head: headSchema.optional(), facts: z.array(z.string()) }),
  z.object({ unfinished: z.string() }),
]);
export type Extracted = z.infer<typeof extractedSchema>;

export const indexJob = defineJob({
  name: 'index',
  input: indexRequestSchema,
  output: z.array(extractedSchema),
});
