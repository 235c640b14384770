import type { MaskedText } from '../report/masked';
import type { Terms } from '../report/plan';
import type { Problem, TokenUsage } from '../report/report';

/** A way to a model. It runs one task at a call and knows nothing of analyses. */
export interface Runtime {
  /** As in `--runtime`. */
  readonly name: string;
  /** For people, such as "Gemini CLI". */
  readonly title: string;
  /** Who receives the code. Consent and the cache are tied to its id. */
  destination(): Promise<Destination>;
  /** What the service offers now. Rejects with a `FailureError`. */
  listModels(signal: AbortSignal): Promise<ModelOffer[]>;
  /** Whether a name from the settings is among the offers. Missing if the runtime's list is not whole. */
  isListed?(name: string, offers: readonly ModelOffer[]): boolean | Promise<boolean>;
  /** If the service cannot tell, this makes a cautious guess: a request will then name the fault. */
  describeModel(wish: ModelWish): Promise<ModelProfile>;
  readiness(options?: ReadinessOptions): Promise<Readiness>;
  /** The texts as they are handed on, for a runtime that cannot pass a request as it is. */
  reword?(request: Pick<ModelCall, 'system' | 'messages' | 'tools'>): Promise<Reworded>;
  /** Always finishes with one `end` event, after any process it started is gone. */
  run(call: ModelCall): AsyncIterable<RuntimeEvent>;
}

export type ModelTier = 'review' | 'light';

export interface ModelWish {
  /** Empty leaves the choice to the runtime. */
  name: string;
  tier: ModelTier;
  /** False if the service may not be contacted, as in a dry run. */
  mayAsk: boolean;
  signal: AbortSignal;
}

export interface ModelProfile {
  name: string;
  /** Tokens that one request and its answer may hold. */
  contextWindow: number;
  supportsTools: boolean;
  /** The server was started with this window, so no setting can make it larger. */
  windowIsFixed?: boolean;
  /** Requests would wait for each other at the server, and their time limits would run meanwhile. */
  oneAtATime?: boolean;
  /** In the service's own terms, for people. */
  price?: string;
}

export interface ModelOffer {
  /** As in `--model`. */
  name: string;
  title?: string;
  contextWindow?: number;
  price?: string;
}

export interface Destination {
  id: string;
  /** For people, such as "Google's Gemini API, through Gemini CLI". */
  label: string;
  /** True if the code stays on this machine, as `--offline` requires. */
  loopback: boolean;
  terms?: Terms;
  /** Of a server that the user may change. */
  address?: string;
}

export interface ReadinessOptions {
  /** Look again instead of trusting an earlier result. */
  fresh?: boolean;
  /** Try no sign-in, which could reach the service. For a dry run. */
  passive?: boolean;
  signal?: AbortSignal;
}

export interface Readiness {
  /** Missing when ready. Otherwise it has a remedy and a help link. */
  problem?: Problem;
  /** What was established on the way, such as the executable, its version and the sign-in. */
  facts: { label: string; value: string }[];
}

export interface Message {
  role: 'user' | 'model';
  text: MaskedText;
}

export interface Reworded {
  system: string;
  messages: readonly { role: Message['role']; text: string }[];
}

export interface ToolDeclaration {
  name: string;
  description: string;
  /** A JSON schema of type `object`. */
  parameters: Record<string, unknown>;
}

export interface ToolResult {
  text: MaskedText;
  isError: boolean;
}

export interface ModelCall {
  system: MaskedText;
  /** Ends with a user message. */
  messages: readonly Message[];
  tools: readonly ToolDeclaration[];
  model: string;
  contextWindow: number;
  temperature: number | undefined;
  maxTurns: number;
  /** The caller ends the call through `signal`; this only keeps inner time-outs from coming sooner. */
  timeoutMs: number;
  signal: AbortSignal;
  /** The tool gate. It never rejects. */
  callTool(name: string, args: unknown): Promise<ToolResult>;
  /**
   * Called before each model request: the first, and one a round of tool calls. Resolves when the quota
   * allows it. It never rejects: if the request may not be made, `signal` aborts first. With `afterMs` it first waits out
   * the service's own rate limit. Neither wait counts against the time limit.
   */
  admitRequest(afterMs?: number): Promise<void>;
}

export type RuntimeEvent =
  /** `retry` marks an attempt that the runtime's own client made by itself, without being admitted. */
  | { type: 'request'; retry: boolean }
  /** A piece of the reply. Text before a `request` that is no retry belongs to an earlier turn. */
  | { type: 'text'; text: string }
  | { type: 'toolCall'; id: string; name: string; args: unknown }
  /** `refused` means that the runtime blocked the call itself, so the gate never saw it. */
  | { type: 'toolResult'; id: string; status: 'ok' | 'error' | 'refused' }
  | { type: 'usage'; model: string; usage: TokenUsage }
  | { type: 'end'; failure?: RuntimeFailure };

export type FailureCode =
  | 'not-installed'
  | 'version-too-old'
  | 'bad-address'
  | 'not-signed-in'
  | 'bad-key'
  | 'account-ineligible'
  | 'permission-denied'
  | 'model-not-found'
  | 'rate-limited'
  | 'quota-exhausted'
  | 'service-unavailable'
  | 'network'
  | 'blocked'
  | 'empty-answer'
  | 'turn-limit'
  | 'text-loop'
  | 'prompt-too-large'
  | 'tools-refused'
  | 'tool-lock-broken'
  | 'aborted'
  | 'runtime-error';

export interface RuntimeFailure extends Problem {
  code: FailureCode;
  /** The service's own hint. */
  retryAfterMs?: number;
  /** The call's `contextWindow` proved wrong. Work that is planned for this one should pass. */
  window?: number;
}
