import { messageOf } from '../base/errors';
import type { FailureCode, RuntimeFailure } from './runtime';

export type Advice = Omit<RuntimeFailure, 'code'>;

/** `detail` follows the code's own sentence. */
export type FailureMaker = (code: FailureCode, detail?: string) => RuntimeFailure;

const CHECK_SETUP = 'Run `pollux doctor --live`, or "Pollux: Check Setup" in the editor.';

const ADVICE: Record<FailureCode, Advice> = {
  'not-installed': { message: 'This runtime is not available here.', remedy: CHECK_SETUP },
  'version-too-old': { message: 'This runtime is too old.', remedy: 'Update it.' },
  'bad-address': { message: 'The service has no API at this address.', remedy: 'Correct the address.' },
  'not-signed-in': { message: 'There is no API key.', remedy: CHECK_SETUP },
  'bad-key': { message: 'The service rejected the API key.', remedy: 'Put a valid key in its place.' },
  'account-ineligible': { message: 'This account may not use the service.', remedy: CHECK_SETUP },
  'permission-denied': {
    message: 'The service denied permission.',
    remedy: 'Check that the key or account may use this model.',
  },
  'model-not-found': { message: 'The service does not know this model.', remedy: 'Choose another model.' },
  'rate-limited': {
    message: 'The service is limiting the rate of requests.',
    remedy: "Wait a minute and run again, or lower Pollux's requests per minute.",
  },
  'quota-exhausted': {
    message: 'The quota for this model is used up.',
    remedy: 'Wait until it resets, choose another model, or set a fallback model.',
  },
  'service-unavailable': {
    message: 'The service is unavailable.',
    remedy: 'Run again in a few minutes, or choose another model.',
  },
  network: {
    message: 'The connection to the service failed.',
    remedy: 'Check the network, the proxy and any custom endpoint, then run again.',
  },
  blocked: {
    message: 'The service blocked the answer.',
    remedy: 'Reword the question or focus, or analyse fewer files.',
  },
  'empty-answer': { message: 'The model gave no answer.', remedy: 'Run again, or choose another model.' },
  'turn-limit': {
    message: 'The model was still calling tools when it reached the limit on turns.',
    remedy: 'Ask a narrower question, or analyse fewer files.',
  },
  'text-loop': {
    message: 'The model kept repeating the same text, so its task was stopped.',
    remedy: 'Run again, or choose another model.',
  },
  'prompt-too-large': {
    message: "The request does not fit in the model's context window.",
    remedy: 'Analyse fewer files at once, or choose a model with a larger window.',
  },
  'tools-refused': { message: 'This model takes no tools.', remedy: 'Choose another model.' },
  'tool-lock-broken': { message: 'The runtime ran a tool that Pollux forbids, so Pollux stopped it.' },
  aborted: { message: 'The request was stopped.' },
  'runtime-error': { message: 'The request to the model failed.', remedy: CHECK_SETUP },
};

/** Words failures for one runtime, which adds its own remedies and help links to the common ones. */
export function failureMaker(own: Partial<Record<FailureCode, Partial<Advice>>>): FailureMaker {
  return (code, detail) => {
    const advice = { ...ADVICE[code], ...own[code] };
    return { code, ...advice, message: detail ? `${advice.message} ${detail}` : advice.message };
  };
}

export const commonFailure: FailureMaker = failureMaker({});

/** Carries a failure out of the steps of a run. */
export class FailureError extends Error {
  override readonly name = 'FailureError';

  constructor(readonly failure: RuntimeFailure) {
    super(failure.message);
  }
}

export function failureOf(error: unknown, failure: FailureMaker = commonFailure): RuntimeFailure {
  return error instanceof FailureError ? error.failure : failure('runtime-error', messageOf(error));
}
