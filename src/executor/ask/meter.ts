import type { Task } from '../../analyses/analysis';
import { masked } from '../../report/masked';
import type { ToolResult } from '../../runtimes/runtime';
import { estimateTokens } from '../../runtimes/tokens';
import type { Budget } from './budget';

const ANSWER_NOW = masked`[The token budget is nearly spent. Call no more tools, and answer from what you have read.]`;

/** Keeps one call of a runtime within the budget. Each round of tool calls sends all that came before it again. */
export class Meter {
  /** The model was told to stop reading. */
  hasWarned = false;
  /** The service's count. Gemini CLI gives it only at the end. */
  private counted = 0;
  /** The estimate of the requests that were answered with tool calls. */
  private answered = 0;
  private inFlight = 0;

  /** `size` is that of the first request. */
  constructor(
    private readonly budget: Budget,
    private readonly task: Task,
    private size: number,
    private readonly contextWindow: number,
  ) {}

  /** False if the next request does not fit. */
  admit(): boolean {
    this.inFlight = this.next;
    return this.budget.hold(this.task, this.spent + this.next);
  }

  count(tokens: number): void {
    this.counted += tokens;
    this.size = Math.max(this.size, tokens);
  }

  /** Gives a tool's result as far as the budget has room for it, and for the request that must then follow. */
  async serve(call: () => Promise<ToolResult>): Promise<ToolResult> {
    this.answered += this.inFlight;
    this.inFlight = 0;
    // A delegate must leave enough for the answer.
    this.hold(1, ANSWER_NOW);
    const result = await call();
    const fitsTwice = this.hold(2, result.text);
    const warned = masked`${result.text}\n\n${ANSWER_NOW}`;
    const text = fitsTwice ? result.text : this.hold(1, warned) ? warned : ANSWER_NOW;
    this.hasWarned ||= !fitsTwice;
    this.size += estimateTokens(text);
    return { ...result, text };
  }

  /** `wasAnswered` is false if the last request failed, and so cost nothing. */
  end(wasAnswered: boolean): void {
    this.budget.pay(this.task, this.counted || this.answered + (wasAnswered ? this.inFlight : 0));
  }

  private hold(requests: number, addition: string): boolean {
    const size = Math.min(this.size + estimateTokens(addition, ANSWER_NOW), this.contextWindow);
    return this.budget.hold(this.task, this.spent + requests * size);
  }

  private get next(): number {
    return Math.min(this.size, this.contextWindow);
  }

  private get spent(): number {
    return Math.max(this.counted, this.answered);
  }
}
