import PQueue from 'p-queue';
import type { Task } from '../../analyses/analysis';
import { plural } from '../../base/format';
import { parseJson } from '../../base/json';
import { assumeMasked, type Masked, type MaskedText } from '../../report/masked';
import type { Progress } from '../../report/progress';
import type { Problem } from '../../report/report';
import { findAnswer } from '../check/find-answer';
import type { AskContext } from './ask-context';
import { type DelegateAnswers, Delegator, recallDelegates } from './delegator';
import { CANCELLED, isFatal, OVER_BUDGET } from './faults';
import { fallbackNotice, TaskAsker } from './task-asker';
import type { FinishedTask, TaskCache } from './task-cache';

/** Each Gemini CLI process takes about 250 MB. */
const TASKS_AT_ONCE = 3;
/** So many tasks in a row that run out of time show that the rest would too. */
const TIMEOUTS_IN_A_ROW = 3;
const STREAM_INTERVAL_MS = 150;

export interface AskListener {
  onProgress(progress: Progress): void;
  /** The account has new answers. */
  onAnswers(): void;
  /** The summary of an answer that is still arriving. It starts again after a tool call or a retry. */
  onDraft(summary: MaskedText): void;
  /** The model has read these files through a tool. */
  onReading(files: readonly string[]): void;
}

/** What a run's stage shares with those of its delegates. */
interface RunState {
  fatal?: Problem;
  timeouts: number;
}

interface CacheHit {
  finished: Masked<FinishedTask>;
  /** The tasks of the delegates that it asked. */
  recalled: Task[];
}

