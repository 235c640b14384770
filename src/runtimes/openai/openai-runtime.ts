import { NODE_PATIENCE_MS, type PatientInit } from '../../platform/http/proxy-aware-fetch';
import { runAgent } from '../agent/agent-loop';
import type { ModelReply, ModelRequest } from '../agent/model-client';
import { type Endpoint, parseEndpoint } from '../endpoint';
import { FailureError, failureOf } from '../failures';
import {
  badAddress,
  type Connection,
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
  ModelWish,
  Readiness,
  ReadinessOptions,
  Runtime,
  RuntimeEvent,
  RuntimeFailure,
} from '../runtime';
import { termsAt } from '../terms';
import { wasCut } from './cut-prompts';
import type { Quirk } from './dialect';
import { CHANGE_ADDRESS, failure } from './failures';
import type { Native } from './native';
import type { ListedModel, OpenAiClient } from './openai-client';
import { isCloudName, type ServedModel, ServerProbe } from './server-probe';

const OPENAI = 'https://api.openai.com/v1';
const ADDRESS_VARIABLE = 'OPENAI_BASE_URL';
const KEY_VARIABLE = 'OPENAI_API_KEY';
/** For a server that does not say. A local one may cut a longer prompt short without a word. */
const LOCAL_WINDOW = 4096;
const HOSTED_WINDOW = 32_768;
const OPENAI_WINDOW = 128_000;
/** Left alone, a local server lets a model write on long after its window is full. */
const MAX_LOCAL_REPLY = 16_384;
/** The least that the Responses API takes. */
const SHORTEST_REPLY = 16;
/** A server that lists these as the owners of its models is a gateway to them. */
const HOSTED_OWNER = /^(openai|system$|anthropic|google|azure)/i;

export interface OpenAiOptions extends ServiceOptions {
  /** The model that the user chose, if any. */
  model?: string;
  lightModel?: string;
  fallbackModel?: string;
  tools?: boolean;
}

/** Any server that speaks one of OpenAI's APIs. */
export class OpenAiRuntime implements Runtime {
  readonly name = 'openai';
  readonly title = 'OpenAI-compatible server';
  private readonly endpoint: Endpoint | undefined;
  /** The environment's key and headers belong to the environment's address, and leave this machine for no other. */
  private readonly usesEnvironment: boolean;
  private offers: Promise<ListedModel[]> | undefined;
  /** By model, as last learnt. */
  private readonly served = new Map<string, ServedModel & { isGuess?: boolean }>();
  /** By model. */
  private readonly dialects = new Map<string, Set<Quirk>>();

  constructor(private readonly options: OpenAiOptions) {
    const { baseUrl, env = process.env } = options;
    this.endpoint = parseEndpoint(baseUrl || env[ADDRESS_VARIABLE] || OPENAI);
    const ofEnvironment = parseEndpoint(env[ADDRESS_VARIABLE] || OPENAI);
    this.usesEnvironment = !!this.endpoint?.loopback || this.endpoint?.origin === ofEnvironment?.origin;
  }

  destination(): Promise<Destination> {
    const { address = 'an invalid address', loopback = false, host } = this.endpoint ?? {};
    if (this.usesCloud) {
      const label = `Ollama’s cloud, through the server at ${address}`;
      return Promise.resolve({
        id: `openai:${address} cloud`,
        label,
        loopback: false,
        address: this.endpoint?.address,
      });
    }
    const label = address === OPENAI ? 'OpenAI' : `The server at ${address}`;
    return Promise.resolve({
      id: `openai:${address}`,
      label,
      loopback,
      address: this.endpoint?.address,
      terms: termsAt(host),
    });
  }

  /** Only a server on this machine is asked whether it runs. */
  readiness({ signal = new AbortController().signal }: ReadinessOptions = {}): Promise<Readiness> {
    return readinessFrom(failure, async (note) => {
      const key = await this.key();
      await this.checkSetUp();
      const withheld = !key && (await findKey(this.options, KEY_VARIABLE));
      const none = withheld ? `none. ${KEY_VARIABLE} goes only to the server of ${ADDRESS_VARIABLE}` : 'none';
      note('Key', key?.source ?? none);
      const offers = this.endpoint?.loopback ? await this.listModels(signal) : [];
      this.offers = this.endpoint?.loopback ? Promise.resolve(offers) : undefined;
      const model = this.options.model || firstOwn(offers);
      if (!model) {
        throw new FailureError({
          ...failure('model-not-found'),
          message: 'No model is chosen for this server.',
        });
      }
      note('Model', model);
    });
  }

