import type { Dismissals } from '../../analyses/security/triage/dismissals';
import type { RunResult } from '../../executor/run-types';
import type { Finding } from '../../report/finding';
import { FindingTracker, type ReadText } from '../tracking/finding-tracker';

/** How many findings of each past report are not dismissed, as opening it would show. */
export class OpenCounts {
  private readonly counts = new Map<string, { open: number; by?: Dismissals }>();

  /** Undefined until the report has been counted. */
  of(key: string): number | undefined {
    return this.counts.get(key)?.open;
  }

  /** True if the count has changed. */
  note(key: string, findings: readonly Finding[], by = this.counts.get(key)?.by): boolean {
    const open = findings.filter(({ dismissal }) => !dismissal).length;
    const hasChanged = open !== this.of(key);
    this.counts.set(key, { open, by });
    return hasChanged;
  }

  /** Loads a stored report only if the dismissals are new to it. */
  async recount(
    key: string,
    dismissals: Dismissals,
    source: { load(): Promise<RunResult | undefined>; read: ReadText },
  ): Promise<void> {
    const result = this.counts.get(key)?.by === dismissals ? undefined : await source.load();
    if (!result) {
      return;
    }
    const tracker = new FindingTracker(source.read);
    await tracker.track(result);
    tracker.markDismissed(dismissals);
    this.note(
      key,
      tracker.placed.map(({ finding }) => finding),
      dismissals,
    );
  }
}