const SUMMARY_START = /"summary"\s*:\s*"/;
/** Up to the closing quote, or to an escape that is not yet whole. */
const STRING_BODY = /^(?:[^"\\]+|\\u[\da-f]{4}|\\[^u])*/i;

/** Gets answers for tasks, from the cache or the model, and enters them, checked, in the run's account. */
export class AskStage {
  private readonly context: AskContext;
  private readonly asker: TaskAsker;
  private readonly run: RunState;
  /** Checking a hit repeats its tool calls, so that is done once. */
  private readonly hits = new Map<Task, CacheHit>();
  private done = 0;
  private failed = 0;
  private total = 0;

  constructor(
    context: Omit<AskContext, 'onWaiting' | 'onReading'>,
    private readonly cache: TaskCache,
    private readonly listener: AskListener,
    parent?: AskStage,
  ) {
    this.context = {
      ...context,
      onWaiting: (message) => this.showProgress(message),
      onReading: (files) => listener.onReading(files),
    };
    this.asker = new TaskAsker(this.context, parent?.asker);
    this.run = parent?.run ?? { timeouts: 0 };
  }

  async isCached(task: Task): Promise<boolean> {
    return (await this.lookUp(task)) !== undefined;
  }

  async answer(tasks: readonly Task[]): Promise<void> {
    this.total += tasks.length;
    const missed: Task[] = [];
    for (const task of tasks) {
      const hit = await this.lookUp(task);
      this.context.account.addCacheLookup(hit !== undefined);
      if (hit) {
        this.context.budget.noteCached(task, hit.finished.tokens);
        this.done += 1;
        this.accept(task, hit.finished);
        for (const delegated of hit.recalled) {
          await this.delegates.obtain(delegated, this.context.signal);
        }
      } else {
        missed.push(task);
      }
    }
    this.listener.onAnswers();
    this.showProgress();

    const queue = new PQueue({ concurrency: this.context.models.review.oneAtATime ? 1 : TASKS_AT_ONCE });
    const ends = await Promise.allSettled(missed.map((task) => queue.add(() => this.askFresh(task))));
    // Only now, when no process of another task is still running.
    const crash = ends.find((end) => end.status === 'rejected');
    if (crash) {
      throw crash.reason;
    }
  }

  private async lookUp(task: Task): Promise<CacheHit | undefined> {
    if (!this.hits.has(task)) {
      const recalled: Task[] = [];
      const recall = recallDelegates(this.delegates, recalled);
      const finished = await this.cache.find(task, this.modelFor(task), recall);
      if (finished && (await this.isDone(task, finished))) {
        this.hits.set(task, { finished, recalled });
      }
    }
    return this.hits.get(task);
  }

  private async askFresh(task: Task): Promise<void> {
    const { account, budget, signal } = this.context;
    const obstacle = signal.aborted ? CANCELLED : this.run.fatal;
    if (obstacle) {
      account.addFailure(task, obstacle);
      return;
    }
    if (!budget.admit(task)) {
      account.addPassedOver(task);
      return;
    }

    const delegator = new Delegator(this.delegates);
    const end = await this.asker
      .ask(task, { onText: this.streamer(task), delegator })
      .finally(() => delegator.idle());
    if ('finished' in end) {
      if (end.finished.fromFallback) {
        account.addFallback();
      }
      if (await this.isDone(task, end.finished)) {
        await this.cache.keep(task, this.modelFor(task), end.finished);
      } else {
        account.tasksFailed += 1;
      }
      this.run.timeouts = 0;
      this.done += 1;
      this.accept(task, end.finished);
    } else if (end.fault === OVER_BUDGET) {
      this.acceptFindings(task, end.salvaged);
      budget.passOver(task);
      account.addPassedOver(task);
    } else {
      this.failed += 1;
      this.run.timeouts += Number(end.fault.code === 'timeout');
      this.run.fatal ??= isFatal(end.fault) || this.run.timeouts >= TIMEOUTS_IN_A_ROW ? end.fault : undefined;
      this.acceptFindings(task, end.salvaged);
      account.addFailure(task, end.fault, end.reply);
    }
    this.listener.onAnswers();
    this.showProgress();
  }

  private async isDone(task: Task, { answer }: Masked<FinishedTask>): Promise<boolean> {
    const isWanted = task.isDone !== undefined || task.needsSummary;
    const checked = isWanted ? this.context.checker.check(task, assumeMasked(answer), true) : undefined;
    return (
      !checked ||
      (!(task.needsSummary && checked.objection) && ((await task.isDone?.(checked.answer)) ?? true))
    );
  }

  /** Each delegate's task has a stage of its own, which the asking task's signal ends. */
  private get delegates(): DelegateAnswers {
    const { account } = this.context;
    const checker = this.context.checker.forEvidence();
    const listener: AskListener = {
      onProgress: ({ phase, message }) => this.showProgress(phase === 'waiting' ? message : undefined),
      onAnswers: () => this.listener.onAnswers(),
      onDraft: () => undefined,
      onReading: (files) => this.listener.onReading(files),
    };
    return {
      obtain: async (task, signal) => {
        await new AskStage({ ...this.context, checker, signal }, this.cache, listener, this).answer([task]);
        return account.resultOf(task);
      },
      peek: async (task) => {
        const cached = await this.cache.find(task, this.modelFor(task));
        return cached && checker.check(task, assumeMasked(cached.answer), true);
      },
      onFault: (fault) =>
        account.addFault({ ...fault, message: this.context.tools.masker.text(fault.message) }),
    };
  }

  private accept(task: Task, finished: Masked<FinishedTask>): void {
    const { account, checker, settings } = this.context;
    account.setAnswer(checker.check(task, assumeMasked(finished.answer), true));
    account.addAnswerer(finished.models, [...task.files, ...finished.filesRead]);
    if (finished.fromFallback) {
      account.addNotice(fallbackNotice(this.modelFor(task), settings.fallbackModel));
    }
  }

  private acceptFindings(task: Task, findings: unknown[]): void {
    const { account, checker } = this.context;
    account.setAnswer(checker.check(task, checker.mask({ summary: '', findings }), false));
  }

  /** Shows each finding as soon as the model has written all of it. */
  private streamer(task: Task): (reply: string) => void {
    let shown = 0;
    let lookedAt = 0;
    return (reply) => {
      if (Date.now() - lookedAt < STREAM_INTERVAL_MS) {
        return;
      }
      lookedAt = Date.now();
      this.listener.onDraft(this.context.checker.draft(task, summarySoFar(reply)));
      const found = findAnswer(reply);
      if (!found.usable && found.finished.length > shown) {
        shown = found.finished.length;
        this.acceptFindings(task, found.finished);
        this.listener.onAnswers();
      }
    };
  }

  private showProgress(waiting?: string): void {
    const { done, failed, total } = this;
    const failures = failed > 0 ? ` (${plural(failed, 'task')} failed)` : '';
    const message = waiting ?? `Asking ${this.context.runtime.title}${failures}`;
    this.listener.onProgress({ phase: waiting ? 'waiting' : 'ask', message, done, total });
  }

  private modelFor(task: Task): string {
    return this.context.models[task.tier].name;
  }
}

/** What a reply that is still arriving has said of its summary. */
export function summarySoFar(reply: string): string {
  const start = SUMMARY_START.exec(reply);
  if (!start) {
    return '';
  }
  const body = STRING_BODY.exec(reply.slice(start.index + start[0].length))?.[0] ?? '';
  const summary = parseJson(`"${body}"`);
  return typeof summary === 'string' ? summary : '';
}
