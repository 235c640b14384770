import * as z from 'zod/mini';
import { skippedFileSchema } from './skip';

/** A task's first request, in full. */
export const shownPromptSchema = z.object({
  task: z.string(),
  model: z.string(),
  system: z.string(),
  messages: z.array(z.object({ role: z.enum(['user', 'model']), text: z.string() })),
  tools: z.array(z.object({ name: z.string(), description: z.string(), parameters: z.unknown() })),
});
export type ShownPrompt = z.infer<typeof shownPromptSchema>;

/** What is known of a destination's price, and of what it may do with the code. */
const termsSchema = z.object({ cost: z.optional(z.string()), dataUse: z.optional(z.string()) });
export type Terms = z.infer<typeof termsSchema>;

/** What a run would send, and to whom. Shown before the first upload and by a dry run. */
export const planSchema = z.object({
  destination: z.string(),
  model: z.string(),
  terms: z.optional(termsSchema),
  /** The first round. A cached task is not sent, and counts in none of the figures below. */
  tasks: z.array(
    z.object({
      label: z.string(),
      files: z.array(z.string()),
      estimatedTokens: z.int(),
      cached: z.optional(z.boolean()),
    }),
  ),
  /** Files whose text is in a first request. */
  files: z.array(z.string()),
  /** How many files the model may read through its tools. */
  readableFiles: z.int(),
  /** At least this many: each round of tool calls is one more. */
  requests: z.int(),
  estimatedTokens: z.int(),
  /** What is known of later rounds. It comes on top. */
  later: z.optional(
    z.object({
      description: z.string(),
      files: z.array(z.string()),
      requests: z.int(),
      estimatedTokens: z.int(),
    }),
  ),
  tokenBudget: z.optional(z.number()),
  /** What does not fit the budget. */
  leftOut: z.optional(z.object({ tasks: z.int(), files: z.int(), estimatedTokens: z.int() })),
  maskedSecrets: z.int(),
  withheld: z.array(skippedFileSchema),
  /** Only if they were asked for. */
  prompts: z.optional(z.array(shownPromptSchema)),
});
export type Plan = z.infer<typeof planSchema>;
