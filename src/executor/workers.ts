import { availableParallelism } from 'node:os';
import { WorkerPool } from '../platform/workers/pool';

const SOLVERS = Math.min(4, Math.max(1, availableParallelism() - 1));

/** The threads that an executor works with. They start on demand. */
export class Workers {
  readonly pool: WorkerPool;
  /** A solver keeps its share of a project between scans, so each has a thread of its own. */
  readonly solvers: readonly WorkerPool[];

  /** For a single run the first solver takes other jobs too. One that had to be stopped would cost it all that it knows. */
  constructor(workerScript: string, isForOneRun = false) {
    this.solvers = Array.from({ length: SOLVERS }, () => new WorkerPool(workerScript, 1));
    this.pool = new WorkerPool(workerScript, undefined, isForOneRun ? this.solvers[0] : undefined);
  }

  async dispose(): Promise<void> {
    await Promise.all([this.pool, ...this.solvers].map((pool) => pool.dispose()));
  }
}
