import { groupBy } from '../base/collections';
import type { Settings } from '../config/settings';
import { assumeMasked, type Masked } from '../report/masked';
import { analysisTitle, type Report } from '../report/report';
import type { RunUsage, Usage } from '../report/usage';
import type { UsageLog } from '../store/usage-log';
import type { Quota } from './ask/quota';
import type { RunRequest } from './run-types';

/** Keeps the log in step with one run, so that what a crashed run had spent is there too. */
export class UsageRecorder {
  private latest: Masked<RunUsage> | undefined;
  private noted: Masked<RunUsage> | undefined;
  private writing = Promise.resolve();

  constructor(
    private readonly log: UsageLog,
    private readonly request: RunRequest,
  ) {}

  update(report: Masked<Report>): void {
    if (report.tokenUsage.total > (this.latest?.tokens.total ?? 0)) {
      this.note(assumeMasked({ ...usageOf(report, this.request), outcome: undefined }));
    }
  }

  /** Resolves when all is written. There is no report if the run threw. */
  end(report?: Masked<Report>): Promise<void> {
    if (report && report.activity.requests + report.cache.hits > 0) {
      this.note(usageOf(report, this.request));
    }
    return this.writing;
  }

  /** One write at a time, and only of the newest state. */
  private note(usage: Masked<RunUsage>): void {
    this.latest = usage;
    this.writing = this.writing.then(() => {
      const isNew = this.latest !== this.noted;
      this.noted = this.latest;
      return isNew && this.latest ? this.log.note(this.latest) : undefined;
    });
  }
}

export async function readUsage(log: UsageLog, quota: Quota, settings: Settings): Promise<Usage> {
  const runs = await log.list();
  const midnight = new Date().setHours(0, 0, 0, 0);
  const tokens = runs
    .filter(({ startedAt }) => Date.parse(startedAt) >= midnight)
    .reduce((sum, run) => sum + run.tokens.total, 0);
  // What is left of a limit never goes below zero, and the limit may have been lowered since.
  const most = Number.MAX_SAFE_INTEGER;
  const requests = most - (await quota.left({ ...settings.quota, perDay: most })).day;
  return { today: { requests, requestLimit: settings.quota.perDay, tokens }, runs };
}

function usageOf(report: Masked<Report>, request: RunRequest): Masked<RunUsage> {
  const { id, startedAt, project, outcome, runtime, models, tokenUsage, activity, cache } = report;
  return assumeMasked({
    id,
    startedAt,
    project,
    title: titleOf(report, request),
    outcome,
    runtime,
    models,
    tokens: tokenUsage,
    requests: activity.requests,
    retries: activity.retries,
    fallbacks: activity.fallbacks ?? 0,
    cachedTasks: cache.hits,
    toolCalls: [...groupBy(activity.toolCalls, ({ tool }) => tool)].map(([tool, calls]) => ({
      tool,
      calls: calls.length,
      denied: calls.filter(({ decision }) => decision === 'denied').length,
    })),
  });
}

function titleOf(report: Report, { type }: RunRequest): string {
  if (type === 'fix') {
    return 'Suggested Fix';
  }
  return type === 'turn' ? 'Conversation' : analysisTitle(report, report);
}
