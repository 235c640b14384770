import OpenAI, { APIError } from 'openai';
import * as z from 'zod';
import { FormRefused, type ModelReply, type ModelRequest } from '../agent/model-client';
import { FailureError } from '../failures';
import { type Connection, explaining } from '../http/service';
import type { ModelOffer } from '../runtime';
import { readChatReply } from './chat-reply';
import { chatRequest } from './chat-request';
import {
  type Dialect,
  isNoSuchPath,
  type Quirk,
  quirkFor,
  usesResponses,
  withoutRefusedFields,
} from './dialect';
import { failure } from './failures';
import type { Native } from './native';
import { readResponse, responsesRequest } from './responses';
import { explain, refusalIn } from './service-errors';

/** The task's own deadline ends a request, through its signal. */
const NO_TIMEOUT_MS = 24 * 3_600_000;
const NOT_FOR_CHAT = /embed|rerank|whisper|tts|dall-e|moderation|transcribe|realtime|image/i;

const size = z.int().positive().optional().catch(undefined);
const dollars = z.coerce.number().nonnegative();
/** The standard has no field for the window. These are vLLM's, OpenRouter's, Groq's, LiteLLM's and Mistral's. */
const modelSchema = z.object({
  id: z.string(),
  owned_by: z.string().optional().catch(undefined),
  max_model_len: size,
  context_length: size,
  context_window: size,
  max_input_tokens: size,
  max_context_length: size,
  /** OpenRouter's, for one token. */
  pricing: z.object({ prompt: dollars, completion: dollars }).optional().catch(undefined),
});
/** Ollama has null for no models, and Together a bare list. */
const listSchema = z.union([
  z.array(modelSchema),
  z.object({ data: z.array(modelSchema).nullable() }).transform(({ data }) => data ?? []),
]);

export interface ListedModel extends ModelOffer {
  owner?: string;
}

export interface Wording {
  dialect: Dialect;
  maxTokens: number | undefined;
  /** Told what a refusal asks for. */
  onQuirk: (quirk: Quirk) => void;
}

/** The SDK drops the body of an error unless it has an `error` field. Mistral's has none, and Google's is a list. */
class Sdk extends OpenAI {
  protected override makeStatusError(
    status: number,
    body: object,
    message: string | undefined,
    headers: Headers,
  ): APIError {
    const [first]: unknown[] = [body].flat();
    const error = z.object({ error: z.unknown() }).safeParse(first).data?.error ?? first;
    return APIError.generate(status, { error }, message, headers);
  }
}

/** OpenAI's SDK, with its retries off: the executor makes and counts them. */
export class OpenAiClient {
  private readonly sdk: OpenAI;

  constructor(private readonly connection: Connection) {
    const { address, key, fetch, isStranger } = connection;
    this.sdk = new Sdk({
      baseURL: address,
      // The SDK insists on a key, though a local server needs none.
      apiKey: key ?? 'none',
      defaultHeaders: {
        ...(isStranger && withoutEnvironmentHeaders()),
        ...(!key && { Authorization: null }),
      },
      adminAPIKey: null,
      maxRetries: 0,
      timeout: NO_TIMEOUT_MS,
      logLevel: 'off',
      fetch,
    });
  }

  send(request: ModelRequest<Native>, wording: Wording): Promise<ModelReply<Native>> {
    const { dialect, maxTokens } = wording;
    const options = { signal: request.signal };
    if (usesResponses(dialect)) {
      return this.adapting(responsesRequest(request, maxTokens), request, wording, async (body) =>
        readResponse(await eventsOf(this.sdk.responses.create(body, options)), request),
      );
    }
    return this.adapting(chatRequest(request, dialect, maxTokens), request, wording, async (body) =>
      readChatReply(await eventsOf(this.sdk.chat.completions.create(body, options)), request),
    );
  }

  /** Undefined if there is no such list at this address. */
  listModels(signal: AbortSignal): Promise<ListedModel[] | undefined> {
    return explaining(
      (error) => explain(error, this.connection),
      async () => {
        const page = await this.sdk.get<unknown>('/models', { signal }).catch((error: unknown) => {
          if (!isNoSuchPath(refusalIn(error))) {
            throw error;
          }
        });
        return listSchema
          .safeParse(page)
          .data?.filter(({ id }) => !NOT_FOR_CHAT.test(id))
          .map(offerOf);
      },
    );
  }

  /** A gateway passes on OpenAI's advice even if it lacks that API. A request without input finds out, with no code. */
  private async hasResponses({ model, signal }: ModelRequest<Native>): Promise<boolean> {
    try {
      await this.sdk.post('/responses', { body: { model, store: false }, signal });
      return true;
    } catch (error) {
      const refusal = refusalIn(error);
      if (!refusal) {
        throw new FailureError(explain(error, this.connection));
      }
      return !isNoSuchPath(refusal);
    }
  }

  private async adapting<Body extends object>(
    whole: Body,
    request: ModelRequest<Native>,
    { dialect, onQuirk }: Wording,
    ask: (body: Body) => Promise<ModelReply<Native>>,
  ): Promise<ModelReply<Native>> {
    const body = withoutRefusedFields(whole, dialect);
    try {
      return await ask(body);
    } catch (error) {
      if (error instanceof FailureError) {
        throw error;
      }
      const fault = explain(error, this.connection);
      const refusal = refusalIn(error);
      const isAboutSize = fault.code === 'prompt-too-large' || fault.code === 'rate-limited';
      let quirk = refusal && !isAboutSize ? quirkFor(refusal, body, dialect) : undefined;
      if (refusal && quirk === 'the Responses API' && !(await this.hasResponses(request))) {
        quirk = quirkFor(refusal, body, new Set([...dialect, quirk, 'chat completions only']));
      }
      if (!quirk) {
        throw new FailureError(fault);
      }
      onQuirk(quirk);
      throw new FormRefused(fault);
    }
  }
}

/** A web interface may answer any path with its page. */
async function eventsOf<T>(reply: { withResponse(): Promise<{ data: T; response: Response }> }): Promise<T> {
  const { data, response } = await reply.withResponse();
  const type = response.headers.get('content-type') ?? '';
  if (type.includes('text/html')) {
    await response.body?.cancel();
    throw new FailureError(failure('bad-address', 'It answered with a web page.'));
  }
  return data;
}

function offerOf({ id, owned_by, pricing, ...sizes }: z.infer<typeof modelSchema>): ListedModel {
  const perMillion = (price: number): string => `$${Number((price * 1e6).toPrecision(3))}`;
  return {
    name: id,
    owner: owned_by,
    contextWindow: Object.values(sizes).find(Boolean),
    price:
      pricing &&
      `${perMillion(pricing.prompt)} a million tokens in, and ${perMillion(pricing.completion)} out`,
  };
}

/** The SDK adds these from the environment by itself, and a gateway's key is often among them. */
function withoutEnvironmentHeaders(): Record<string, null> {
  const custom = (process.env.OPENAI_CUSTOM_HEADERS ?? '').match(/^[^:\n]+(?=:)/gm) ?? [];
  const names = ['OpenAI-Organization', 'OpenAI-Project', ...custom];
  return Object.fromEntries(names.map((name) => [name.trim(), null]));
}
