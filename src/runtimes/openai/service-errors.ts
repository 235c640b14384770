// What a server's error means. Few keep to OpenAI's shape for it, or to its codes.
import { APIError } from 'openai';
import * as z from 'zod';
import { parseJson } from '../../base/json';
import { retryAfter } from '../../platform/http/http-fault';
import { codeForStatus, quote, rootCause } from '../http/http-failure';
import type { Connection } from '../http/service';
import type { FailureCode, RuntimeFailure } from '../runtime';
import type { Refusal } from './dialect';
import { failure } from './failures';

const TOO_LARGE =
  /context[_ ](length|size|window)|exceed_context|too many tokens|prompt is too long|too large for model/i;
/** One request is larger than the whole allowance of a minute. OpenAI sends this with 429, and Groq with 413. */
const OVER_ALLOWANCE = /request too large.*(per min|TPM)/is;
/** As Ollama, llama.cpp, vLLM and OpenRouter word it. */
const NO_TOOLS =
  /not support (tool|function)|tools param requires|tool choice requires|that support tool use|(tools?|function calling).{0,20} not supported/i;
const ABOUT_A_MODEL = /model|deployment|no endpoints/i;
const WAIT_HINT = /try again in (?:(\d+)m(?!s))?([\d.]+)(ms|s)\b/i;

/** OpenRouter passes on its provider's own error. */
const relayedSchema = z.object({ metadata: z.object({ raw: z.string() }) });
const nestedSchema = z.object({ error: z.object({ message: z.string() }) });

/** A failed connection is an `APIError` too, but has no headers. */
function isServiceError(error: unknown): error is APIError {
  return error instanceof APIError && error.headers !== undefined;
}

export function refusalIn(error: unknown): Refusal | undefined {
  if (!isServiceError(error)) {
    return undefined;
  }
  // An error in the middle of a stream has no status, though its code may be one.
  const status = error.status ?? z.int().min(400).max(599).safeParse(error.code).data;
  return { status, said: [error.code, error.param, wordsOf(error)].filter(Boolean).join(' ') };
}

export function explain(error: unknown, { key, address }: Connection): RuntimeFailure {
  if (error instanceof z.ZodError || error instanceof SyntaxError) {
    return failure('runtime-error', 'The reply is not in OpenAI’s format.');
  }
  if (!isServiceError(error)) {
    return failure('network', `(${address}: ${quote(rootCause(error), key)})`);
  }
  const words = wordsOf(error);
  const detail = `It said: ${quote(words, key)}`;
  if (OVER_ALLOWANCE.test(words)) {
    return {
      code: 'prompt-too-large',
      message: `The request has more tokens than the account may send in a minute, so waiting does not help. ${detail}`,
      remedy: 'Choose a model with a higher limit, or have the account’s limit raised.',
    };
  }
  const code = codeFor(refusalIn(error)?.status ?? 500, `${error.code} ${error.type} ${words}`);
  const retryAfterMs = retryAfter(error.headers) ?? waitHint(words);
  return {
    ...failure(code === 'bad-key' && !key ? 'not-signed-in' : code, detail),
    ...(retryAfterMs !== undefined && { retryAfterMs }),
  };
}

function wordsOf({ message, error }: APIError): string {
  const raw = relayedSchema.safeParse(error).data?.metadata.raw;
  return raw ? `${message}: ${nestedSchema.safeParse(parseJson(raw)).data?.error.message ?? raw}` : message;
}

function codeFor(status: number, said: string): FailureCode {
  if (said.includes('insufficient_quota')) {
    return 'quota-exhausted';
  }
  if (/content_filter|content_policy|invalid_prompt/.test(said)) {
    return 'blocked';
  }
  if (NO_TOOLS.test(said)) {
    return 'tools-refused';
  }
  if (status === 429 || (status === 500 && said.includes('rate_limit_exceeded'))) {
    return 'rate-limited';
  }
  if (TOO_LARGE.test(said)) {
    return 'prompt-too-large';
  }
  if (said.includes('model_not_found')) {
    return 'model-not-found';
  }
  const isNoPage = status === 405 || (status === 404 && !ABOUT_A_MODEL.test(said));
  return isNoPage ? 'bad-address' : codeForStatus(status);
}

function waitHint(words: string): number | undefined {
  const [, minutes = 0, amount, unit] = WAIT_HINT.exec(words) ?? [];
  return amount
    ? Math.ceil(Number(minutes) * 60_000 + Number(amount) * (unit === 's' ? 1000 : 1))
    : undefined;
}
