import { codeOf, messageOf } from '../../base/errors';

export type FaultKind =
  'unreachable' | 'dropped' | 'timeout' | 'rate-limited' | 'server-error' | 'refused' | 'bad-reply';

/** A request that got no usable reply. The message continues a sentence that starts with the service's name. */
export class HttpFault extends Error {
  override readonly name = 'HttpFault';

  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly status?: number,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export function faultOfStatus({ status, headers }: Response): HttpFault {
  const wait = retryAfter(headers);
  if (status === 429) {
    const asked = wait ? `, and asked to wait ${Math.ceil(wait / 1000)} s` : '';
    return new HttpFault('rate-limited', `is limiting requests (HTTP 429)${asked}`, status, wait);
  }
  if (status >= 500) {
    return new HttpFault('server-error', `failed with HTTP ${status}`, status, wait);
  }
  const what = status < 400 ? 'redirected the request, which is not followed' : 'refused the request';
  return new HttpFault('refused', `${what} (HTTP ${status})`, status);
}

/** Seconds or a date. */
export function retryAfter(headers: Headers | undefined): number | undefined {
  const header = headers?.get('retry-after') ?? '';
  const ms = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

const DROPPED = new Set(['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET']);

/** `fetch` says only "fetch failed", and keeps the reason in a chain of causes. */
export function faultOfNetwork(error: unknown): HttpFault {
  if (error instanceof Error && error.cause instanceof Error) {
    return faultOfNetwork(error.cause);
  }
  const code = codeOf(error) ?? '';
  return DROPPED.has(code)
    ? new HttpFault('dropped', 'closed the connection')
    : new HttpFault('unreachable', `could not be reached (${messageOf(error) || code})`);
}
