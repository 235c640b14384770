import * as z from 'zod';
import { parseJson } from '../../base/json';
import { type FailureMaker, failureMaker } from '../failures';
import { codeForStatus, quote } from '../http/http-failure';
import type { FailureCode, RuntimeFailure } from '../runtime';

const DOCS = 'https://ai.google.dev/gemini-api/docs';
const TROUBLESHOOTING = { helpUrl: `${DOCS}/troubleshooting` };
const RATE_LIMITS = { helpUrl: `${DOCS}/rate-limits` };

export const failure: FailureMaker = failureMaker({
  'not-signed-in': {
    message: 'There is no Gemini API key.',
    remedy:
      'Create one at https://aistudio.google.com/apikey, and set GEMINI_API_KEY or run "Pollux: Set Gemini API Key" in the editor.',
    helpUrl: `${DOCS}/api-key`,
  },
  'bad-key': {
    remedy: 'Create a key at https://aistudio.google.com/apikey and put it in place of the old one.',
    helpUrl: `${DOCS}/api-key`,
  },
  'permission-denied': TROUBLESHOOTING,
  'model-not-found': { helpUrl: `${DOCS}/models` },
  'rate-limited': RATE_LIMITS,
  'quota-exhausted': RATE_LIMITS,
  'service-unavailable': TROUBLESHOOTING,
  blocked: { helpUrl: `${DOCS}/safety-settings` },
  'prompt-too-large': { helpUrl: `${DOCS}/tokens` },
  'runtime-error': TROUBLESHOOTING,
});

const errorBodySchema = z.object({
  error: z.object({
    message: z.string().default(''),
    details: z
      .array(
        z.object({
          reason: z.string().optional(),
          retryDelay: z.string().optional(),
          violations: z.array(z.object({ quotaId: z.string().default('') })).default([]),
        }),
      )
      .default([]),
  }),
});
type ServiceError = z.infer<typeof errorBodySchema>['error'];

/** `text` is the SDK's message: the reply's JSON, with some words before it if the stream had begun. */
export function failureOfReply(status: number, text: string, key: string | undefined): RuntimeFailure {
  const body = errorBodySchema.safeParse(parseJson(text.slice(text.indexOf('{'))));
  const error = body.data?.error ?? { message: text, details: [] };
  const delay = error.details.find(({ retryDelay }) => retryDelay)?.retryDelay;
  const retryAfterMs = Math.ceil(Number.parseFloat(delay ?? '') * 1000);
  return {
    ...failure(codeFor(status, error), `It said: ${quote(error.message, key)} (HTTP ${status})`),
    ...(retryAfterMs >= 0 && { retryAfterMs }),
  };
}

function codeFor(status: number, { message, details }: ServiceError): FailureCode {
  if (
    details.some(({ reason }) => reason === 'API_KEY_INVALID') ||
    /API key.*(not valid|expired|leaked)/i.test(message)
  ) {
    return 'bad-key';
  }
  // A spent day comes with a retry hint too, and waiting for that would not help.
  const isDaily = details.some(({ violations }) =>
    violations.some(({ quotaId }) => quotaId.includes('PerDay')),
  );
  if (status === 429 && (isDaily || /spend(ing)? cap|limit: 0(?!\.?\d)/.test(message))) {
    return 'quota-exhausted';
  }
  return /token count.*exceeds|payload size exceeds/i.test(message)
    ? 'prompt-too-large'
    : codeForStatus(status);
}
