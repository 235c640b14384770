import { NODE_PATIENCE_MS, type PatientInit } from '../../platform/http/proxy-aware-fetch';
import { runAgent } from '../agent/agent-loop';
import { type Endpoint, parseEndpoint } from '../endpoint';
import { FailureError } from '../failures';
import {
  badAddress,
  type FoundKey,
  findKey,
  offersOrNone,
  readinessFrom,
  type ServiceOptions,
  soon,
  withoutRedirects,
} from '../http/service';
import type {
  Destination,
  ModelCall,
  ModelOffer,
  ModelProfile,
  ModelTier,
  ModelWish,
  Readiness,
  Runtime,
  RuntimeEvent,
} from '../runtime';
import { termsAt } from '../terms';
import { failure } from './failures';
import type { GeminiClient } from './gemini-client';

const GOOGLE = 'https://generativelanguage.googleapis.com';
const ADDRESS_VARIABLE = 'GOOGLE_GEMINI_BASE_URL';
const KEY_VARIABLE = 'GEMINI_API_KEY';
const GEMINI_WINDOW = 1_048_576;
const OTHER_WINDOW = 32_768;

/** Google keeps these aliases pointing at its newest models. */
const DEFAULT_MODELS: Record<ModelTier, string> = {
  review: 'gemini-flash-latest',
  light: 'gemini-flash-lite-latest',
};
/** Gemini CLI's short names, so that one model setting serves both runtimes. */
const SHORT_NAME = /^(flash|flash-lite|pro)$/;

/** Google's Gemini API, reached directly. */
export class GeminiApiRuntime implements Runtime {
  readonly name = 'gemini-api';
  readonly title = 'Gemini API';
  private readonly endpoint: Endpoint | undefined;
  private offers: Promise<ModelOffer[]> | undefined;

  constructor(private readonly options: ServiceOptions) {
    const { baseUrl, env = process.env } = options;
    this.endpoint = parseEndpoint(baseUrl || env[ADDRESS_VARIABLE] || GOOGLE);
  }

  destination(): Promise<Destination> {
    const { address = 'an invalid address', loopback = false, host } = this.endpoint ?? {};
    const label = address === GOOGLE ? "Google's Gemini API" : `The Gemini endpoint at ${address}`;
    return Promise.resolve({ id: `gemini-api:${address}`, label, loopback, terms: termsAt(host) });
  }

  readiness(): Promise<Readiness> {
    return readinessFrom(failure, async (note) => {
      note('Key', (await this.access()).key.source);
    });
  }

  async listModels(signal: AbortSignal): Promise<ModelOffer[]> {
    return (await this.connect()).listModels(soon(signal));
  }

  isListed(name: string, offers: readonly ModelOffer[]): boolean {
    return SHORT_NAME.test(name) || offers.some((offer) => offer.name === name.replace(/^models\//, ''));
  }

  async describeModel({ name: wished, tier, mayAsk, signal }: ModelWish): Promise<ModelProfile> {
    const name = SHORT_NAME.test(wished) ? `gemini-${wished}-latest` : wished || DEFAULT_MODELS[tier];
    const isGemini = name.startsWith('gemini-');
    // Asking costs a round trip, so the default models go without.
    const offers = mayAsk && wished !== '' ? await this.knownOffers(signal) : [];
    const stated = offers.find((offer) => offer.name === name)?.contextWindow;
    return { name, contextWindow: stated ?? (isGemini ? GEMINI_WINDOW : OTHER_WINDOW), supportsTools: true };
  }

  run(call: ModelCall): AsyncIterable<RuntimeEvent> {
    const patient = call.timeoutMs > NODE_PATIENCE_MS;
    const send: GeminiClient['send'] = async (request) => (await this.connect({ patient })).send(request);
    return runAgent({ send }, call, failure);
  }

  private knownOffers(signal: AbortSignal): Promise<ModelOffer[]> {
    this.offers ??= offersOrNone(this.listModels(signal), failure, this.options.log);
    return this.offers;
  }

  private async access(): Promise<{ address: string; key: FoundKey }> {
    const key = await findKey(this.options, KEY_VARIABLE);
    if (!key) {
      throw new FailureError(failure('not-signed-in'));
    }
    if (!this.endpoint) {
      throw badAddress(failure, ADDRESS_VARIABLE);
    }
    return { address: this.endpoint.address, key };
  }

  private async connect(more?: PatientInit): Promise<GeminiClient> {
    const { address, key } = await this.access();
    const { GeminiClient } = await import('./gemini-client');
    return new GeminiClient({ address, key: key.value, fetch: withoutRedirects(this.options.fetch, more) });
  }
}
