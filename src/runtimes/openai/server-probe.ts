import * as z from 'zod';
import { parseJson } from '../../base/json';
import { type Connection, soon } from '../http/service';
import type { ModelProfile } from '../runtime';

/** Ollama's smallest default. */
const OLLAMA_WINDOW = 4096;
const LOAD_TIMEOUT_MS = 180_000;

const size = z.int().positive().optional().catch(undefined);

const propsSchema = z.object({
  default_generation_settings: z.object({ n_ctx: z.int().positive() }),
  chat_template_caps: z.object({ supports_tool_calls: z.boolean() }).optional().catch(undefined),
});

const showSchema = z.object({
  details: z.object({}),
  capabilities: z.array(z.string()).nullish(),
  parameters: z.string().nullish(),
  model_info: z.record(z.string(), z.unknown()).nullish(),
  remote_host: z.string().nullish(),
});
type Shown = z.infer<typeof showSchema>;

const runningSchema = z.object({ models: z.array(z.object({ name: z.string(), context_length: size })) });

/** What llama.cpp and Ollama tell of a model beyond OpenAI's API. */
export interface ServedModel extends Partial<Omit<ModelProfile, 'name'>> {
  /** The server passes the model's requests on to another machine. */
  isRemote?: boolean;
  /** The server cuts a prompt that is too long, and does not say so. */
  cutsPrompts?: boolean;
}

/** The names under which Ollama offers the models of its cloud. */
export function isCloudName(model: string): boolean {
  return /:(.*-)?cloud$/i.test(model);
}

/** Asks at the configured server's own address, beside its `/v1`. No question holds code. */
export class ServerProbe {
  constructor(
    private readonly connection: Connection,
    private readonly signal: AbortSignal,
  ) {}

  /** Undefined for any other server. With `mayLoad`, Ollama loads the model, since only then it has a window. */
  async describe(model: string, { mayLoad }: { mayLoad: boolean }): Promise<ServedModel | undefined> {
    const props = await this.ask(propsSchema, `/props?model=${encodeURIComponent(model)}`);
    if (props) {
      return {
        contextWindow: props.default_generation_settings.n_ctx,
        supportsTools: props.chat_template_caps?.supports_tool_calls,
        windowIsFixed: true,
        oneAtATime: true,
      };
    }
    const shown = await this.ask(showSchema, '/api/show', { model });
    return shown && this.describeOllamas(model, shown, mayLoad);
  }

  private async describeOllamas(model: string, shown: Shown, mayLoad: boolean): Promise<ServedModel> {
    const supportsTools = shown.capabilities?.includes('tools');
    const info = shown.model_info ?? {};
    const maximum = size.parse(info[`${String(info['general.architecture'])}.context_length`]);
    if (shown.remote_host || isCloudName(model)) {
      return { contextWindow: maximum, supportsTools, isRemote: true };
    }
    // Another client may have loaded it with a window of its own, which our requests would not get.
    if (mayLoad) {
      const deadline = AbortSignal.any([this.signal, AbortSignal.timeout(LOAD_TIMEOUT_MS)]);
      await this.ask(z.unknown(), '/api/generate', { model }, deadline);
    }
    const running = (await this.ask(runningSchema, '/api/ps'))?.models ?? [];
    const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
    const loaded = running.find(({ name }) => names.includes(name.toLowerCase()))?.context_length;
    const served = loaded ?? size.parse(Number(/^num_ctx\s+(\d+)/m.exec(shown.parameters ?? '')?.[1]));
    return {
      contextWindow: Math.min(served ?? OLLAMA_WINDOW, maximum ?? Number.POSITIVE_INFINITY),
      supportsTools,
      windowIsFixed: served !== undefined,
      oneAtATime: true,
      cutsPrompts: true,
    };
  }

  /** Undefined if the server has no such page. */
  private async ask<T>(
    schema: z.ZodType<T>,
    path: string,
    body?: object,
    signal = soon(this.signal),
  ): Promise<T | undefined> {
    const { address, key, fetch } = this.connection;
    const response = await fetch(address.replace(/\/v1$/, '') + path, {
      method: body ? 'POST' : 'GET',
      headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
      body: body && JSON.stringify(body),
      signal,
    });
    const text = await response.text();
    return response.ok ? schema.safeParse(parseJson(text)).data : undefined;
  }
}
