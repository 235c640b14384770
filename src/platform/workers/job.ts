import * as z from 'zod';

/** What both threads know about a job. Keep it apart from its handler, which only the worker loads. */
export interface Job<Input, Output> {
  readonly name: string;
  readonly input: z.ZodType<Input>;
  readonly output: z.ZodType<Output>;
  /** The output may hold lists that take too long to check in one step. */
  readonly hasLongLists?: boolean;
}

export function defineJob<Input, Output>(job: Job<Input, Output>): Job<Input, Output> {
  return job;
}

export const requestSchema = z.object({ job: z.string(), input: z.unknown() });
export type JobRequest = z.infer<typeof requestSchema>;

export const replySchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('started') }),
  z.object({ type: z.literal('done'), output: z.unknown() }),
  z.object({ type: z.literal('failed'), message: z.string(), isInputError: z.boolean() }),
]);
export type JobReply = z.infer<typeof replySchema>;

export class DeadlineError extends Error {
  override readonly name = 'DeadlineError';
}
