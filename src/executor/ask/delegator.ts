import PQueue from 'p-queue';
import type { Delegate, Task } from '../../analyses/analysis';
import { quotePath } from '../../analyses/prompts/source';
import { messageOf } from '../../base/errors';
import { assumeMasked, joinMasked, type MaskedText, masked } from '../../report/masked';
import type { Problem } from '../../report/report';
import type { CheckResult } from '../check/answer-checker';
import { type AskDelegate, MAX_QUESTIONS_A_TASK } from '../tools/task-tools';
import { ToolDenied } from '../tools/tool';

/** Together below the length of a tool's page. */
const MAX_SUMMARY_LENGTH = 8000;
const MAX_QUOTES = 10;
const MAX_SNIPPET_LENGTH = 1500;

/** The ways to a delegate's checked answer. */
export interface DelegateAnswers {
  /** From the cache or the model, and entered in the run's account. Undefined if it was not asked. */
  obtain(task: Task, signal: AbortSignal): Promise<CheckResult | undefined>;
  /** From the cache alone, and entered nowhere. */
  peek(task: Task): Promise<CheckResult | undefined>;
  onFault(fault: Problem): void;
}

/** The sub-questions of one task. */
export class Delegator {
  /** One at a time, and apart from the tasks' queue, in which the asking task holds a place. */
  private readonly queue = new PQueue({ concurrency: 1 });
  /** A retry or a repair of the task asks the same again, and must not pay again. */
  private readonly replies = new Map<string, MaskedText>();
  private asked = 0;

  constructor(private readonly answers: DelegateAnswers) {}

  ask(delegate: Delegate, question: MaskedText, signal: AbortSignal): Promise<MaskedText> {
    return this.queue.add(async () => {
      const key = `${delegate.name} ${question}`;
      const reply = this.replies.get(key) ?? (await this.askAnew(delegate, question, signal));
      this.replies.set(key, reply);
      return reply;
    });
  }

  /** Resolves when no delegate is at work, so that none outlives the task that asked. */
  idle(): Promise<void> {
    return this.queue.onIdle();
  }

  private async askAnew(delegate: Delegate, question: MaskedText, signal: AbortSignal): Promise<MaskedText> {
    this.asked += 1;
    refuseBeyondLimit(this.asked);
    const result = await this.obtain(delegate, question, signal).catch((error: unknown) => {
      if (!signal.aborted) {
        const message = `The delegate ${delegate.name} could not be asked: ${messageOf(error)}`;
        this.answers.onFault({ code: 'delegate-failed', message });
      }
    });
    if (!result?.answer.whole) {
      throw new ToolDenied('delegate-failed', 'The delegate gave no answer. Go on without it, and say so.');
    }
    return replyOf(result);
  }

  private async obtain(
    delegate: Delegate,
    question: MaskedText,
    signal: AbortSignal,
  ): Promise<CheckResult | undefined> {
    const task = await delegate.taskFor(question);
    if (!task) {
      throw new Error('its request does not fit the model’s window or the token budget.');
    }
    return this.answers.obtain(task, signal);
  }
}

/**
 * Answers a cached task's sub-questions again, from the cache alone, and notes the tasks that did. So its
 * entry holds only while theirs do.
 */
export function recallDelegates(answers: DelegateAnswers, recalled: Task[]): AskDelegate {
  return async (delegate, question) => {
    refuseBeyondLimit(recalled.length + 1);
    const task = await delegate.taskFor(question);
    const result = task && (await answers.peek(task));
    if (!task || !result) {
      throw new Error('The delegate’s answer is no longer cached.');
    }
    recalled.push(task);
    return replyOf(result);
  };
}

function refuseBeyondLimit(asked: number): void {
  if (asked > MAX_QUESTIONS_A_TASK) {
    throw new ToolDenied('too-many-questions', 'You have no questions left. Use what you have and answer.');
  }
}

/** The code in it comes from the files, and the rest from an answer that was masked. */
function replyOf({ answer, rejected }: CheckResult): MaskedText {
  const quotes = answer.findings.slice(0, MAX_QUOTES).map(({ file, line, title, snippet }) => {
    const code = assumeMasked(snippet.slice(0, MAX_SNIPPET_LENGTH));
    return masked`${quotePath(file)} line ${line}: ${assumeMasked(title)}\n${code}`;
  });
  const parts = [
    assumeMasked(answer.summary.slice(0, MAX_SUMMARY_LENGTH)),
    quotes.length > 0
      ? masked`These quotes were found in their files:`
      : masked`No checked quote backs this.`,
    ...quotes,
  ];
  if (rejected.length > 0) {
    parts.push(
      masked`Quotes that failed the check, and were dropped: ${rejected.length}. Doubt what rests on them.`,
    );
  }
  return joinMasked(parts, '\n\n');
}
