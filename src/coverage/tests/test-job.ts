import * as z from 'zod';
import { testFileSchema } from '../../code/tests/test-file';
import { defineJob } from '../../platform/workers/job';

export const readTestsJob = defineJob({
  name: 'tests.read',
  input: z.object({ path: z.string(), text: z.string() }),
  output: testFileSchema,
});
