import { formatCount } from '../../base/format';
import { masked } from '../../report/masked';
import { type Emit, streamEvents } from '../event-stream';
import { FailureError, type FailureMaker, failureOf } from '../failures';
import type { ModelCall, RuntimeEvent, RuntimeFailure, ToolResult } from '../runtime';
import { estimateTokens } from '../tokens';
import {
  type AnsweredCall,
  FormRefused,
  type ModelClient,
  type ModelReply,
  type ToolCall,
} from './model-client';
import { windowAfter } from './refused-size';
import { RepetitionWatch } from './repetition';
import { TaskTurns } from './task-turns';
import { ThoughtFilter } from './thoughts';

const MAX_CALLS_A_TURN = 16;
const MAX_SAME_REMARKS = 3;
const REPLAYED_CHARACTERS = 200;
const MIN_REPLY_TOKENS = 200;
/** The least that the `contextWindow` setting takes. */
const MIN_WINDOW = 2048;
const MAX_ATTEMPTS_A_TURN = 8;
const MAX_WAITS_A_TURN = 2;
const USUAL_WAIT_MS = 20_000;
const MAX_WAIT_MS = 120_000;

const STOP_REPEATING = masked`You are repeating yourself. Give your answer now, once and briefly; more repetition ends the task.`;
const LAST_TURN = masked`This is your last turn. Call no more tools, and answer from what you have read.`;
const TOO_MANY_CALLS: ToolResult = {
  text: masked`Not run: at most ${MAX_CALLS_A_TURN} calls are served in one turn.`,
  isError: true,
};

/** Runs one task against a service that answers single requests: ask, serve the tool calls, ask again. */
export function runAgent<Native>(
  client: ModelClient<Native>,
  call: ModelCall,
  failure: FailureMaker,
): AsyncIterable<RuntimeEvent> {
  return streamEvents(call, async (stoppable, emit) => {
    try {
      return await new AgentLoop(client, stoppable, emit, failure).run();
    } catch (error) {
      return stoppable.signal.aborted ? failure('aborted') : failureOf(error, failure);
    }
  });
}

/** `reply` is missing if the model was interrupted for repeating itself. */
interface Said<Native> {
  text: string;
  reply?: ModelReply<Native>;
}

class AgentLoop<Native> {
  private readonly history: TaskTurns<Native>;
  private readonly timesSaid = new Map<string, number>();
  private wasWarned = false;

  constructor(
    private readonly client: ModelClient<Native>,
    private readonly call: ModelCall,
    private readonly emit: Emit,
    private readonly failure: FailureMaker,
  ) {
    this.history = new TaskTurns(call);
  }

  /** Undefined if the model answered. A cut-off answer counts: the check of answers sees that. */
  async run(): Promise<RuntimeFailure | undefined> {
    const { turns } = this.history;
    for (let turn = 1; turn <= this.call.maxTurns; turn++) {
      const isFull = !this.history.makeRoom();
      const isLast = turn === this.call.maxTurns || (isFull && turn > 1);
      if (isLast && turn > 1) {
        turns.push({ role: 'user', text: LAST_TURN });
      }
      const { text, reply } = await this.askUntilTaken({ mayCallTools: !isLast, isFirst: turn === 1 });
      if (!reply) {
        turns.push({ role: 'model', text: text.slice(0, REPLAYED_CHARACTERS), calls: [] });
        this.warnOnce(isLast);
      } else if (reply.calls.length === 0 || reply.truncated) {
        return text.trim() === '' ? this.failure('empty-answer', whyEmpty(reply)) : undefined;
      } else if (isLast) {
        break;
      } else {
        turns.push({
          role: 'model',
          text,
          calls: reply.calls,
          native: reply.native,
          thoughtTokens: thoughtTokens(text, reply),
        });
        turns.push({ role: 'tool', results: await this.serve(reply.calls) });
        if (this.isRefrain(text)) {
          this.warnOnce(isLast);
        }
      }
    }
    return this.failure('turn-limit');
  }

