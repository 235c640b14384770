import { messageOf } from '../../report/errors';
import type { FailureCode, RuntimeFailure } from '../runtime';

const DOCS = 'https://geminicli.com/docs';
const INSTALLATION = `${DOCS}/get-started/installation/`;
const AUTHENTICATION = `${DOCS}/get-started/authentication/`;
const QUOTA = `${DOCS}/resources/quota-and-pricing/`;
const TROUBLESHOOTING = `${DOCS}/resources/troubleshooting/`;
const POLICIES = `${DOCS}/reference/policy-engine/`;
const API_DOCS = 'https://ai.google.dev/gemini-api/docs';

const ADVICE: Record<FailureCode, Omit<RuntimeFailure, 'code'>> = {
  'not-installed': {
    message: 'Gemini CLI is not installed, or Pollux cannot find it.',
    remedy: "Run `npm install -g @google/gemini-cli`, or give its full path in Pollux's executable setting.",
    helpUrl: INSTALLATION,
  },
  'version-too-old': {
    message: 'Gemini CLI is too old.',
    remedy: 'Update it with `npm install -g @google/gemini-cli@latest`.',
    helpUrl: INSTALLATION,
  },
  'not-signed-in': {
    message: 'Gemini CLI is not signed in.',
    remedy: 'Set GEMINI_API_KEY, store a key in the editor, or run `gemini` in a terminal and sign in.',
    helpUrl: AUTHENTICATION,
  },
  'bad-key': {
    message: 'The service rejected the API key.',
    remedy: 'Create a key at https://aistudio.google.com/apikey and put it in place of the old one.',
    helpUrl: `${API_DOCS}/api-key`,
  },
  'account-ineligible': {
    message: 'This Google account is no longer eligible for Gemini CLI.',
    remedy:
      'Signing in again will not help. Use a Gemini API key, Vertex AI, or a Code Assist Standard or Enterprise licence.',
    helpUrl: AUTHENTICATION,
  },
  'permission-denied': {
    message: 'The service denied permission.',
    remedy: 'Check that the key or account may use this model, and that its project has the API enabled.',
    helpUrl: `${API_DOCS}/troubleshooting`,
  },
  'model-not-found': {
    message: 'The service does not know this model.',
    remedy: 'Choose another model, such as `flash` or `pro`.',
    helpUrl: `${API_DOCS}/models`,
  },
  'rate-limited': {
    message: 'The service is limiting the rate of requests.',
    remedy: "Wait a minute and run again, or lower Pollux's requests per minute.",
    helpUrl: QUOTA,
  },
  'quota-exhausted': {
    message: 'The quota for this model is used up.',
    remedy: 'Wait until it resets, choose another model, or set a fallback model.',
    helpUrl: QUOTA,
  },
  'service-unavailable': {
    message: 'The service is unavailable.',
    remedy: 'Run again in a few minutes, or choose another model.',
    helpUrl: `${API_DOCS}/troubleshooting`,
  },
  network: {
    message: 'The connection to the service failed.',
    remedy: 'Check the network, the proxy and any custom endpoint, then run again.',
    helpUrl: TROUBLESHOOTING,
  },
  blocked: {
    message: 'The service blocked the answer.',
    remedy: 'Reword the question or focus, or analyse fewer files.',
    helpUrl: `${API_DOCS}/safety-settings`,
  },
  'empty-answer': {
    message: 'The model gave no answer.',
    remedy: 'Run again, or choose another model.',
    helpUrl: TROUBLESHOOTING,
  },
  'turn-limit': {
    message: 'The model was still calling tools when it reached the limit on turns.',
    remedy: 'Ask a narrower question, or analyse fewer files.',
    helpUrl: TROUBLESHOOTING,
  },
  'prompt-too-large': {
    message: "The request does not fit in the model's context window.",
    remedy: 'Analyse fewer files at once.',
    helpUrl: `${API_DOCS}/tokens`,
  },
  'tool-lock-broken': {
    message: 'Gemini CLI ran a tool that Pollux forbids, so Pollux stopped it.',
    remedy:
      "System-wide Gemini CLI settings or policies outrank Pollux's. Ask your administrator about them.",
    helpUrl: POLICIES,
  },
  aborted: { message: 'The request was stopped.' },
  'runtime-error': {
    message: 'Gemini CLI failed.',
    remedy: 'Run `pollux doctor --live`, or "Pollux: Check Setup" in the editor.',
    helpUrl: TROUBLESHOOTING,
  },
};

/** `detail` follows the code's own sentence. */
export function failure(code: FailureCode, detail?: string): RuntimeFailure {
  const advice = ADVICE[code];
  return { code, ...advice, message: detail ? `${advice.message} ${detail}` : advice.message };
}

export function toolsUnavailable(): RuntimeFailure {
  return {
    code: 'runtime-error',
    message: "Gemini CLI could not use Pollux's read-only tools, so the model could not read the code.",
    remedy:
      'Allow connections to 127.0.0.1, and check that no system-wide Gemini CLI setting or policy blocks the MCP server `pollux`.',
    helpUrl: `${DOCS}/tools/mcp-server/`,
  };
}

/** Carries a failure out of the steps that prepare a run. */
export class FailureError extends Error {
  override readonly name = 'FailureError';

  constructor(readonly failure: RuntimeFailure) {
    super(failure.message);
  }
}

export function failureOf(error: unknown): RuntimeFailure {
  return error instanceof FailureError ? error.failure : failure('runtime-error', messageOf(error));
}
