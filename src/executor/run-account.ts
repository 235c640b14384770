import type { CheckedAnswer, Task } from '../analyses/analysis';
import { taskTokens } from '../analyses/task-tokens';
import { formatCount } from '../base/format';
import type { Log } from '../base/log';
import type { MaskedText } from '../report/masked';
import type { Plan } from '../report/plan';
import type { Problem, Rejection, Report, TokenUsage, ToolCallRecord } from '../report/report';
import type { SkippedFile } from '../report/skip';
import type { ModelProfile } from '../runtimes/runtime';
import { CANCELLED } from './ask/faults';
import type { Fault } from './ask/retry';
import type { CheckResult } from './check/answer-checker';

const MAX_KEPT_REPLY = 100_000;

/** Everything that happened between a run and a model. A report is a reading of it. */
export class RunAccount {
  runtime = 'none';
  plan: Plan | undefined;
  readonly models = new Set<string>();
  readonly modelFiles = new Set<string>();
  readonly skipped: SkippedFile[] = [];
  readonly tokenUsage: TokenUsage = { prompt: 0, completion: 0, total: 0 };
  readonly activity: Report['activity'] = { requests: 0, retries: 0, toolCalls: [] };
  readonly cache = { hits: 0, misses: 0 };
  /** One for each task that failed, or one for a model that could not be asked at all. */
  readonly faults: Problem[] = [];
  readonly notices: Problem[] = [];
  readonly unusableAnswers: Report['unusableAnswers'] = [];
  overBudget = false;
  /** The estimate of each task that did not fit the budget. */
  readonly passedOver: number[] = [];
  tasksFailed = 0;
  /** An answer could not be cached. */
  lostAnswers = false;
  /** Names the window, if something did not fit it. */
  tightWindow: string | undefined;
  /** The user said no to an analysis that needs a model. */
  wasDeclined = false;
  /** The windows that the service has shown, by model. */
  readonly windows = new Map<string, number>();
  /** A window proved wrong, so the work has to be planned again. */
  mustStartOver = false;
  private readonly windowNotices = new Map<string, Problem>();
  private readonly results = new Map<Task, CheckResult>();

  constructor(private readonly log: Log) {}

  get answers(): CheckedAnswer[] {
    return [...this.results.values()].map(({ answer }) => answer);
  }

  get rejected(): Rejection[] {
    return [...this.results.values()].flatMap(({ rejected }) => rejected);
  }

  learnWindow({ name, contextWindow }: ModelProfile, { window, message }: Fault): void {
    if (window === undefined) {
      return;
    }
    this.mustStartOver = true;
    this.windows.set(name, window);
    if (window < contextWindow) {
      const planned = `The work was planned again, for a window of ${formatCount(window)} tokens.`;
      this.windowNotices.set(name, { code: 'planned-again', message: `${message} ${planned}` });
    }
  }

  /** The account for a new start. It keeps only what was sent, spent and learnt. */
  startOver(): RunAccount {
    const next = new RunAccount(this.log);
    next.runtime = this.runtime;
    next.addUsage(this.tokenUsage);
    next.addModelFiles([...this.modelFiles]);
    Object.assign(next.activity, this.activity);
    for (const [model, window] of this.windows) {
      next.windows.set(model, window);
    }
    for (const notice of this.windowNotices.values()) {
      next.addNotice(notice);
    }
    return next;
  }

  resultOf(task: Task): CheckResult | undefined {
    return this.results.get(task);
  }

  /** Replaces what the same task had delivered so far. */
  setAnswer(result: CheckResult): void {
    this.results.set(result.answer.task, result);
  }

  addAnswerer(models: readonly string[], files: readonly string[]): void {
    for (const model of models) {
      this.models.add(model);
    }
    this.addModelFiles(files);
  }

  addRequest(task: Task, isRetry: boolean): void {
    this.activity.requests += 1;
    this.addModelFiles(task.hint?.quotedFile ? [...task.files, task.hint.quotedFile] : task.files);
    if (isRetry) {
      this.addRetry();
    }
  }

  addRetry(): void {
    this.activity.retries += 1;
  }

  addFallback(): void {
    this.activity.fallbacks = (this.activity.fallbacks ?? 0) + 1;
  }

  addUsage({ prompt, completion, total }: TokenUsage): void {
    this.tokenUsage.prompt += prompt;
    this.tokenUsage.completion += completion;
    this.tokenUsage.total += total;
  }

  addCacheLookup(isHit: boolean): void {
    this.cache[isHit ? 'hits' : 'misses'] += 1;
  }

  addToolCall(call: ToolCallRecord, files: readonly string[]): void {
    this.activity.toolCalls.push(call);
    this.addModelFiles(files);
    this.log.info(
      `Tool ${call.tool} ${call.arguments}: ${call.decision}${call.reason ? ` (${call.reason})` : ''}`,
    );
  }

  addFault(fault: Problem): void {
    const { code, message, remedy, helpUrl } = fault;
    this.faults.push({ code, message, remedy, helpUrl });
    this.log.error(`${code}: ${message}`);
  }

  addFailure(task: Task, fault: Problem, reply?: MaskedText): void {
    this.tasksFailed += 1;
    for (const file of task.reviews) {
      this.skipped.push({ file, reason: 'task-failed', detail: fault.code });
    }
    if (fault === CANCELLED) {
      return;
    }
    this.addFault(fault);
    if (reply) {
      this.unusableAnswers.push({ task: task.label, code: fault.code, text: reply.slice(0, MAX_KEPT_REPLY) });
    }
  }

  addPassedOver(task: Task): void {
    this.passedOver.push(taskTokens(task));
    if (task.isOptional) {
      this.skipped.push(...task.reviews.map((file): SkippedFile => ({ file, reason: 'lower-risk' })));
    } else {
      this.addLeftOut(task.reviews);
    }
  }

  addLeftOut(files: readonly string[]): void {
    this.overBudget = true;
    for (const file of files) {
      this.skipped.push({ file, reason: 'budget' });
    }
  }

  addTooLarge(files: readonly string[], window: string): void {
    this.tightWindow = window;
    for (const file of files) {
      this.skipped.push({ file, reason: 'window' });
    }
  }

  addNotice(notice: Problem): void {
    if (!this.notices.some(({ message }) => message === notice.message)) {
      this.notices.push(notice);
      this.log.warn(notice.message);
    }
  }

  private addModelFiles(files: readonly string[]): void {
    for (const file of files) {
      this.modelFiles.add(file);
    }
  }
}
