import * as z from 'zod/mini';

export const progressSchema = z.object({
  phase: z.enum(['queued', 'snapshot', 'survey', 'plan', 'consent', 'ask', 'waiting', 'check', 'merge']),
  /** A short line for people, such as "Scanning for secrets". */
  message: z.string(),
  /** Files in a survey, tasks while asking. */
  done: z.optional(z.int()),
  total: z.optional(z.int()),
});
export type Progress = z.infer<typeof progressSchema>;
