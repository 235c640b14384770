import * as z from 'zod';

const language = z
  .enum(['javascript', 'python', 'java', 'kotlin', 'go', 'csharp', 'php', 'ruby'])
  .describe('javascript covers TypeScript.');
const call = z
  .string()
  .regex(/^[\p{L}\p{N}_$@./-]*[\p{L}\p{N}_$]$/u, 'must be a dotted name such as Db.raw, without brackets')
  .describe('The end of a function’s dotted name, such as Db.raw.');
const cwe = z.int().positive();

const sourceSchema = z
  .strictObject({
    language,
    call: call.optional(),
    parameter: z.string().min(1).optional().describe('Every parameter of this name is untrusted.'),
  })
  .refine(
    (source) => (source.call === undefined) !== (source.parameter === undefined),
    'needs either "call" or "parameter"',
  );

const sinkSchema = z.strictObject({
  language,
  call,
  argument: z.int().min(0).optional().describe('Counted from 0. Default: every argument.'),
  cwe,
});

const sanitizerSchema = z.strictObject({
  language,
  call,
  cwe: cwe.optional().describe('The weakness that its result is safe for. Default: all.'),
});

/** What a team teaches the taint engine about its own code. */
export const teamRulesSchema = z.object({
  sources: z.array(sourceSchema).default([]),
  sinks: z.array(sinkSchema).default([]),
  sanitizers: z.array(sanitizerSchema).default([]),
});
export type TeamRules = z.infer<typeof teamRulesSchema>;
