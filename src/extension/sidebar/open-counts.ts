import type { Dismissals } from '../../analyses/security/triage/dismissals';
import type { RunResult } from '../../executor/run-types';
import { type Finding, isCounted, isDoubtful } from '../../report/finding';
import { FindingTracker, type ReadText } from '../tracking/finding-tracker';

/** Findings that are not dismissed: those that count, and those of low confidence. */
export interface OpenCount {
  open: number;
  doubtful: number;
}

/** For each past report, as opening it would show. */
export class OpenCounts {
  private readonly counts = new Map<string, OpenCount & { by?: Dismissals }>();

  /** Undefined until the report has been counted. */
  of(key: string): OpenCount | undefined {
    return this.counts.get(key);
  }

  /** True if the count has changed. */
  note(key: string, findings: readonly Finding[], by = this.counts.get(key)?.by): boolean {
    const open = findings.filter(isCounted).length;
    const doubtful = findings.filter(isDoubtful).length;
    const hasChanged = open !== this.of(key)?.open || doubtful !== this.of(key)?.doubtful;
    this.counts.set(key, { open, doubtful, by });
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
    await tracker.markDismissed(dismissals);
    this.note(
      key,
      tracker.placed.map(({ finding }) => finding),
      dismissals,
    );
  }
}
