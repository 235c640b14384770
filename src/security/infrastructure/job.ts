import * as z from 'zod';
import { defineJob } from '../../platform/workers/job';
import { ruleDocumentSchema } from '../rules/compile-rules';
import { FORMATS } from './formats';

/** What is checked together: one file, or the files of a Terraform module. */
const unitSchema = z.object({
  format: z.enum(FORMATS),
  paths: z.array(z.string()),
  /** Other files that give them values. */
  context: z.array(z.string()),
});
export type Unit = z.infer<typeof unitSchema>;

const matchSchema = z.object({
  /** The rule's position among all. */
  rule: z.int(),
  file: z.string(),
  line: z.int(),
  column: z.int(),
  endLine: z.int(),
  endColumn: z.int(),
  /** A digest. Of a rule's matches that share it, the first is reported. */
  once: z.string().optional(),
  /** A template may leave it out. */
  isOptional: z.boolean(),
});
export type Match = z.infer<typeof matchSchema>;

const faultSchema = z.object({
  file: z.string(),
  cause: z.enum(['syntax', 'gap', 'template', 'bound']),
  line: z.int(),
});
export type Fault = z.infer<typeof faultSchema>;

/** It holds no text of a file, so it can be saved. */
export const checkedSchema = z.object({ matches: z.array(matchSchema), faults: z.array(faultSchema) });
export type Checked = z.infer<typeof checkedSchema>;

const requestSchema = z.object({
  units: z.array(unitSchema),
  texts: z.map(z.string(), z.string()),
  /** The team's rule files. */
  documents: z.array(ruleDocumentSchema),
});
export type CheckRequest = z.infer<typeof requestSchema>;

/** One result a unit. */
export const infrastructureJob = defineJob({
  name: 'infrastructure.check',
  input: requestSchema,
  output: z.array(checkedSchema),
});
