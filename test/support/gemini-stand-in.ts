// A loopback stand-in for the part of Google's Gemini API that Gemini CLI and Google's SDK use.
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { asDutifulJudge } from './answers';

export type HttpFailure =
  | 'rate-limit'
  | 'daily-quota'
  | 'internal'
  | 'overloaded'
  | 'bad-key'
  | 'forbidden'
  | 'no-model'
  | 'too-many-tokens';

export interface FunctionCall {
  /** As the model sees it. Use `polluxTool('read_file')` for one of Pollux's tools. */
  name: string;
  args?: Record<string, unknown>;
}

/** What the service does with one request. */
export type Step = { delayMs?: number } & (
  | { text: string; finish?: string }
  | { calls: FunctionCall[]; text?: string }
  /** `retryAfterSeconds` is the hint of a rate limit; 2 by default. */
  | { fail: HttpFailure; retryAfterSeconds?: number }
  /** Sends this text, then resets the socket. */
  | { cut: string }
  /** Sends this text, then ends the stream without a finish reason. */
  | { eof: string }
  | { empty: true; finish?: string }
  /** Refuses the prompt for this reason, such as `SAFETY`. */
  | { blocked: string }
  | { hang: true }
);

/** Steps in order, of which the last repeats, or a function that picks one. */
export type Script = readonly Step[] | ((request: RecordedRequest) => Step | Promise<Step>);

export interface Part {
  text?: string;
  functionCall?: FunctionCall;
  functionResponse?: { name: string; response: Record<string, unknown> };
}

export interface RequestBody {
  contents: { role: string; parts: Part[] }[];
  systemInstruction?: { parts: Part[] };
  tools?: { functionDeclarations?: { name: string; description?: string }[] }[];
  toolConfig?: { functionCallingConfig?: { mode?: string } };
  generationConfig?: Record<string, unknown>;
}

export interface RecordedRequest {
  model: string;
  /** Such as `streamGenerateContent`; empty for a request that is no API call. */
  method: string;
  path: string;
  apiKey: string | undefined;
  body: RequestBody;
  raw: string;
}

export interface GeminiStandIn {
  url: string;
  requests: RecordedRequest[];
  /** Starts the new script at its first step. `requests` is kept. */
  setScript(script: Script): void;
  /** A client that waits for a `hang` keeps its connection for as long as its process lives. */
  connections(): Promise<number>;
  close(): Promise<void>;
}

const offered = (name: string, inputTokenLimit: number, method = 'generateContent') => ({
  name: `models/${name}`,
  displayName: name.replaceAll('-', ' '),
  inputTokenLimit,
  supportedGenerationMethods: [method],
});
const MODEL_PAGES = [
  {
    models: [offered('gemini-large', 1_048_576), offered('vectors', 2048, 'embedContent')],
    nextPageToken: 'next',
  },
  { models: [offered('gemini-small', 65_536), offered('gemini-large-tts', 8192)] },
];

/** The name under which the model sees one of Pollux's tools. */
export function polluxTool(name: string): string {
  return `mcp_pollux_${name}`;
}

/** The text of Pollux's prompt: the last text that the user's side sent. */
export function promptOf(request: RecordedRequest): string {
  const parts = request.body.contents.filter(({ role }) => role === 'user').flatMap(({ parts }) => parts);
  return parts.findLast((part) => part.text !== undefined)?.text ?? '';
}

export function toolResponsesOf(request: RecordedRequest): NonNullable<Part['functionResponse']>[] {
  return request.body.contents.flatMap(({ parts }) => parts.flatMap((part) => part.functionResponse ?? []));
}

export function declaredToolsOf(request: RecordedRequest): string[] {
  return (request.body.tools ?? [])
    .flatMap((tool) => tool.functionDeclarations ?? [])
    .map(({ name }) => name);
}

export async function startGeminiStandIn(script: Script = [{ text: 'OK' }]): Promise<GeminiStandIn> {
  const requests: RecordedRequest[] = [];
  let nextStep = stepper(script);

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    if (/^\/v1beta\/models(\?|$)/.test(incoming.url ?? '')) {
      sendJson(response, 200, MODEL_PAGES[incoming.url?.includes('pageToken=') ? 1 : 0]);
      return;
    }
    const request = record(incoming, await readText(incoming));
    requests.push(request);
    if (request.method === 'countTokens') {
      sendJson(response, 200, { totalTokens: usageOf(request).promptTokenCount });
    } else if (request.method === 'generateContent') {
      // The CLI's own errands, such as routing, take no step of the script.
      sendJson(response, 200, chunk(request, [{ text: '{}' }], 'STOP'));
    } else if (request.method !== 'streamGenerateContent') {
      sendError(response, 404, 'NOT_FOUND', 'There is nothing at this path.');
    } else if (request.body.tools?.some((tool) => tool.functionDeclarations?.length === 0)) {
      // Google is reported to refuse this.
      sendError(response, 400, 'INVALID_ARGUMENT', 'tools[0].tool_type: one field must be set');
    } else {
      const step = await nextStep(request);
      const isText = 'text' in step && step.text !== undefined;
      await play(
        isText ? { ...step, text: asDutifulJudge(step.text!, request.body) } : step,
        request,
        response,
      );
    }
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      if (response.headersSent) {
        response.destroy();
      } else {
        sendError(response, 418, 'UNKNOWN', `The stand-in failed: ${String(error)}`);
      }
    });
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    setScript(next) {
      nextStep = stepper(next);
    },
    connections: promisify(server.getConnections.bind(server)),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function stepper(script: Script): (request: RecordedRequest) => Step | Promise<Step> {
  if (typeof script === 'function') {
    return script;
  }
  let played = 0;
  return () => script[Math.min(played++, script.length - 1)]!;
}

