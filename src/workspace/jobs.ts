import * as z from 'zod';
import { defineJob } from '../platform/workers/job';
import { severitySchema } from '../report/finding';
import { skippedFileSchema } from '../report/skip';

const discoveryRequestSchema = z.object({
  /** A real path. */
  root: z.string(),
  exclude: z.array(z.string()).readonly(),
  /** Paths that count as files even if they are not on disk yet. */
  unsaved: z.array(z.string()),
  maxFiles: z.int(),
  /** Git's `core.excludesFile`, if it is set. */
  globalIgnoreFile: z.string().optional(),
  /** The output of `git ls-files -t -z`. These files count even if they are ignored. */
  tracked: z.string().optional(),
});
export type DiscoveryRequest = z.infer<typeof discoveryRequestSchema>;

const discoverySchema = z.object({
  paths: z.array(z.string()),
  skipped: z.array(skippedFileSchema),
  /** False too if the repository around the root ignores it. */
  inRepository: z.boolean(),
});
export type Discovery = z.infer<typeof discoverySchema>;

export const discoverJob = defineJob({
  name: 'discover',
  input: discoveryRequestSchema,
  output: discoverySchema,
});

export const secretSchema = z.object({
  ruleId: z.string(),
  type: z.string(),
  severity: severitySchema,
  cwe: z.int(),
  start: z.int(),
  end: z.int(),
  evidence: z.enum(['shape', 'context']),
  report: z.boolean(),
});

/** One list a file. Offsets are those of the text with `\n` line endings. */
export const scanSecretsJob = defineJob({
  name: 'scan-secrets',
  input: z.array(z.object({ path: z.string(), text: z.string() })),
  output: z.array(z.array(secretSchema)),
});

const knownSecretsSchema = z.object({ text: z.string(), secrets: z.array(secretSchema) });
export type KnownSecrets = z.infer<typeof knownSecretsSchema>;

export const ignoredSecretsJob = defineJob({
  name: 'ignored-secrets',
  input: z.object({ root: z.string(), paths: z.array(z.string()) }),
  output: z.array(knownSecretsSchema),
});
