import type { MaskedText } from '../../report/masked';
import type { TokenUsage } from '../../report/report';
import { FailureError } from '../failures';
import type { ToolDeclaration, ToolResult } from '../runtime';

export interface ToolCall {
  /** Unique in its conversation. */
  id: string;
  name: string;
  /** Arguments that were not valid JSON stay a string, which the gate refuses with advice. */
  args: unknown;
}

export interface AnsweredCall extends ToolResult {
  call: ToolCall;
}

/** `Native` is what a service wants back with its own turns, such as thought signatures. */
export type Turn<Native> =
  | { role: 'user'; text: MaskedText }
  /** `thoughtTokens` estimates what `native` adds to a request. */
  | { role: 'model'; text: string; calls: readonly ToolCall[]; native?: Native; thoughtTokens?: number }
  /** One result for each call of the turn before, in its order. */
  | { role: 'tool'; results: readonly AnsweredCall[] };

export interface ModelRequest<Native> {
  model: string;
  system: MaskedText;
  turns: readonly Turn<Native>[];
  tools: readonly ToolDeclaration[];
  /** False on the last turn. The tools stay declared, because earlier turns name them. */
  mayCallTools: boolean;
  /** What the window has left for the reply, in tokens. */
  room: number;
  temperature: number | undefined;
  signal: AbortSignal;
  /** Gets each piece of the reply, without the model's thoughts. */
  onText(piece: string): void;
  /** Told of a second request that the client made to check the first, so that it is counted. */
  onCheck(reply: Pick<ModelReply<Native>, 'model' | 'usage'>): void;
}

export interface ModelReply<Native> {
  calls: ToolCall[];
  native?: Native;
  /** The reply reached the limit on its length, so its calls may be incomplete. */
  truncated: boolean;
  /** The model that answered. */
  model: string;
  /** Missing if the service does not count. */
  usage?: TokenUsage;
}

/** The service refused the request's form, and the client will write it differently from now on. */
export class FormRefused extends FailureError {}

/** One request to one service. It makes no second attempt, and rejects with a `FailureError`. */
export interface ModelClient<Native = never> {
  send(request: ModelRequest<Native>): Promise<ModelReply<Native>>;
}
