// A loopback stand-in for an OpenAI-compatible server. It plays the same steps as the Gemini stand-in.
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { asDutifulJudge } from './answers';
import type { HttpFailure, Step } from './gemini-stand-in';

export interface ChatRequest {
  path: string;
  authorization: string | undefined;
  raw: string;
  body: {
    [field: string]: unknown;
    model: string;
    max_tokens?: number;
    messages: { role: string; content: string; tool_call_id?: string; tool_calls?: object[] }[];
    tools?: { function: { name: string } }[];
  };
}

/** A refusal in the server's own words, or with a whole body of its own. The status is 400 unless given. */
interface Refusal {
  refuse: string | object;
  status?: number;
}

/** `opening` holds deltas that come first, and `counted` replaces the count of the prompt's tokens. */
type ChatStep = Step & { opening?: object[]; counted?: number };

/** The events of a reply in the Responses API. */
interface Events {
  events: object[];
}

export type Play = ChatStep | Refusal | Events;

const FINISH_REASONS = { MAX_TOKENS: 'length', SAFETY: 'content_filter' };
const FAILURES: Record<HttpFailure, [status: number, code: string]> = {
  'rate-limit': [429, 'rate_limit_exceeded'],
  'daily-quota': [429, 'insufficient_quota'],
  internal: [500, 'server_error'],
  overloaded: [503, 'server_error'],
  'bad-key': [401, 'invalid_api_key'],
  forbidden: [403, 'unsupported_country_region_territory'],
  'no-model': [404, 'model_not_found'],
  'too-many-tokens': [400, 'context_length_exceeded'],
};

/** The last step repeats. `models` are the entries of `/v1/models`, and `pages` answer other paths. */
export async function startOpenAiStandIn(
  script: readonly Play[] | ((request: ChatRequest) => Play | Promise<Play>),
  models: object[] = [{ id: 'small', max_model_len: 32_768 }],
  pages: Record<string, (body: { model?: string }) => object> = {},
) {
  const requests: ChatRequest[] = [];
  async function answer(incoming: IncomingMessage, response: ServerResponse) {
    const raw = await readText(incoming);
    const page = pages[incoming.url!.split('?')[0]!];
    if (page) {
      sendJson(response, 200, page(JSON.parse(raw || '{}')));
    } else if (incoming.url === '/v1/models') {
      sendJson(response, 200, { object: 'list', data: models });
    } else if (incoming.url === '/v1/chat/completions' || incoming.url === '/v1/responses') {
      const request = {
        path: incoming.url,
        raw,
        body: JSON.parse(raw),
        authorization: incoming.headers.authorization,
      };
      const position = requests.push(request) - 1;
      const step =
        typeof script === 'function' ? await script(request) : script[Math.min(position, script.length - 1)]!;
      await play(
        'text' in step && step.text ? { ...step, text: asDutifulJudge(step.text, request.body) } : step,
        request,
        response,
      );
    } else {
      sendJson(response, 404, { error: { message: 'There is nothing at this path.' } });
    }
  }
  const server = createServer((incoming, response) => void answer(incoming, response));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    close: () =>
      new Promise<void>((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

async function play(step: Play, request: ChatRequest, response: ServerResponse) {
  if ('hang' in step) {
    return;
  }
  if ('refuse' in step) {
    const { refuse, status = 400 } = step;
    const error = { message: refuse, type: 'invalid_request_error' };
    sendJson(response, status, typeof refuse === 'string' ? { error } : refuse);
    return;
  }
  if ('events' in step) {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(
      step.events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''),
    );
    return;
  }
  if ('fail' in step) {
    const [status, code] = FAILURES[step.fail];
    if (step.fail === 'rate-limit') {
      response.setHeader('retry-after', step.retryAfterSeconds ?? 2);
    }
    sendJson(response, status, { error: { code, message: `Refused: ${request.authorization}` } });
    return;
  }
  const send = (chunk: object) =>
    response.write(`data: ${JSON.stringify({ model: request.body.model, ...chunk })}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const delta of deltasOf(step, request.body.messages.length)) {
    send({ choices: [{ index: 0, delta, finish_reason: null }] });
  }
  if ('cut' in step) {
    await sleep(50);
    response.destroy();
    return;
  }
  if (!('eof' in step)) {
    const finish = 'calls' in step ? 'tool_calls' : (FINISH_REASONS[step.finish] ?? 'stop');
    send({ choices: [{ index: 0, delta: {}, finish_reason: finish }] });
    send({
      choices: [],
      usage: { prompt_tokens: step.counted ?? Math.ceil(request.raw.length / 4), completion_tokens: 25 },
    });
    response.write('data: [DONE]\n\n');
  }
  response.end();
}

function deltasOf(step, turn: number) {
  const halves = (text: string) => [text.slice(0, text.length / 2), text.slice(text.length / 2)];
  const calls = (step.calls ?? []).flatMap(({ name, args = {} }, index) => [
    { index, id: `call_${turn}_${index}`, type: 'function', function: { name, arguments: '' } },
    ...halves(JSON.stringify(args)).map((piece) => ({ index, function: { arguments: piece } })),
  ]);
  return [
    { role: 'assistant', content: null, refusal: step.blocked ? 'I cannot help with that.' : null },
    ...(step.opening ?? []),
    ...halves(step.text ?? step.cut ?? step.eof ?? '').map((content) => ({ content })),
    ...calls.map((call) => ({ tool_calls: [call] })),
  ];
}

function sendJson(response: ServerResponse, status: number, value: unknown) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
}
