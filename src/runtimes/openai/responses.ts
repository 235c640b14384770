// OpenAI's Responses API, in which its reasoning models can call tools.
import { APIError } from 'openai';
import type { ResponseCreateParamsStreaming, ResponseInputItem } from 'openai/resources/responses/responses';
import * as z from 'zod';
import type { ModelReply, ModelRequest, Turn } from '../agent/model-client';
import { FailureError } from '../failures';
import { toolCall } from './chat-reply';
import { writtenArguments } from './chat-request';
import { endedEarly, failure } from './failures';
import type { Native } from './native';

const itemSchema = z.custom<ResponseInputItem>(
  (item) => z.object({ type: z.string() }).safeParse(item).success,
);
const callSchema = z.object({ call_id: z.string(), name: z.string(), arguments: z.string() });

const eventSchema = z.object({
  type: z.string(),
  delta: z.string().optional().catch(undefined),
  item: itemSchema.optional(),
  response: z
    .object({
      model: z.string().nullish(),
      output: z.array(itemSchema).nullish(),
      error: z.looseObject({}).nullish(),
      incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
      usage: z.object({ input_tokens: z.int(), output_tokens: z.int() }).nullish(),
    })
    .optional(),
});
type Ending = NonNullable<z.infer<typeof eventSchema>['response']>;

export function responsesRequest(
  { model, system, turns, tools, mayCallTools, temperature }: ModelRequest<Native>,
  maxTokens: number | undefined,
): ResponseCreateParamsStreaming {
  return {
    model,
    instructions: system,
    input: turns.flatMap(itemsOf),
    temperature,
    max_output_tokens: maxTokens,
    stream: true,
    // By default OpenAI keeps each request and its reply in the account.
    store: false,
    ...(tools.length > 0 && {
      // Strict schemas, the default here, allow no optional argument.
      tools: tools.map((declaration) => ({ ...declaration, type: 'function', strict: false })),
      tool_choice: mayCallTools ? 'auto' : 'none',
      // Since nothing is stored, the reasoning before a call must come back with it.
      include: ['reasoning.encrypted_content'],
    }),
  };
}

function itemsOf(turn: Turn<Native>): ResponseInputItem[] {
  if (turn.role === 'user') {
    return [{ role: 'user', content: turn.text }];
  }
  if (turn.role === 'tool') {
    return turn.results.map(({ call, text }) => ({
      type: 'function_call_output',
      call_id: call.id,
      output: text,
    }));
  }
  const said: ResponseInputItem[] = turn.text ? [{ role: 'assistant', content: turn.text }] : [];
  const calls = turn.calls.map(
    (call): ResponseInputItem => ({
      type: 'function_call',
      call_id: call.id,
      name: call.name,
      arguments: writtenArguments(call),
    }),
  );
  return turn.native?.items ?? [...said, ...calls];
}

export async function readResponse(
  events: AsyncIterable<unknown>,
  request: ModelRequest<Native>,
): Promise<ModelReply<Native>> {
  const items: ResponseInputItem[] = [];
  for await (const received of events) {
    const { type, delta, item, response = {} } = eventSchema.parse(received);
    if (type === 'response.output_text.delta' && delta) {
      request.onText(delta);
    } else if (type === 'response.output_item.done' && item) {
      items.push(item);
    } else if (
      type === 'response.refusal.delta' ||
      response.incomplete_details?.reason === 'content_filter'
    ) {
      throw new FailureError(failure('blocked'));
    } else if (type === 'error' || type === 'response.failed') {
      throw new APIError(
        undefined,
        response.error ?? z.looseObject({}).parse(received),
        undefined,
        new Headers(),
      );
    } else if (type === 'response.completed' || type === 'response.incomplete') {
      const output = response.output?.length ? response.output : items;
      return { ...replyOf(output, response, request.model), truncated: type === 'response.incomplete' };
    }
  }
  throw endedEarly();
}

function replyOf(
  items: ResponseInputItem[],
  { model, usage }: Ending,
  asked: string,
): Omit<ModelReply<Native>, 'truncated'> {
  const calls = items.filter(({ type }) => type === 'function_call').map((item) => callSchema.parse(item));
  // Reasoning without its content would be looked for among the stored responses.
  const isWhole = items.every((item) => item.type !== 'reasoning' || item.encrypted_content);
  const { input_tokens: prompt = 0, output_tokens: completion = 0 } = usage ?? {};
  return {
    calls: calls.map((call) => toolCall(call.call_id, call.name, call.arguments)),
    native: isWhole ? { items } : undefined,
    model: model || asked,
    usage: usage ? { prompt, completion, total: prompt + completion } : undefined,
  };
}
