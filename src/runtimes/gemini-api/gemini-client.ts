import { randomUUID } from 'node:crypto';
// The web build has no Vertex sign-in and reads no variable, so it cannot choose another destination by itself.
import {
  ApiError,
  type Content,
  FunctionCallingConfigMode,
  type GenerateContentConfig,
  GoogleGenAI,
  type Part,
} from '@google/genai/web';
import * as z from 'zod';
import type { ModelClient, ModelReply, ModelRequest, Turn } from '../agent/model-client';
import { FailureError } from '../failures';
import { quote, rootCause } from '../http/http-failure';
import { type Connection, explaining } from '../http/service';
import type { ModelOffer, RuntimeFailure } from '../runtime';
import { failure, failureOfReply } from './failures';

const FILTERED = /SAFETY|RECITATION|BLOCKLIST|PROHIBITED|SPII|LANGUAGE/;
/** These can be asked to generate content too, but not about code. */
const OTHER_MEDIA = /tts|image|audio|live|embedding|robotics|computer-use/;

const count = z.int().default(0);
const partSchema = z.looseObject({
  text: z.string().optional(),
  thought: z.boolean().optional(),
  functionCall: z
    .looseObject({
      id: z.string().optional(),
      name: z.string(),
      args: z.record(z.string(), z.unknown()).optional(),
    })
    .optional(),
});
const chunkSchema = z.object({
  candidates: z
    .array(
      z.object({
        content: z.object({ parts: z.array(partSchema).default([]) }).optional(),
        finishReason: z.string().optional(),
      }),
    )
    .default([]),
  promptFeedback: z.object({ blockReason: z.string().optional() }).optional(),
  usageMetadata: z.object({ promptTokenCount: count, totalTokenCount: count }).optional(),
  modelVersion: z.string().optional(),
});
const modelSchema = z.object({
  name: z.string(),
  displayName: z.string().optional(),
  inputTokenLimit: z.int().positive().optional(),
  supportedActions: z.array(z.string()).default([]),
});

/** Google's SDK, with its retries off: the executor makes and counts them. */
export class GeminiClient implements ModelClient<Part[]> {
  private readonly sdk: GoogleGenAI;

  constructor(private readonly connection: Connection) {
    const { address, key, fetch } = connection;
    this.sdk = new GoogleGenAI({ apiKey: key, httpOptions: { baseUrl: address, fetch } });
  }

  send(request: ModelRequest<Part[]>): Promise<ModelReply<Part[]>> {
    return explaining(this.explain, async () => {
      const { model, turns } = request;
      const parameters = { model, contents: toContents(turns), config: configFor(request) };
      return readReply(await this.sdk.models.generateContentStream(parameters), request);
    });
  }

  listModels(signal: AbortSignal): Promise<ModelOffer[]> {
    return explaining(this.explain, async () => {
      const offers: ModelOffer[] = [];
      for await (const listed of await this.sdk.models.list({
        config: { pageSize: 1000, abortSignal: signal },
      })) {
        const { name, displayName, inputTokenLimit, supportedActions } = modelSchema.parse(listed);
        if (supportedActions.includes('generateContent') && !OTHER_MEDIA.test(name)) {
          offers.push({
            name: name.replace(/^models\//, ''),
            title: displayName,
            contextWindow: inputTokenLimit,
          });
        }
      }
      return offers;
    });
  }

  private readonly explain = (error: unknown): RuntimeFailure => {
    const { key } = this.connection;
    if (error instanceof ApiError) {
      return failureOfReply(error.status, error.message, key);
    }
    return error instanceof z.ZodError
      ? failure('runtime-error', 'The reply is not in the Gemini API’s format.')
      : failure('network', `(${quote(rootCause(error), key)})`);
  };
}

function configFor({
  system,
  tools,
  mayCallTools,
  temperature,
  signal,
}: ModelRequest<Part[]>): GenerateContentConfig {
  const config = { systemInstruction: system, temperature, abortSignal: signal };
  if (tools.length === 0) {
    return config;
  }
  // `parameters` takes only a subset of OpenAPI; this field takes JSON Schema.
  const functionDeclarations = tools.map(({ name, description, parameters }) => ({
    name,
    description,
    parametersJsonSchema: parameters,
  }));
  const mode = mayCallTools ? FunctionCallingConfigMode.AUTO : FunctionCallingConfigMode.NONE;
  return { ...config, tools: [{ functionDeclarations }], toolConfig: { functionCallingConfig: { mode } } };
}

async function readReply(
  chunks: AsyncIterable<unknown>,
  request: ModelRequest<Part[]>,
): Promise<ModelReply<Part[]>> {
  const native: Part[] = [];
  const reply: ModelReply<Part[]> = { calls: [], native, truncated: false, model: request.model };
  let finish: string | undefined;
  for await (const received of chunks) {
    const { candidates, promptFeedback, usageMetadata, modelVersion } = chunkSchema.parse(received);
    if (promptFeedback?.blockReason) {
      throw new FailureError(failure('blocked', `The reason given is ${promptFeedback.blockReason}.`));
    }
    for (const part of candidates[0]?.content?.parts ?? []) {
      native.push(part);
      if (part.functionCall) {
        const { id = randomUUID(), name, args = {} } = part.functionCall;
        reply.calls.push({ id, name, args });
      } else if (part.text && !part.thought) {
        request.onText(part.text);
      }
    }
    finish = candidates[0]?.finishReason ?? finish;
    reply.model = modelVersion ?? reply.model;
    if (usageMetadata?.totalTokenCount) {
      // Thoughts are paid for like the reply.
      const { promptTokenCount: prompt, totalTokenCount: total } = usageMetadata;
      reply.usage = { prompt, completion: total - prompt, total };
    }
  }
  checkFinish(finish);
  return { ...reply, truncated: finish === 'MAX_TOKENS' };
}

function checkFinish(finish: string | undefined): void {
  if (finish === undefined) {
    throw new FailureError(failure('network', 'The reply ended before the model had finished.'));
  }
  if (FILTERED.test(finish)) {
    throw new FailureError(failure('blocked', `The reason given is ${finish}.`));
  }
  if (finish !== 'STOP' && finish !== 'MAX_TOKENS') {
    // Such as a malformed tool call, which another attempt seldom repeats.
    throw new FailureError(failure('service-unavailable', `The model stopped with ${finish}.`));
  }
}

/** The model's own parts go back unchanged, because a call without its thought signature is refused. */
function toContents(turns: readonly Turn<Part[]>[]): Content[] {
  const issuedIds = new Set<string | undefined>();
  return turns.map((turn) => {
    if (turn.role === 'user') {
      return { role: 'user', parts: [{ text: turn.text }] };
    }
    if (turn.role === 'model') {
      for (const part of turn.native ?? []) {
        issuedIds.add(part.functionCall?.id);
      }
      return { role: 'model', parts: turn.native ?? [{ text: turn.text }] };
    }
    const parts = turn.results.map(({ call, text, isError }) => ({
      functionResponse: {
        id: issuedIds.has(call.id) ? call.id : undefined,
        name: call.name,
        response: isError ? { error: text } : { output: text },
      },
    }));
    return { role: 'user', parts };
  });
}
