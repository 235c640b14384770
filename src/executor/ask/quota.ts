import * as z from 'zod';
import type { Log } from '../../base/log';
import type { Settings } from '../../config/settings';
import { assumeMasked } from '../../report/masked';
import { StoreError, VersionedFile } from '../../store/versioned-file';

const MINUTE_MS = 60_000;

const ledgerSchema = z.object({
  /** When the counted day ends: the next local midnight. */
  dayEndsAt: z.number(),
  today: z.int(),
  lastMinute: z.array(z.number()),
});
type Ledger = z.infer<typeof ledgerSchema>;
type Limits = Settings['quota'];

export type Admission =
  { status: 'granted' } | { status: 'wait'; until: number } | { status: 'day-spent'; resetsAt: number };

/** Counts model requests on disk, for every window and terminal together. */
export class Quota {
  private readonly file: VersionedFile<Ledger>;
  /** Keeps the limits in force for this process while the disk is unusable. */
  private lastKnown: Ledger | undefined;

  constructor(
    path: string,
    private readonly log: Log,
    private readonly now: () => number = Date.now,
  ) {
    this.file = new VersionedFile(path, { name: 'request count', version: 1, schema: ledgerSchema });
  }

  /** Counts one request if the limits allow it. */
  async take(limits: Limits): Promise<Admission> {
    let admission: Admission = { status: 'granted' };
    await this.change((ledger) => {
      admission = admit(ledger, limits);
      return admission.status === 'granted' ? this.withRequest(ledger) : ledger;
    });
    return admission;
  }

  /** Counts a request that was made without asking, such as a client's own retry. */
  async record(): Promise<void> {
    await this.change((ledger) => this.withRequest(ledger));
  }

  async left(limits: Limits): Promise<{ minute: number; day: number }> {
    const ledger = this.current(await this.read());
    return {
      minute: Math.max(0, limits.perMinute - ledger.lastMinute.length),
      day: Math.max(0, limits.perDay - ledger.today),
    };
  }

  private async change(next: (ledger: Ledger) => Ledger): Promise<void> {
    let changed: Ledger | undefined;
    try {
      await this.file.update(
        (stored) => {
          changed = next(this.current(stored));
          return assumeMasked(changed);
        },
        (error) => this.log.warn(`${error.message} Counting starts again.`),
      );
    } catch (error) {
      // A store that cannot be written may still say how much is spent.
      const known = this.fallBack(error) ?? (await this.read());
      changed = next(this.current(known));
    }
    this.lastKnown = changed;
  }

  private read(): Promise<Ledger | undefined> {
    return this.file.read().catch((error: unknown) => this.fallBack(error));
  }

  private fallBack(error: unknown): Ledger | undefined {
    if (!(error instanceof StoreError)) {
      throw error;
    }
    this.log.warn(`${error.message} Requests are counted in memory.`);
    return this.lastKnown;
  }

  private current(stored: Ledger | undefined): Ledger {
    const now = this.now();
    // A time in the future means that the clock was set back; waiting for it could take hours.
    const lastMinute = (stored?.lastMinute ?? []).filter((time) => time > now - MINUTE_MS && time <= now);
    const dayEndsAt = new Date(now).setHours(24, 0, 0, 0);
    return { dayEndsAt, today: stored && now < stored.dayEndsAt ? stored.today : 0, lastMinute };
  }

  private withRequest(ledger: Ledger): Ledger {
    return { ...ledger, today: ledger.today + 1, lastMinute: [...ledger.lastMinute, this.now()] };
  }
}

function admit(ledger: Ledger, limits: Limits): Admission {
  if (ledger.today >= limits.perDay) {
    return { status: 'day-spent', resetsAt: ledger.dayEndsAt };
  }
  const oldestInTheWay = ledger.lastMinute.at(-limits.perMinute);
  return oldestInTheWay === undefined
    ? { status: 'granted' }
    : { status: 'wait', until: oldestInTheWay + MINUTE_MS };
}