  async listModels(signal: AbortSignal): Promise<ListedModel[]> {
    const connection = await this.connection();
    const listAt = async (address: string): Promise<ListedModel[] | undefined> =>
      (await clientFor({ ...connection, address })).listModels(soon(signal));
    const offers = await listAt(connection.address);
    if (offers) {
      return offers;
    }
    const usual = `${connection.address.replace(/(\/v1)?(\/chat\/completions|\/responses|\/models)?$/, '')}/v1`;
    if (usual !== connection.address && (await listAt(usual))) {
      const message = `The server’s API is at ${usual}, and not at ${connection.address}.`;
      throw new FailureError({ code: 'bad-address', message, remedy: CHANGE_ADDRESS });
    }
    const message = `The server has no list of models at ${connection.address}/models.`;
    throw new FailureError({ ...failure('bad-address'), code: 'runtime-error', message });
  }

  /** Ollama adds a tag, Google a prefix and OpenRouter takes a suffix. A gateway may list a pattern. */
  isListed(name: string, offers: readonly ModelOffer[]): boolean {
    const wished = name.toLowerCase();
    const spellings = [wished, `${wished}:latest`, `models/${wished}`, wished.replace(/(\/.*):\w+$/, '$1')];
    return offers
      .map((offer) => offer.name.toLowerCase())
      .some(
        (listed) =>
          spellings.includes(listed) || (listed.endsWith('*') && wished.startsWith(listed.slice(0, -1))),
      );
  }

  async describeModel({ name: wished, mayAsk, signal }: ModelWish): Promise<ModelProfile> {
    const isLoopback = this.endpoint?.loopback ?? false;
    const offers = mayAsk || isLoopback ? await this.knownOffers(signal) : [];
    const name = wished || (firstOwn(offers) ?? '');
    const { contextWindow: stated, owner = '', price } = offers.find((offer) => offer.name === name) ?? {};
    const mayProbe = (mayAsk || isLoopback) && stated === undefined && this.endpoint?.address !== OPENAI;
    const served = mayProbe ? await this.probe(name, mayAsk, signal) : undefined;
    const isGateway = HOSTED_OWNER.test(owner) || this.dialectOf(name).has('max_completion_tokens');
    // A server of unknown make on this machine is taken to be like the known ones.
    const isGuess = !served && isLoopback && stated === undefined && !isGateway;
    const isLocal = served ? !served.isRemote : isGuess;
    this.served.set(name, { ...served, oneAtATime: isLocal, isGuess });
    return {
      name,
      contextWindow: served?.contextWindow ?? stated ?? (isGuess ? LOCAL_WINDOW : this.hostedWindow),
      supportsTools: (this.options.tools ?? true) && (served?.supportsTools ?? true),
      windowIsFixed: served?.windowIsFixed,
      oneAtATime: isLocal,
      price,
    };
  }

  run(call: ModelCall): AsyncIterable<RuntimeEvent> {
    return runAgent<Native>({ send: (request) => this.send(request, call) }, call, failure);
  }

  private async send(request: ModelRequest<Native>, call: ModelCall): Promise<ModelReply<Native>> {
    const { isRemote, oneAtATime: isLocal, cutsPrompts, contextWindow } = this.served.get(call.model) ?? {};
    if ((isRemote || isCloudName(call.model)) && !this.usesCloud) {
      throw new FailureError(leavesTheServer(call.model));
    }
    const reply = await this.ask(
      request,
      call,
      isLocal ? Math.min(request.room, MAX_LOCAL_REPLY) : undefined,
    );
    const counted = reply.usage?.prompt;
    const cutsAt = cutsPrompts ? contextWindow : undefined;
    const recount = async (longer: ModelRequest<Native>): Promise<number | undefined> => {
      const check = await this.ask(longer, call, SHORTEST_REPLY);
      request.onCheck(check);
      return check.usage?.prompt;
    };
    if (
      counted &&
      this.endpoint?.address !== OPENAI &&
      (await wasCut(request, { counted, cutsAt, recount }))
    ) {
      const cut = failure('prompt-too-large', 'The server cut it, so the answer was not used.');
      throw new FailureError({ ...cut, window: cutsAt ?? 2 * counted });
    }
    return reply;
  }

