import type { Log } from '../base/log';
import type { Settings } from '../config/settings';
import { type Fetch, proxyAwareFetch } from '../platform/http/proxy-aware-fetch';
import { GeminiApiRuntime } from './gemini-api/gemini-api-runtime';
import { GeminiCliRuntime } from './gemini-cli/gemini-cli-runtime';
import type { SdkFetch } from './http/service';
import { OpenAiRuntime } from './openai/openai-runtime';
import type { Runtime } from './runtime';

/** A server's key belongs to the id of its destination. */
export type KeyOwner = { service: 'gemini' } | { service: 'openai'; destination: string };

export interface RuntimeHost {
  home: string;
  /** The analysed roots. No program is taken from inside them. */
  untrustedFolders: readonly string[];
  storedKey?(owner: KeyOwner): Promise<string | undefined>;
  /** Ways to a model that only this host has. */
  own?: readonly Runtime[];
  fetch?: Fetch;
  log: Log;
}

/** In the order in which `auto` tries them. */
export function createRuntimes(settings: Settings, host: RuntimeHost): Runtime[] {
  const { home, untrustedFolders, own = [], fetch: hostFetch = proxyAwareFetch, log } = host;
  const { geminiCli, geminiApi, openai } = settings;
  const fetch: SdkFetch = (input, init) => hostFetch(input instanceof Request ? input.url : input, init);
  const geminiKey = async (): Promise<string | undefined> => host.storedKey?.({ service: 'gemini' });
  const serverKey = async (): Promise<string | undefined> =>
    host.storedKey?.({ service: 'openai', destination: (await server.destination()).id });
  const { model, lightModel, fallbackModel } = modelsFor('openai', settings);
  const models = { model, lightModel, fallbackModel };
  const server: Runtime = new OpenAiRuntime({ ...openai, ...models, apiKey: serverKey, fetch, log });
  return [
    new GeminiCliRuntime({
      home,
      executable: geminiCli.path,
      baseUrl: geminiCli.baseUrl,
      apiKey: geminiKey,
      untrustedFolders,
      log,
    }),
    // A key that is meant for a company's gateway must not go to Google instead.
    new GeminiApiRuntime({
      baseUrl: geminiApi.baseUrl || geminiCli.baseUrl,
      apiKey: geminiKey,
      fetch,
      log,
    }),
    ...own,
    server,
  ];
}

/** The model names in the settings say nothing about a runtime other than the chosen one. */
export function modelsFor(
  runtime: Settings['runtime'],
  settings: Settings,
): Pick<Settings, 'model' | 'lightModel' | 'fallbackModel'> {
  const applies = settings.runtime === runtime || settings.runtime === 'auto';
  return applies ? settings : { model: '', lightModel: '', fallbackModel: '' };
}
