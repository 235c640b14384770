import type { ModelCall, RuntimeEvent, RuntimeFailure, ToolResult } from '../runtime';
import type { ReplyRestorer } from './at-signs';
import { classifyFailure, saysIneligible } from './classify-failure';
import type { Exit } from './cli-process';
import { TOOL_PREFIX } from './confinement';
import { failure, toolsUnavailable } from './failures';
import { parseStreamEvent, type StreamEventOf } from './stream-events';

/** Errors for which the CLI turns a call down before it reaches our server. */
const TURNED_DOWN = new Set(['tool_not_registered', 'invalid_tool_params']);

/** Follows one run of the CLI: turns its output into events, admits its requests, and judges how it ended. */
export class Conversation {
  private readonly halt = new AbortController();
  /** Aborts when the CLI must not go on. */
  readonly halted = this.halt.signal;
  private fault: RuntimeFailure | undefined;
  private toolsListed = false;
  /** The names of this round's calls that have no result yet, by id. */
  private readonly openCalls = new Map<string, string>();
  private servedResults = 0;
  private requests = 0;
  private admission: Promise<void> | undefined;
  private answered = false;
  private reportedError: string | undefined;
  private result: StreamEventOf<'result'> | undefined;

  constructor(
    private readonly call: ModelCall,
    private readonly restorer: ReplyRestorer,
    private readonly emit: (event: RuntimeEvent) => void,
  ) {}

  onToolsListed(): void {
    this.toolsListed = true;
  }

  /** The CLI sends its next request as soon as it has the round's results, so they wait for admission. */
  async serveTool(name: string, args: unknown): Promise<ToolResult> {
    const result = await this.call.callTool(name, withoutSchedulingHint(args));
    await this.admitNextRequest();
    if (this.call.signal.aborted || this.halted.aborted) {
      // Even an error would let the CLI go on. It is about to be ended.
      return new Promise<never>(() => undefined);
    }
    this.servedResults++;
    return result;
  }

  onStdout(line: string): void {
    const event = this.fault ? undefined : parseStreamEvent(line);
    switch (event?.type) {
      case 'init':
        if (this.call.tools.length > 0 && !this.toolsListed) {
          this.stop(toolsUnavailable());
        } else {
          this.onRequest();
        }
        break;
      case 'message':
        if (event.role === 'assistant') {
          this.onText(this.restorer.push(event.content));
        }
        break;
      case 'tool_use':
        this.onToolUse(event);
        break;
      case 'tool_result':
        this.onToolResult(event);
        break;
      case 'error':
        if (event.severity !== 'warning') {
          this.reportedError ??= event.message;
        }
        break;
      case 'result':
        this.onResult(event);
        break;
      default:
    }
  }

  onStderr(line: string): void {
    // Some models have attempt counts that no setting lowers, so the CLI is ended while it waits to retry.
    const waitsToRetry = /\. Retrying (with backoff|after \d+ms)\.\.\./.test(line);
    if (waitsToRetry || (this.requests === 0 && saysIneligible(line))) {
      this.halt.abort();
    }
  }

  /** Undefined if the run succeeded. `redact` takes keys out of a text. */
  finish(exit: Exit, redact: (text: string) => string): RuntimeFailure | undefined {
    this.onText(this.restorer.flush());
    if (this.fault) {
      return this.fault;
    }
    if (exit.exitCode === 0 && this.result?.status === 'success' && this.reportedError === undefined) {
      return this.answered ? undefined : this.silence();
    }
    if (this.call.signal.aborted) {
      return failure('aborted');
    }
    if (this.halted.aborted) {
      // Stdout says only that the CLI was cancelled; the reason for ending it is on stderr.
      const notice = Math.max(0, exit.stderr.search(/^Attempt \d+ failed/m));
      return classifyFailure({ exitCode: undefined, reported: undefined, stderr: exit.stderr.slice(notice) });
    }
    if (this.promptWasRefused()) {
      return failure('blocked', 'It read the prompt and sent nothing back.');
    }
    if (exit.exitCode === 0 && !this.result && this.reportedError === undefined) {
      return failure('runtime-error', 'Its output ended before the result.');
    }
    return classifyFailure({ ...exit, reported: this.reportedError && redact(this.reportedError) });
  }

