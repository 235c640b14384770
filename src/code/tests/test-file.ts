import * as z from 'zod';
import { rangeSchema } from '../../report/finding';

const bodySchema = z.object({
  /** It holds something that fails when a result is wrong. */
  asserts: z.boolean(),
  /** The names that it mentions, any of which may be a helper that asserts. Empty if it asserts by itself. */
  uses: z.array(z.string()),
});
export type Body = z.infer<typeof bodySchema>;

const testCaseSchema = z.object({
  ...bodySchema.shape,
  /** Of its name, which is not stored: a title is a string, and can hold a secret. */
  range: rangeSchema,
  /** Always, and not only under some condition. */
  skipped: z.boolean(),
});
export type TestCase = z.infer<typeof testCaseSchema>;

export const testFileSchema = z.object({
  cases: z.array(testCaseSchema),
  helpers: z.array(z.object({ ...bodySchema.shape, name: z.string() })),
  /** Other test files can use its helpers without importing it. */
  sharesHelpers: z.boolean().optional(),
});
export type TestFile = z.infer<typeof testFileSchema>;
