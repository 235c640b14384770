import { once } from 'node:events';
import type {
  ModelCall,
  ModelWish,
  Readiness,
  Runtime,
  RuntimeEvent,
  RuntimeFailure,
} from '../../src/runtimes/runtime';
import { asDutifulJudge } from './answers';

export interface Turn {
  text?: string;
  calls?: [name: string, args: unknown][];
  failure?: Pick<RuntimeFailure, 'code' | 'retryAfterMs'>;
  /** Attempts that the client made by itself. */
  hiddenRetries?: number;
  tokens?: number;
  hang?: boolean;
}

/** For the executor's own logic. The real Gemini CLI takes this place in the integration tests. */
export class ScriptedRuntime implements Runtime {
  readonly name = 'gemini-cli';
  readonly title = 'Scripted';
  contextWindow = 1_000_000;
  supportsTools = true;
  /** Tasks that start together arrive in any order. */
  oneAtATime = false;
  problem: Readiness['problem'];
  destinationId = 'scripted';
  readonly calls: ModelCall[] = [];
  readonly toolResults: string[] = [];

  /** The last turn repeats. */
  constructor(public script: Turn[] | ((call: ModelCall) => Turn)) {}

  get prompts() {
    return this.calls.map((call) => call.messages[0]!.text as string);
  }

  destination = async () => ({ id: this.destinationId, label: 'a script', loopback: false });
  listModels = async () => [{ name: 'first' }];
  describeModel = async ({ name }: ModelWish) => {
    const { contextWindow, supportsTools, oneAtATime } = this;
    return { name: name || 'first', contextWindow, supportsTools, oneAtATime };
  };
  readiness = async () => ({ problem: this.problem, facts: [] });

  async *run(call: ModelCall): AsyncIterable<RuntimeEvent> {
    const aborted = { type: 'end', failure: { code: 'aborted', message: 'Aborted.' } } as const;
    await call.admitRequest();
    if (call.signal.aborted) {
      yield aborted;
      return;
    }
    const { script } = this;
    const turn = Array.isArray(script)
      ? script[Math.min(this.calls.length, script.length - 1)]!
      : script(call);
    this.calls.push(call);
    for (let attempt = 0; attempt <= (turn.hiddenRetries ?? 0); attempt++) {
      yield { type: 'request', retry: attempt > 0 };
    }
    for (const [name, args] of turn.calls ?? []) {
      this.toolResults.push((await call.callTool(name, args)).text);
      await call.admitRequest();
      if (call.signal.aborted) {
        yield aborted;
        return;
      }
      yield { type: 'request', retry: false };
    }
    yield { type: 'text', text: asDutifulJudge(turn.text ?? '', call.messages) };
    if (turn.hang) {
      await (call.signal.aborted || once(call.signal, 'abort'));
      yield aborted;
      return;
    }
    const total = turn.tokens ?? 110;
    yield { type: 'usage', model: call.model, usage: { prompt: total - 10, completion: 10, total } };
    yield {
      type: 'end',
      failure: turn.failure && { message: `Scripted ${turn.failure.code}.`, ...turn.failure },
    };
  }
}
