import PQueue from 'p-queue';
import { HttpFault } from '../../platform/http/http-fault';
import type { JsonClient } from '../../platform/http/json-client';

const REQUESTS_AT_ONCE = 8;
/** Enough to halve the largest batch down to a few bad entries, and little enough to spare a broken service. */
const MAX_FAULTS_IN_A_ROW = 32;
/** What one bad entry can cause. */
const ENTRY_STATUSES: ReadonlySet<number | undefined> = new Set([400, 413, 422, 500]);

type Progress = (done: number, total: number) => void;

/** One look-up's requests to one service. It carries on after a fault, unless the service itself is down. */
export class Service {
  /** What stopped the requests, or else the first fault. */
  fault: HttpFault | undefined;
  private isDown = false;
  private faultsInARow = 0;

  constructor(
    readonly client: JsonClient,
    private readonly progress: Progress,
  ) {}

  /** A batch that one entry may have spoilt is halved, until the rest is answered. */
  async inBatches<T>(
    items: readonly T[],
    size: number,
    ask: (batch: readonly T[], isWhole: boolean) => Promise<void>,
  ): Promise<void> {
    const askOrSplit = async (batch: readonly T[], isWhole: boolean): Promise<void> => {
      const fault = await this.attempt(() => ask(batch, isWhole));
      if (
        fault &&
        batch.length > 1 &&
        ENTRY_STATUSES.has(fault.status) &&
        this.faultsInARow < MAX_FAULTS_IN_A_ROW
      ) {
        const half = Math.ceil(batch.length / 2);
        await askOrSplit(batch.slice(0, half), false);
        await askOrSplit(batch.slice(half), false);
      } else if (fault) {
        this.note(fault, MAX_FAULTS_IN_A_ROW);
      }
    };
    for (let start = 0; start < items.length; start += size) {
      this.progress(start, items.length);
      await askOrSplit(items.slice(start, start + size), true);
    }
  }

  async oneByOne<T>(items: readonly T[], ask: (item: T) => Promise<void>): Promise<void> {
    const queue = new PQueue({ concurrency: REQUESTS_AT_ONCE });
    let done = 0;
    await queue.addAll(
      items.map((item) => async () => {
        const fault = await this.attempt(() => ask(item));
        if (fault) {
          this.note(fault, REQUESTS_AT_ONCE);
        }
        this.progress(++done, items.length);
      }),
    );
  }

  private async attempt(work: () => Promise<void>): Promise<HttpFault | undefined> {
    if (this.isDown) {
      return undefined;
    }
    try {
      await work();
      this.faultsInARow = 0;
      return undefined;
    } catch (error) {
      if (!(error instanceof HttpFault)) {
        throw error;
      }
      this.faultsInARow++;
      return error;
    }
  }

  private note(fault: HttpFault, tolerated: number): void {
    const mayBeOneEntry =
      fault.kind === 'bad-reply' || fault.status === 404 || ENTRY_STATUSES.has(fault.status);
    if (!mayBeOneEntry || this.faultsInARow >= tolerated) {
      this.isDown = true;
      this.fault = fault;
    }
    this.fault ??= fault;
  }
}

const MAX_PAGES = 500;

export function checkPageCount(pages: number): void {
  if (pages > MAX_PAGES) {
    throw new HttpFault('bad-reply', 'sent pages without end');
  }
}
