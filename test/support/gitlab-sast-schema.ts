// What version 15.0.6 of GitLab's sast-report-format.json demands of the fields that Pollux writes, restated by hand.
// See https://gitlab.com/gitlab-org/security-products/security-report-schemas.
import * as z from 'zod';

const filled = z.string().min(1);
const url = z.string().regex(/^(https?|ftp):\/\/.+/);
const time = z.string().regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$/);
const tool = z.strictObject({
  id: filled,
  name: filled,
  version: filled,
  vendor: z.strictObject({ name: filled }),
});

export const gitLabSastSchema = z.strictObject({
  version: z.literal('15.0.6'),
  scan: z.strictObject({
    type: z.literal('sast'),
    analyzer: tool,
    scanner: tool,
    start_time: time,
    end_time: time,
    status: z.enum(['success', 'failure']),
    messages: z.array(z.strictObject({ level: z.enum(['info', 'warn', 'fatal']), value: filled })).optional(),
  }),
  vulnerabilities: z.array(
    z.strictObject({
      id: filled,
      name: z.string().max(255).optional(),
      description: z
        .string()
        .max(2 ** 20)
        .optional(),
      solution: z.string().max(7000).optional(),
      severity: z.enum(['Info', 'Unknown', 'Low', 'Medium', 'High', 'Critical']).optional(),
      identifiers: z
        .array(z.strictObject({ type: filled, name: filled, value: filled, url: url.optional() }))
        .min(1),
      links: z.array(z.strictObject({ url })).optional(),
      location: z.strictObject({ file: z.string(), start_line: z.number(), end_line: z.number() }),
    }),
  ),
});
