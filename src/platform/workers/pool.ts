import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import { paced } from '../paced';
import { pacedSafeParse } from '../paced-parse';
import type { Job, JobRequest } from './job';
import { Thread } from './thread';

export interface RunOptions {
  signal?: AbortSignal;
  /** Counts from when a worker starts the job. Passing it rejects with a `DeadlineError`. */
  deadlineMs?: number;
}

/** A cancelled job may finish unheard for this long, which saves starting another worker. */
const CANCEL_GRACE_MS = 500;
/** After this long without a job only one worker stays, since each holds a heap and its parsers. */
const SPARE_WORKERS_MS = 10_000;

/** Runs jobs in worker threads, which start on demand and do not keep an idle process alive. */
export class WorkerPool {
  private readonly queue: PQueue;
  private readonly busy = new Set<Thread>();
  private idle: Thread[] = [];
  private closed: Error | undefined;
  private retirement: NodeJS.Timeout | undefined;

  constructor(
    private readonly workerScript: string,
    readonly size: number = Math.min(4, Math.max(2, availableParallelism() - 1)),
    /** While it has nothing to do, it takes jobs of this pool, which saves starting a worker. */
    private readonly helper?: WorkerPool,
  ) {
    this.queue = new PQueue({ concurrency: size });
  }

  async run<Input, Output>(
    job: Job<Input, Output>,
    input: NoInfer<Input>,
    options: RunOptions = {},
  ): Promise<Output> {
    options.signal?.throwIfAborted();
    // The queue does not get the signal: it would free the place while the worker is still busy.
    const running = this.queue.add(() => this.runInThread({ job: job.name, input }, options));
    const output = await unlessAborted(running, options.signal);
    const parsed = await (job.hasLongLists
      ? pacedSafeParse(job.output, output)
      : paced(() => job.output.safeParse(output)));
    if (!parsed.success) {
      throw parsed.error;
    }
    return parsed.data;
  }

  /** Fails every running and waiting job. */
  async dispose(): Promise<void> {
    this.closed ??= new Error('The worker pool has been shut down.');
    await Promise.all([...this.busy, ...this.idle].map((thread) => thread.stop(this.closed)));
  }

  private async runInThread(request: JobRequest, options: RunOptions): Promise<unknown> {
    const { signal, deadlineMs } = options;
    signal?.throwIfAborted();
    if (this.closed) {
      throw this.closed;
    }
    const { helper } = this;
    if (helper && helper.queue.size + helper.queue.pending === 0) {
      return helper.queue.add(() => helper.runInThread(request, options));
    }
    this.idle = this.idle.filter((thread) => !thread.stopped);
    const thread = this.idle.pop() ?? new Thread(this.workerScript);
    this.busy.add(thread);

    let grace: NodeJS.Timeout | undefined;
    const stopSoon = (): void => {
      grace = setTimeout(() => void thread.stop(signal?.reason), CANCEL_GRACE_MS);
    };
    const stopListening = onAbort(signal, stopSoon);
    try {
      return await thread.run(request, deadlineMs);
    } finally {
      stopListening();
      clearTimeout(grace);
      this.busy.delete(thread);
      this.idle.push(thread);
      this.retireSpareWorkersLater();
    }
  }

  private retireSpareWorkersLater(): void {
    clearTimeout(this.retirement);
    this.retirement = setTimeout(() => {
      for (const thread of this.idle.filter(({ stopped }) => !stopped).slice(0, -1)) {
        void thread.stop(undefined);
      }
    }, SPARE_WORKERS_MS).unref();
  }
}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const stopListening = onAbort(signal, () => reject(signal?.reason));
    work.finally(stopListening).then(resolve, reject);
  });
}

/** Listens on a signal of its own, since Node warns when many jobs listen on one. */
function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  const own = signal && AbortSignal.any([signal]);
  own?.addEventListener('abort', listener);
  return () => own?.removeEventListener('abort', listener);
}
