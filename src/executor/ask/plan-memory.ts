import * as z from 'zod';
import type { Layouts } from '../../analyses/analysis';
import type { Log } from '../../base/log';
import type { Settings } from '../../config/settings';
import { digest, rootKey } from '../../platform/hash';
import { assumeMasked } from '../../report/masked';
import { DiskCache } from '../../store/disk-cache';
import { StoreError } from '../../store/versioned-file';
import type { RunRequest } from '../run-types';
import { cacheLimitsOf } from './task-cache';

const storedPlanSchema = z.object({
  /** When the work was last split from scratch. */
  splitAt: z.number(),
  layouts: z.record(z.string(), z.array(z.array(z.string()))),
  /** The keys of the tasks that did not fit `tokenBudget`. */
  passedOver: z.array(z.string()),
  tokenBudget: z.number(),
});
export type StoredPlan = z.infer<typeof storedPlanSchema>;

export function openPlanStore(folder: string): DiskCache<StoredPlan> {
  return new DiskCache(folder, { name: 'stored plan', version: 1, schema: storedPlanSchema });
}

/** How earlier runs of the same request split the work, and where their budget ended. It is part of the cache. */
export class PlanMemory {
  readonly layouts: Layouts = new Map();
  readonly passedOver = new Set<string>();
  private readonly key: string;
  private readonly settings: Settings;
  private splitAt = Date.now();
  private tokenBudget: number;
  private stored: string;

  constructor(
    private readonly store: DiskCache<StoredPlan>,
    private readonly request: RunRequest,
    answerer: { destination: string; model: string },
    private readonly log: Log,
  ) {
    const { root, type, name, scope, since, question, settings } = request;
    this.key = digest(rootKey(root), type, name, scope, since, question, answerer);
    this.settings = settings;
    this.tokenBudget = settings.tokenBudget;
    this.stored = digest(this.current);
  }

  async load(): Promise<void> {
    const limits = cacheLimitsOf(this.settings);
    const earlier = await this.ifPossible(() => this.store.get(this.key, limits));
    // Edits leave ever more small batches. Once the first answers have expired, a new split costs little.
    if (!earlier || (Date.now() - earlier.splitAt > limits.ttlMs && !this.request.continues)) {
      return;
    }
    this.splitAt = earlier.splitAt;
    for (const [name, layout] of Object.entries(earlier.layouts)) {
      this.layouts.set(name, layout);
    }
    // Who raises the budget wants more to be done.
    if (this.tokenBudget <= earlier.tokenBudget) {
      for (const key of earlier.passedOver) {
        this.passedOver.add(key);
      }
    }
    this.stored = digest(earlier);
  }

  async save(): Promise<void> {
    const { current } = this;
    if (digest(current) !== this.stored) {
      this.stored = digest(current);
      // It holds only paths and digests.
      await this.ifPossible(() =>
        this.store.set(this.key, assumeMasked(current), cacheLimitsOf(this.settings)),
      );
    }
  }

  private get current(): StoredPlan {
    const { splitAt, tokenBudget } = this;
    return {
      splitAt,
      layouts: Object.fromEntries(this.layouts),
      passedOver: [...this.passedOver],
      tokenBudget,
    };
  }

  private async ifPossible<T>(use: () => Promise<T>): Promise<T | undefined> {
    try {
      return this.settings.cache.enabled ? await use() : undefined;
    } catch (error) {
      if (!(error instanceof StoreError)) {
        throw error;
      }
      this.log.warn(`${error.message} The work is planned afresh.`);
      return undefined;
    }
  }
}
