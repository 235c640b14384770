import { parentPort } from 'node:worker_threads';
import { InputError, messageOf } from '../../base/errors';
import { type Job, type JobReply, requestSchema } from './job';

export interface JobHandler {
  readonly name: string;
  run(input: unknown): unknown;
}

export function handle<Input, Output>(
  job: Job<Input, Output>,
  work: (input: Input) => Output | Promise<Output>,
): JobHandler {
  return { name: job.name, run: (input) => work(job.input.parse(input)) };
}

/** Loads handlers that most runs never need. */
export type HandlerLoader = (job: string) => Promise<readonly JobHandler[]>;

/** Answers the pool. Call it once, from a worker's entry file. `loadMore` runs only for a job that `handlers` lack. */
export function serveJobs(handlers: readonly JobHandler[], loadMore?: HandlerLoader): void {
  const port = parentPort;
  if (!port) {
    throw new Error('This script runs only as a worker thread.');
  }
  const loaded = [...handlers];
  const reply = (message: JobReply): void => port.postMessage(message);

  async function answer(message: unknown): Promise<void> {
    try {
      const request = requestSchema.parse(message);
      const isAsked = ({ name }: JobHandler): boolean => name === request.job;
      if (!loaded.some(isAsked)) {
        loaded.push(...((await loadMore?.(request.job)) ?? []));
      }
      const handler = loaded.find(isAsked);
      if (!handler) {
        throw new Error(`The worker has no job named "${request.job}".`);
      }
      reply({ type: 'started' });
      reply({ type: 'done', output: await handler.run(request.input) });
    } catch (error) {
      reply({ type: 'failed', message: messageOf(error), isInputError: error instanceof InputError });
    }
  }

  port.on('message', (message: unknown) => void answer(message));
}