function record(incoming: IncomingMessage, raw: string): RecordedRequest {
  const path = incoming.url ?? '';
  const call = /\/models\/(?<model>[^:/]+):(?<method>\w+)/.exec(path)?.groups;
  return {
    model: call?.model ?? '',
    method: call?.method ?? '',
    path,
    apiKey: incoming.headers['x-goog-api-key']?.toString(),
    body: call ? JSON.parse(raw) : { contents: [] },
    raw,
  };
}

async function play(step: Step, request: RecordedRequest, response: ServerResponse): Promise<void> {
  if (step.delayMs) {
    await sleep(step.delayMs, undefined, { ref: false });
  }
  if ('hang' in step) {
    return;
  }
  if ('fail' in step) {
    sendFailure(response, step.fail, request.model, step.retryAfterSeconds ?? 2);
    return;
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of eventsOf(step, request)) {
    response.write(`data: ${JSON.stringify(event)}\r\n\r\n`);
  }
  if ('cut' in step) {
    await sleep(300);
    response.destroy();
  } else {
    response.end();
  }
}

function eventsOf(step: Exclude<Step, { hang: true } | { fail: HttpFailure }>, request: RecordedRequest) {
  if ('cut' in step || 'eof' in step) {
    return [chunk(request, [{ text: 'cut' in step ? step.cut : step.eof }])];
  }
  if ('blocked' in step) {
    return [{ promptFeedback: { blockReason: step.blocked }, usageMetadata: usageOf(request) }];
  }
  if ('empty' in step) {
    return [chunk(request, [], step.finish ?? 'STOP')];
  }
  if ('calls' in step) {
    const calls = step.calls.map(({ name, args = {} }) => ({
      functionCall: { name, args },
      thoughtSignature: btoa('stand-in'),
    }));
    return [chunk(request, step.text ? [{ text: step.text }, ...calls] : calls, 'STOP')];
  }
  // In two pieces, as a real reply comes in several.
  const middle = Math.floor(step.text.length / 2);
  return [
    chunk(request, [{ text: step.text.slice(0, middle) }]),
    chunk(request, [{ text: step.text.slice(middle) }], step.finish ?? 'STOP'),
  ];
}

function chunk(request: RecordedRequest, parts: Part[], finishReason?: string) {
  return {
    candidates: [{ index: 0, content: { role: 'model', parts }, finishReason }],
    usageMetadata: finishReason ? usageOf(request) : undefined,
    modelVersion: request.model,
  };
}

/** Four characters a prompt token, and always 20 tokens of reply and 5 of thought. */
function usageOf(request: RecordedRequest) {
  const promptTokenCount = Math.ceil(request.raw.length / 4);
  return {
    promptTokenCount,
    candidatesTokenCount: 20,
    thoughtsTokenCount: 5,
    totalTokenCount: promptTokenCount + 25,
  };
}

function sendFailure(response: ServerResponse, failure: HttpFailure, model: string, seconds: number): void {
  const detail = (type: string, fields: object) => ({
    '@type': `type.googleapis.com/google.rpc.${type}`,
    ...fields,
  });
  const spent = (period: string) =>
    detail('QuotaFailure', { violations: [{ quotaId: `GenerateRequestsPer${period}PerProjectPerModel` }] });
  const overQuota = 'You exceeded your current quota.';
  const failures: Record<HttpFailure, [number, string, string, object[]?]> = {
    'rate-limit': [
      429,
      'RESOURCE_EXHAUSTED',
      overQuota,
      [spent('Minute'), detail('RetryInfo', { retryDelay: `${seconds}s` })],
    ],
    'daily-quota': [429, 'RESOURCE_EXHAUSTED', overQuota, [spent('Day')]],
    internal: [500, 'INTERNAL', 'An internal error has occurred.'],
    overloaded: [503, 'UNAVAILABLE', 'The model is overloaded. Please try again later.'],
    'bad-key': [
      400,
      'INVALID_ARGUMENT',
      'API key not valid. Please pass a valid API key.',
      [detail('ErrorInfo', { reason: 'API_KEY_INVALID', domain: 'googleapis.com' })],
    ],
    forbidden: [403, 'PERMISSION_DENIED', 'The caller does not have permission.'],
    'no-model': [404, 'NOT_FOUND', `models/${model} is not found for API version v1beta.`],
    'too-many-tokens': [
      400,
      'INVALID_ARGUMENT',
      'The input token count exceeds the maximum number of tokens allowed.',
    ],
  };
  sendError(response, ...failures[failure]);
}

function sendError(
  response: ServerResponse,
  code: number,
  status: string,
  message: string,
  details?: object[],
) {
  sendJson(response, code, { error: { code, message, status, details } });
}

function sendJson(response: ServerResponse, code: number, value: unknown): void {
  response.writeHead(code, { 'content-type': 'application/json' }).end(JSON.stringify(value));
}
