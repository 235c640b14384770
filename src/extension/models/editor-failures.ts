import { codeOf, messageOf } from '../../base/errors';
import { FailureError, type FailureMaker, failureMaker } from '../../runtimes/failures';
import { quote } from '../../runtimes/http/http-failure';
import type { FailureCode, RuntimeFailure } from '../../runtimes/runtime';

const CHOOSE_ANOTHER = 'Run “Pollux: Choose Model” to pick one that it offers.';

export const failure: FailureMaker = failureMaker({
  'not-installed': {
    message: 'The editor offers no language model.',
    remedy: 'Install GitHub Copilot Chat and sign in, or another extension that provides models.',
    helpUrl: 'https://code.visualstudio.com/docs/copilot/setup',
  },
  'permission-denied': {
    message: 'Pollux is not allowed to use the editor’s models.',
    remedy: 'Run again and choose Allow, or grant access in the editor’s Accounts menu.',
  },
  'model-not-found': { message: 'The editor does not offer this model.', remedy: CHOOSE_ANOTHER },
  network: { remedy: 'Check the network and the proxy, then run again.' },
});

/** `LanguageModelError` has three codes. The other two are names that Copilot gives its errors. */
const BY_CODE_OR_NAME = new Map<string, FailureCode>([
  ['NoPermissions', 'permission-denied'],
  ['NotFound', 'model-not-found'],
  ['Blocked', 'quota-exhausted'],
  ['ChatQuotaExceeded', 'quota-exhausted'],
  ['ChatRateLimited', 'rate-limited'],
]);

/** For everything else the API passes on only the provider's own words. */
const BY_WORDS: [RegExp, FailureCode][] = [
  [/rate.?limit|too many requests|\b429\b/i, 'rate-limited'],
  [/quota/i, 'quota-exhausted'],
  [/filtered|content.(filter|policy)|off.?topic/i, 'blocked'],
  [/exceeds.*(token|context)|context.(length|window)|prompt is too long/i, 'prompt-too-large'],
  [/model.{0,40}not (found|supported)/i, 'model-not-found'],
  [/no choices/i, 'empty-answer'],
  [/server error|overloaded|unavailable|\b50[0234]\b/i, 'service-unavailable'],
  [/network|fetch failed|ECONN|ENOTFOUND|ETIMEDOUT/i, 'network'],
];

export function failureOfProvider(error: unknown): RuntimeFailure {
  if (error instanceof FailureError) {
    return error.failure;
  }
  return failure(codeFor(error), `It said: ${quote(messageOf(error), undefined)}`);
}

function codeFor(error: unknown): FailureCode {
  const worded = BY_WORDS.find(([words]) => words.test(messageOf(error)))?.[1];
  const code = codeOf(error) ?? '';
  // Copilot also blocks an extension for a while, when it asks too fast.
  if (code === 'Blocked' && worded === 'rate-limited') {
    return worded;
  }
  const name = error instanceof Error ? error.name : '';
  return BY_CODE_OR_NAME.get(code) ?? BY_CODE_OR_NAME.get(name) ?? worded ?? 'runtime-error';
}

/** The API has no finish reason. Copilot ends a reply that reached its length limit with this error. */
export function isCutOff(error: unknown): boolean {
  return /^response too long/i.test(messageOf(error));
}
