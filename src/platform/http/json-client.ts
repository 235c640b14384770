import { unescape as unescapeLogin } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as z from 'zod';
import { type FaultKind, faultOfNetwork, faultOfStatus, HttpFault } from './http-fault';
import type { Fetch } from './proxy-aware-fetch';

export interface JsonClientOptions {
  /** A user name and password in it are sent as basic authentication. */
  baseUrl: string;
  fetch: Fetch;
  signal: AbortSignal;
  timeoutMs: number;
  /** The wait before the second attempt. It doubles from there. */
  backoffMs: number;
}

export interface JsonRequest {
  path: string;
  /** Makes it a POST. */
  body?: object;
  /** False if a server error is final. */
  retryServerErrors?: boolean;
}

/** A network that is not there, or a service that has had its time, is not waited for again. */
const ATTEMPTS: Record<FaultKind, number> = {
  unreachable: 1,
  timeout: 1,
  refused: 1,
  'bad-reply': 1,
  dropped: 3,
  'server-error': 3,
  'rate-limited': 4,
};
const LONGEST_WAIT_MS = 60_000;
const MAX_REPLY_BYTES = 64 * 1024 * 1024;

/** Asks one JSON service. It rejects with an `HttpFault`, or with the signal's reason. */
export class JsonClient {
  /** One request's Retry-After holds for all. */
  private notBefore = 0;

  constructor(private readonly options: JsonClientOptions) {}

  async request<T>(request: JsonRequest, schema: z.ZodType<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      await this.awaitTurn();
      try {
        return parseReply(await this.send(request), schema);
      } catch (error) {
        if (!(error instanceof HttpFault) || !mayRetry(error, attempt, request)) {
          throw error;
        }
        const backoff = this.options.backoffMs * 2 ** (attempt - 1) * (1 + Math.random() / 2);
        this.notBefore = Math.max(this.notBefore, Date.now() + Math.max(backoff, error.retryAfterMs ?? 0));
      }
    }
  }

  private async awaitTurn(): Promise<void> {
    const { signal } = this.options;
    while (Date.now() < this.notBefore) {
      await sleep(this.notBefore - Date.now(), undefined, { signal });
    }
    signal.throwIfAborted();
  }

  private async send({ path, body }: JsonRequest): Promise<string> {
    const { baseUrl, fetch, signal, timeoutMs } = this.options;
    const { origin, pathname, search, username, password } = new URL(baseUrl);
    const login = Buffer.from(unescapeLogin(`${username}:${password}`)).toString('base64');
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), timeoutMs);
    try {
      const response = await fetch(`${origin}${pathname.replace(/\/+$/, '')}${path}${search}`, {
        method: body ? 'POST' : 'GET',
        headers: {
          accept: 'application/json',
          ...(body && { 'content-type': 'application/json' }),
          ...(username !== '' && { authorization: `Basic ${login}` }),
        },
        body: body && JSON.stringify(body),
        // The user agreed to this address, and to no other.
        redirect: 'manual',
        signal: AbortSignal.any([signal, timeout.signal]),
      });
      if (!response.ok) {
        await response.body?.cancel();
        throw faultOfStatus(response);
      }
      return await textOf(response);
    } catch (error) {
      signal.throwIfAborted();
      if (timeout.signal.aborted) {
        throw new HttpFault('timeout', `did not answer within ${timeoutMs / 1000} s`);
      }
      throw error instanceof HttpFault ? error : faultOfNetwork(error);
    } finally {
      clearTimeout(timer);
    }
  }
}

function mayRetry(fault: HttpFault, attempt: number, { retryServerErrors = true }: JsonRequest): boolean {
  const isFinal = fault.kind === 'server-error' && !retryServerErrors;
  return !isFinal && attempt < ATTEMPTS[fault.kind] && (fault.retryAfterMs ?? 0) <= LONGEST_WAIT_MS;
}

async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) {
      throw new HttpFault('bad-reply', 'sent a reply that is too large');
    }
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function parseReply<T>(text: string, schema: z.ZodType<T>): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new HttpFault('bad-reply', 'sent a reply that is cut off or is not JSON');
  }
  const parsed = schema.safeParse(value);
  if (!parsed.success) {
    const where = parsed.error.issues[0]?.path.join('.') || 'the top';
    throw new HttpFault('bad-reply', `sent a reply that is not as expected at ${where}`);
  }
  return parsed.data;
}