  /** Starting the task again would lose its tool rounds, and meet the same limit at the same turn. */
  private async askUntilTaken({
    mayCallTools,
    isFirst,
  }: {
    mayCallTools: boolean;
    isFirst: boolean;
  }): Promise<Said<Native>> {
    const { tokens, window, room } = this.history;
    if (room < MIN_REPLY_TOKENS) {
      const sizes = `It has about ${formatCount(tokens)} tokens, and the window ${formatCount(window)}.`;
      throw new FailureError(this.failure('prompt-too-large', sizes));
    }
    let waits = 0;
    let afterMs: number | undefined;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.ask(mayCallTools, afterMs);
      } catch (error) {
        if (!(error instanceof FailureError) || this.call.signal.aborted || attempt === MAX_ATTEMPTS_A_TURN) {
          throw error;
        }
        const { code, retryAfterMs = USUAL_WAIT_MS } = error.failure;
        afterMs = undefined;
        if (code === 'prompt-too-large') {
          this.shrink(error.failure, isFirst);
        } else if (
          code === 'rate-limited' &&
          !isFirst &&
          retryAfterMs <= MAX_WAIT_MS &&
          waits++ < MAX_WAITS_A_TURN
        ) {
          afterMs = retryAfterMs;
        } else if (!(error instanceof FormRefused)) {
          throw error;
        }
      }
    }
  }

  /** Tool results can give way here. If that is not enough, the failure names the window to plan for. */
  private shrink(failure: RuntimeFailure, isFirst: boolean): void {
    const { history } = this;
    history.window = windowAfter(failure, history);
    history.makeRoom();
    if (isFirst || history.room < MIN_REPLY_TOKENS) {
      throw new FailureError({
        ...failure,
        window: history.window >= MIN_WINDOW ? history.window : undefined,
      });
    }
  }

  private async ask(mayCallTools: boolean, afterMs: number | undefined): Promise<Said<Native>> {
    const { call, history } = this;
    await call.admitRequest(afterMs);
    call.signal.throwIfAborted();
    this.emit({ type: 'request', retry: false });

    const watch = new RepetitionWatch();
    const thoughts = new ThoughtFilter();
    const stuck = new AbortController();
    let text = '';
    try {
      const reply = await this.client.send({
        model: call.model,
        system: call.system,
        turns: [...history.turns],
        tools: call.tools,
        mayCallTools,
        room: history.room,
        temperature: call.temperature,
        signal: AbortSignal.any([call.signal, stuck.signal]),
        onCheck: ({ model, usage }) => {
          this.emit({ type: 'request', retry: true });
          if (usage) {
            this.emit({ type: 'usage', model, usage });
          }
        },
        onText: (piece) => {
          const said = thoughts.add(piece);
          if (said !== '') {
            text += said;
            this.emit({ type: 'text', text: said });
          }
          if (watch.add(piece)) {
            stuck.abort();
          }
        },
      });
      call.signal.throwIfAborted();
      this.account(watch.text, reply);
      return { text, reply: stuck.signal.aborted ? undefined : reply };
    } catch (error) {
      if (call.signal.aborted || !stuck.signal.aborted) {
        throw error;
      }
      this.account(watch.text);
      return { text };
    }
  }

  /** Without a count from the service the estimate is entered, so that the budget still holds. */
  private account(text: string, reply?: ModelReply<Native>): void {
    const prompt = this.history.tokens;
    const completion = estimateTokens(text);
    const usage = reply?.usage ?? { prompt, completion, total: prompt + completion };
    this.history.learn(usage.prompt);
    this.emit({ type: 'usage', model: reply?.model ?? this.call.model, usage });
  }

  /** Equal calls in one turn are served once: the gate would count them as a loop before the model saw its warning. */
  private serve(calls: readonly ToolCall[]): Promise<AnsweredCall[]> {
    const served = new Map<string, Promise<ToolResult>>();
    return Promise.all(
      calls.map(async (call, position) => {
        const { id, name, args } = call;
        this.emit({ type: 'toolCall', id, name, args });
        if (position >= MAX_CALLS_A_TURN) {
          this.emit({ type: 'toolResult', id, status: 'refused' });
          return { call, ...TOO_MANY_CALLS };
        }
        const key = JSON.stringify([name, args]);
        const pending = served.get(key) ?? this.call.callTool(name, args);
        served.set(key, pending);
        const result = await pending;
        this.emit({ type: 'toolResult', id, status: result.isError ? 'error' : 'ok' });
        return { call, ...result };
      }),
    );
  }

  /** A short remark such as "Let me look" may come before any number of different calls. */
  private isRefrain(text: string): boolean {
    const times = (this.timesSaid.get(text) ?? 0) + 1;
    this.timesSaid.set(text, times);
    return text.length > REPLAYED_CHARACTERS && times > MAX_SAME_REMARKS;
  }

  private warnOnce(isLast: boolean): void {
    if (this.wasWarned || isLast) {
      throw new FailureError(this.failure('text-loop'));
    }
    this.wasWarned = true;
    this.history.turns.push({ role: 'user', text: STOP_REPEATING });
  }
}

/** What the service counted beyond the text and the calls. It goes back with the turn. */
function thoughtTokens(text: string, { usage, calls, native }: ModelReply<unknown>): number {
  const unseen = (usage?.completion ?? 0) - estimateTokens(text, JSON.stringify(calls));
  return Math.max(0, Math.min(unseen, estimateTokens(JSON.stringify(native))));
}

function whyEmpty({ truncated }: ModelReply<unknown>): string | undefined {
  return truncated ? 'It reached the limit on its output first.' : undefined;
}