  /** The CLI reports a blocked prompt as it does a broken stream, but tokens were counted and no text came. */
  private promptWasRefused(): boolean {
    const counted = Object.values(this.result?.stats?.models ?? {}).some((stats) => stats.input_tokens > 0);
    return counted && !this.answered && this.reportedError?.includes('without a finish reason') === true;
  }

  /** The CLI reports success without asking the model when it reckons that the prompt will not fit. */
  private silence(): RuntimeFailure {
    const models = this.result?.stats?.models;
    return failure(models && Object.keys(models).length === 0 ? 'prompt-too-large' : 'empty-answer');
  }

  private onRequest(): void {
    this.requests++;
    this.admission = undefined;
    this.answered = false;
    this.emit({ type: 'request', retry: false });
  }

  private onText(text: string): void {
    if (text) {
      this.answered ||= text.trim() !== '';
      this.emit({ type: 'text', text });
    }
  }

  private onToolUse({ tool_id: id, tool_name: name, parameters }: StreamEventOf<'tool_use'>): void {
    this.onText(this.restorer.flush());
    this.openCalls.set(id, name);
    const ownName = this.isOurs(name) ? name.slice(TOOL_PREFIX.length) : name;
    this.emit({ type: 'toolCall', id, name: ownName, args: withoutSchedulingHint(parameters) });
  }

  private onToolResult({ tool_id: id, status, error }: StreamEventOf<'tool_result'>): void {
    const name = this.openCalls.get(id) ?? 'unknown';
    const succeeded = status === 'success';
    this.openCalls.delete(id);
    if (!this.isOurs(name) && succeeded) {
      this.emit({ type: 'toolResult', id, status: 'ok' });
      this.stop(failure('tool-lock-broken', `The tool was ${name}.`));
      return;
    }
    if (!this.isOurs(name) || TURNED_DOWN.has(error?.type ?? '')) {
      this.emit({ type: 'toolResult', id, status: 'refused' });
    } else if (this.servedResults > 0) {
      this.servedResults--;
      this.emit({ type: 'toolResult', id, status: succeeded ? 'ok' : 'error' });
    } else {
      this.emit({ type: 'toolResult', id, status: 'refused' });
      this.stop(this.call.signal.aborted ? failure('aborted') : toolsUnavailable());
      return;
    }
    if (this.openCalls.size === 0 && this.requests < this.call.maxTurns && !this.call.signal.aborted) {
      // A round of nothing but refused calls never came to us, so it can be counted but not held.
      void this.admitNextRequest();
      this.onRequest();
    }
  }

  private onResult(result: StreamEventOf<'result'>): void {
    this.result = result;
    this.reportedError = result.error?.message ?? this.reportedError;
    this.onText(this.restorer.flush());
    const models = Object.entries(result.stats?.models ?? {});
    for (const [index, [model, stats]] of models.entries()) {
      if (index > 0) {
        // The CLI asked a further model by itself, to route the request or to fall back.
        this.emit({ type: 'request', retry: true });
      }
      if (stats.total_tokens > 0) {
        // Thinking is billed as output, and shows only in the total.
        const completion = Math.max(stats.output_tokens, stats.total_tokens - stats.input_tokens);
        const usage = { prompt: stats.input_tokens, completion, total: stats.total_tokens };
        this.emit({ type: 'usage', model, usage });
      }
    }
  }

  private admitNextRequest(): Promise<void> {
    const isLastTurn = this.requests >= this.call.maxTurns;
    this.admission ??= isLastTurn || this.call.signal.aborted ? Promise.resolve() : this.call.admitRequest();
    return this.admission;
  }

  private isOurs(name: string): boolean {
    return this.call.tools.some((tool) => name === TOOL_PREFIX + tool.name);
  }

  private stop(fault: RuntimeFailure): void {
    this.fault ??= fault;
    this.halt.abort();
  }
}

/** The CLI adds `wait_for_previous` to the parameters of every tool, for its own scheduler. */
function withoutSchedulingHint(args: unknown): unknown {
  if (typeof args !== 'object' || args === null) {
    return args;
  }
  return Object.fromEntries(Object.entries(args).filter(([name]) => name !== 'wait_for_previous'));
}
