import { setTimeout as sleep } from 'node:timers/promises';
import type { Task } from '../../analyses/analysis';
import { taskTokens } from '../../analyses/task-tokens';
import { messageOf } from '../../base/errors';
import { Deadline } from '../../platform/deadline';
import type { Message, ModelProfile, RuntimeEvent } from '../../runtimes/runtime';
import { estimateTokens } from '../../runtimes/tokens';
import { ToolGate } from '../tools/gate';
import { toolsFor } from '../tools/task-tools';
import type { AskContext } from './ask-context';
import type { Delegator } from './delegator';
import { CANCELLED, dailyLimit, OVER_BUDGET, READING_CUT, TOOL_LOOP, timedOut } from './faults';
import { framingOf } from './first-request';
import { Meter } from './meter';
import type { Fault } from './retry';

const MAX_TOOL_TURNS = 30;

export interface ExchangeRequest {
  task: Task;
  messages: readonly Message[];
  model: ModelProfile;
  delegator: Delegator;
  /** Gets the reply so far, as it grows. */
  onText(reply: string): void;
}

/** One call of a runtime: its quota, its deadline, its tool calls and its reply. */
export class Exchange {
  reply = '';
  fault: Fault | undefined;
  /** One, and the retries that the runtime's client made by itself. */
  attempts = 1;
  tokens = 0;
  readonly models = new Set<string>();
  readonly gate: ToolGate;

  private readonly stopper = new AbortController();
  private readonly signal: AbortSignal;
  private readonly meter: Meter;
  private readonly toolCalls = new Map<string, { name: string; args: unknown }>();
  /** Waiting for the quota or a delegate is not the model's time, so it stands still meanwhile. */
  private readonly deadline: Deadline;

  constructor(
    private readonly request: ExchangeRequest,
    private readonly context: AskContext,
  ) {
    this.signal = AbortSignal.any([context.signal, this.stopper.signal]);
    const { timeoutSeconds } = context.settings;
    this.deadline = new Deadline(timeoutSeconds * 1000, () => this.stop(timedOut(timeoutSeconds)));
    const { task, messages, model } = request;
    const repair = messages.slice((task.history?.length ?? 0) + 1).map(({ text }) => text);
    const size = taskTokens(task) + estimateTokens(...repair);
    this.meter = new Meter(context.budget, task, size, model.contextWindow);
    this.gate = new ToolGate(
      toolsFor(request.task, (delegate, question) =>
        this.deadline.pausedFor(() => request.delegator.ask(delegate, question, this.signal)),
      ),
      { ...context.tools, signal: this.signal },
      {
        onCall: (call, files) => {
          context.account.addToolCall({ task: request.task.label, ...call }, files);
          context.onReading(files);
        },
        onLoop: () => this.stop(TOOL_LOOP),
      },
    );
  }

  async run(): Promise<this> {
    const { runtime, settings, tools } = this.context;
    const { task, messages, model } = this.request;
    this.deadline.start();
    try {
      const events = runtime.run({
        ...framingOf(task, model, this.gate.tools),
        messages,
        model: model.name,
        contextWindow: model.contextWindow,
        temperature: settings.temperature ?? undefined,
        maxTurns: task.maxTurns ?? MAX_TOOL_TURNS,
        timeoutMs: settings.timeoutSeconds * 1000,
        signal: this.signal,
        callTool: (name, args) => this.meter.serve(() => this.gate.call(name, args)),
        admitRequest: (afterMs) => this.deadline.pausedFor(() => this.admit(afterMs)),
      });
      for await (const event of events) {
        await this.observe(event);
      }
    } catch (error) {
      this.stop({ code: 'runtime-error', message: tools.masker.text(messageOf(error)) });
    } finally {
      this.deadline.end();
      this.stopper.abort();
      this.meter.end(!this.fault);
    }
    if (this.meter.hasWarned && !this.fault) {
      this.context.account.addNotice(READING_CUT);
    }
    if (this.fault && this.context.signal.aborted) {
      this.fault = CANCELLED;
    }
    return this;
  }

  get model(): string {
    return this.request.model.name;
  }

  /** What the exchange cost, by the service's count or else by estimate. */
  get cost(): number {
    return (
      this.tokens ||
      estimateTokens(this.request.task.system, ...this.request.messages.map(({ text }) => text))
    );
  }

  private async observe(event: RuntimeEvent): Promise<void> {
    const { account, quota, tools } = this.context;
    switch (event.type) {
      case 'request':
        account.addRequest(this.request.task, event.retry);
        if (event.retry) {
          this.attempts += 1;
          await quota.record();
        } else {
          this.reply = '';
        }
        return;
      case 'text':
        this.reply += event.text;
        this.request.onText(this.reply);
        return;
      case 'toolCall':
        this.toolCalls.set(event.id, event);
        return;
      case 'toolResult': {
        const call = this.toolCalls.get(event.id);
        if (call && event.status === 'refused') {
          this.gate.record(call.name, call.args, 'not-offered');
        }
        return;
      }
      case 'usage':
        this.models.add(event.model);
        this.tokens += event.usage.total;
        this.meter.count(event.usage.total);
        account.addUsage(event.usage);
        return;
      case 'end':
        if (event.failure) {
          this.fault ??= { ...event.failure, message: tools.masker.text(event.failure.message) };
          account.learnWindow(this.request.model, this.fault);
        }
    }
  }

  private async admit(afterMs: number | undefined): Promise<void> {
    const { account, quota, settings } = this.context;
    if (!this.meter.admit()) {
      this.stop(OVER_BUDGET);
      return;
    }
    if (afterMs !== undefined) {
      this.attempts += 1;
      account.addRetry();
      await waitVisibly(Date.now() + afterMs, 'the service’s rate limit', this.context, this.signal);
    }
    while (!this.signal.aborted) {
      const admission = await quota.take(settings.quota);
      if (admission.status === 'granted') {
        return;
      }
      if (admission.status === 'day-spent') {
        this.stop(dailyLimit(settings.quota.perDay, admission.resetsAt));
        return;
      }
      const reason = `the quota of ${settings.quota.perMinute} requests a minute`;
      await waitVisibly(admission.until, reason, this.context, this.signal);
    }
  }

  private stop(fault: Fault): void {
    this.fault ??= fault;
    this.stopper.abort();
  }
}

/** Counts down in the progress line. Returns early if the signal aborts. */
export async function waitVisibly(
  until: number,
  reason: string,
  context: AskContext,
  signal: AbortSignal,
): Promise<void> {
  while (Date.now() < until && !signal.aborted) {
    const left = until - Date.now();
    context.onWaiting(`Waiting ${Math.ceil(left / 1000)} s for ${reason}`);
    await sleep(Math.min(left, 1000), undefined, { signal }).catch((error: unknown) => {
      if (!signal.aborted) {
        throw error;
      }
    });
  }
  context.onWaiting(undefined);
}
