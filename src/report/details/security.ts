import * as z from 'zod/mini';
import { severitySchema } from '../finding';

export const securityDetailsSchema = z.object({
  bySeverity: z.record(severitySchema, z.int()),
  /** Only categories that have findings, in OWASP's order. */
  byOwasp: z.array(z.object({ id: z.string(), name: z.string(), count: z.int() })),
  secrets: z.array(z.object({ type: z.string(), file: z.string(), line: z.int(), findingId: z.string() })),
  /** Ids of the findings to fix first, in order. */
  fixFirst: z.array(z.string()),
  /** `checkedBy` is empty for a part that nothing looked at, so its silence means nothing. */
  parts: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      enabled: z.boolean(),
      checkedBy: z.array(z.enum(['rules', 'model'])),
    }),
  ),
  severityThreshold: severitySchema,
  belowThreshold: z.int(),
});
export type SecurityDetails = z.infer<typeof securityDetailsSchema>;
