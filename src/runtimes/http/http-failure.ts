import { codeOf, messageOf } from '../../base/errors';
import { oneLine } from '../../base/printable';
import { shorten } from '../../base/text';
import type { FailureCode } from '../runtime';

const MAX_DETAIL_LENGTH = 400;

const BY_STATUS: Record<number, FailureCode> = {
  401: 'bad-key',
  402: 'quota-exhausted',
  403: 'permission-denied',
  404: 'model-not-found',
  408: 'network',
  413: 'prompt-too-large',
  429: 'rate-limited',
};

export function codeForStatus(status: number): FailureCode {
  return BY_STATUS[status] ?? (status >= 499 ? 'service-unavailable' : 'runtime-error');
}

/** A service may echo the key, whole or with its middle starred out. */
export function quote(said: string, key: string | undefined): string {
  const withoutKey = key ? said.replaceAll(key, '[key]') : said;
  const line = oneLine(withoutKey.replace(/[\w-]{2,40}\*{3,}[\w-]{2,40}/g, '[key]')).trim();
  return shorten(line, MAX_DETAIL_LENGTH);
}

/** `fetch failed` says nothing; its innermost cause does. */
export function rootCause(error: unknown): string {
  let cause = error;
  while (cause instanceof Error && cause.cause instanceof Error) {
    cause = cause.cause;
  }
  return messageOf(cause) || (codeOf(cause) ?? 'no reason was given');
}
