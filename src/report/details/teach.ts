import * as z from 'zod/mini';
import { confidenceSchema, severitySchema } from '../finding';

/** Why a call is worth a rule. */
export const SIGNS = ['data', 'handler', 'decorator', 'request', 'check', 'bodiless', 'middleware'] as const;
export type Sign = (typeof SIGNS)[number];

export const ROLES = ['source', 'handler', 'sink', 'sanitizer', 'validator', 'guard'] as const;
export type Role = (typeof ROLES)[number];

/** Whom a guard lets through. One that grants `nothing` lets anyone. */
export const GRANTS = ['authenticated', 'role', 'nothing'] as const;

const placeSchema = z.object({ file: z.string(), line: z.int() });

const candidateSchema = z.object({
  /** As a rule names it. */
  call: z.string(),
  language: z.string(),
  /** Missing for the project's own function, and for a method of an object whose origin is unknown. */
  library: z.optional(z.string()),
  signs: z.array(z.enum(SIGNS)),
  useCount: z.int(),
  /** The first few. */
  uses: z.array(placeSchema),
});
export type ListedCandidate = z.infer<typeof candidateSchema>;

const affectedSchema = z.object({
  title: z.string(),
  ruleId: z.string(),
  severity: severitySchema,
  confidence: confidenceSchema,
  ...placeSchema.shape,
  /** Its confidence without the rules, if that is all that changes. */
  was: z.optional(confidenceSchema),
});
export type Affected = z.infer<typeof affectedSchema>;

const ruleSchema = z.object({
  call: z.string(),
  role: z.enum(ROLES),
  weaknesses: z.array(z.string()),
  operands: z.array(z.string()),
  grants: z.optional(z.enum(GRANTS)),
  /** The model's, as plain text. */
  reason: z.string(),
  /** The use that the model quoted. */
  ...placeSchema.shape,
  /** The removed findings whose data passes this call. */
  hides: z.array(affectedSchema),
});
export type TaughtRule = z.infer<typeof ruleSchema>;

/** It only adds lines, so what the team wrote stays as it is. */
const changeSchema = z.object({
  file: z.string(),
  /** Of the text that it was made for. Null if there was no such file. */
  hash: z.nullable(z.string()),
  /** In the file's order. Each goes after a line of that text, or with 0 before the first. */
  insertions: z.array(z.object({ after: z.int(), lines: z.array(z.string()) })),
  /** Unified, and masked. */
  diff: z.string(),
});
export type RuleFileChange = z.infer<typeof changeSchema>;

const accessChangeSchema = z.object({
  method: z.string(),
  path: z.string(),
  ...placeSchema.shape,
  was: z.string(),
  access: z.string(),
});
export type AccessChange = z.infer<typeof accessChangeSchema>;

const effectSchema = z.object({
  added: z.array(affectedSchema),
  removed: z.array(affectedSchema),
  changed: z.array(affectedSchema),
  endpoints: z.optional(z.array(accessChangeSchema)),
});
export type Effect = z.infer<typeof effectSchema>;

export const teachDetailsSchema = z.object({
  /** The most promising first. */
  candidates: z.array(candidateSchema),
  /** How many more there are. */
  unlisted: z.int(),
  rules: z.array(ruleSchema),
  refused: z.array(z.object({ call: z.string(), role: z.string(), reason: z.string() })),
  changes: z.array(changeSchema),
  /** What a scan with the rules finds, against one without. Missing if there are no rules. */
  effect: z.optional(effectSchema),
});
export type TeachDetails = z.infer<typeof teachDetailsSchema>;
