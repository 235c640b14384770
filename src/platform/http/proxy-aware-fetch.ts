import type { Dispatcher } from 'undici';
import { codeOf } from '../../base/errors';
import { chooseProxy } from './choose-proxy';

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** Node's `fetch` gives up on a server that is silent for this long. */
export const NODE_PATIENCE_MS = 300_000;

export interface PatientInit extends RequestInit {
  /** Only the request's signal ends the wait. A slow model may read a prompt for longer than Node allows. */
  patient?: boolean;
}

const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };
const agents = new Map<string, Dispatcher>();

/** `fetch` that honours HTTPS_PROXY, HTTP_PROXY and NO_PROXY, which Node's own does not. */
export async function proxyAwareFetch(
  url: string | URL,
  { patient = false, ...init }: PatientInit = {},
  env: NodeJS.ProcessEnv = process.env,
): Promise<Response> {
  const proxy = chooseProxy(new URL(url), env);
  if (proxy === undefined && !patient) {
    return fetch(url, init);
  }
  if (proxy !== undefined && (!/^https?:/i.test(proxy) || !URL.canParse(proxy))) {
    // Not quoted, since it may hold a password.
    throw new Error('the proxy is not an http or https address');
  }
  const undici = await import('undici');
  const timeouts = patient ? NO_TIMEOUTS : {};
  const route = JSON.stringify([proxy, patient]);
  const dispatcher =
    agents.get(route) ??
    (proxy === undefined
      ? new undici.Agent(timeouts)
      : new undici.ProxyAgent({
          ...timeouts,
          uri: proxy,
          clientFactory: (origin, options) => failingOnClose(new undici.Pool(origin, options)),
        }));
  agents.set(route, dispatcher);
  // Node's fetch may come from another major version of undici than this dispatcher. Only their types differ.
  const undiciFetch = undici.fetch as unknown as (url: string | URL, init: object) => Promise<Response>;
  return undiciFetch(url, { ...init, dispatcher });
}

/** If a proxy hangs up in place of opening a tunnel, undici connects again at once, and without end. */
function failingOnClose(toProxy: Dispatcher): Dispatcher {
  const openTunnel = toProxy.connect.bind(toProxy);
  return Object.assign(toProxy, {
    connect: (options: Dispatcher.ConnectOptions) =>
      openTunnel(options).catch((error: unknown) => {
        throw codeOf(error) === 'UND_ERR_SOCKET' ? new Error('the proxy closed the connection') : error;
      }),
  });
}