  private async ask(
    request: ModelRequest<Native>,
    call: ModelCall,
    maxTokens: number | undefined,
  ): Promise<ModelReply<Native>> {
    const client = await clientFor(await this.connection({ patient: call.timeoutMs > NODE_PATIENCE_MS }));
    const dialect = this.dialectOf(call.model);
    const onQuirk = (quirk: Quirk): void => {
      this.options.log.info(`The server refused a request for ${call.model}. From now on: ${quirk}.`);
      dialect.add(quirk);
      // Only a hosted reasoning model asks for this, so the guess at a small model was wrong.
      const wasGuessed = this.served.get(call.model)?.isGuess && call.contextWindow === LOCAL_WINDOW;
      if (quirk === 'max_completion_tokens' && wasGuessed) {
        const gateway = failure('runtime-error', 'The server is a gateway, and was taken for a small model.');
        throw new FailureError({ ...gateway, window: HOSTED_WINDOW });
      }
    };
    // A copy, since other tasks may learn something while this request is under way.
    return client.send(request, { dialect: new Set(dialect), maxTokens, onQuirk });
  }

  private dialectOf(model: string): Set<Quirk> {
    const usual: Quirk[] = this.endpoint?.address === OPENAI ? ['the Responses API'] : [];
    const dialect = this.dialects.get(model) ?? new Set(usual);
    this.dialects.set(model, dialect);
    return dialect;
  }

  private get usesCloud(): boolean {
    const { model = '', lightModel = '', fallbackModel = '' } = this.options;
    return [model, lightModel, fallbackModel].some(isCloudName);
  }

  private async probe(
    model: string,
    mayLoad: boolean,
    signal: AbortSignal,
  ): Promise<ServedModel | undefined> {
    try {
      return await new ServerProbe(await this.connection(), signal).describe(model, { mayLoad });
    } catch (error) {
      this.options.log.warn(`The server did not describe ${model}. ${failureOf(error, failure).message}`);
      return undefined;
    }
  }

  private get hostedWindow(): number {
    return this.endpoint?.address === OPENAI ? OPENAI_WINDOW : HOSTED_WINDOW;
  }

  private knownOffers(signal: AbortSignal): Promise<ListedModel[]> {
    this.offers ??= offersOrNone(this.listModels(signal), failure, this.options.log);
    return this.offers;
  }

  private async checkSetUp(): Promise<Endpoint> {
    if (!this.endpoint) {
      throw badAddress(failure, ADDRESS_VARIABLE);
    }
    if (this.endpoint.address === OPENAI && !(await this.key())) {
      throw new FailureError(failure(this.usesEnvironment ? 'not-installed' : 'not-signed-in'));
    }
    return this.endpoint;
  }

  private key(): Promise<FoundKey | undefined> {
    return findKey(this.usesEnvironment ? this.options : { ...this.options, env: {} }, KEY_VARIABLE);
  }

  private async connection(more?: PatientInit): Promise<Connection> {
    const { address } = await this.checkSetUp();
    const fetch = withoutRedirects(this.options.fetch, more);
    return { address, key: (await this.key())?.value, fetch, isStranger: !this.usesEnvironment };
  }
}

async function clientFor(connection: Connection): Promise<OpenAiClient> {
  const { OpenAiClient } = await import('./openai-client');
  return new OpenAiClient(connection);
}

/** A model in Ollama's cloud is never chosen unasked. */
function firstOwn(offers: readonly ModelOffer[]): string | undefined {
  return offers.find(({ name }) => !isCloudName(name))?.name;
}

function leavesTheServer(model: string): RuntimeFailure {
  return {
    code: 'permission-denied',
    message: `No code was sent: the server passes requests for ${model} on to another machine.`,
    remedy: 'Choose a model that runs on the server, or name this one by its name that ends in "cloud".',
  };
}
