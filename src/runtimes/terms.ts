// What services say of their prices and of what they do with a request. The consent question shows it.
import type { Terms } from '../report/plan';

export const GEMINI_API_TERMS: Terms = {
  cost: 'With a paid key, Google bills each token. An unpaid key has a small daily quota',
  dataUse:
    'With an unpaid key, Google may train its models on the code and have people read it, except in the EEA, Switzerland and the UK. With a paid key it does neither',
};

export const VERTEX_TERMS: Terms = { cost: 'Google bills each token to your Cloud account' };

export const CODE_ASSIST_TERMS: Terms = {
  cost: 'Each request, and each round of tool calls, counts against your daily Code Assist quota',
  dataUse: 'Under a paid licence, Google does not train its models on the code',
};

export const COPILOT_TERMS: Terms = {
  cost: 'Each request, and each round of tool calls, is charged to your Copilot plan at the model’s rate',
  dataUse:
    'On Copilot Free, Pro and Pro+, GitHub may train models on the code unless you have opted out. On Business and Enterprise it does not',
};

const BY_HOST = new Map<string, Terms>([
  ['generativelanguage.googleapis.com', GEMINI_API_TERMS],
  [
    'api.openai.com',
    {
      cost: 'OpenAI bills each token',
      dataUse:
        'OpenAI may keep the code for 30 days to watch for abuse, and trains on it only if you have opted in',
    },
  ],
  [
    'openrouter.ai',
    {
      cost: 'OpenRouter bills each token, except for its free models',
      dataUse:
        'OpenRouter passes the code on to a provider, which may keep it, and may train on it if your privacy settings there allow that',
    },
  ],
]);

/** Undefined for a host of which nothing is known. */
export function termsAt(host: string | undefined): Terms | undefined {
  return BY_HOST.get(host ?? '');
}
