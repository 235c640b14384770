import * as z from 'zod';
import { defineJob } from '../../../../src/platform/workers/job';

export const actJob = defineJob({
  name: 'act',
  input: z.enum(['answer', 'throw', 'bad-input', 'exit', 'spin', 'wrong-output', 'heap-limit']),
  output: z.number(),
});
