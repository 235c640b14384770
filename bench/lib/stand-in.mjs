import { loadInternals } from './internals.mjs';

const MODULES = ['../test/support/gemini-stand-in', '../test/support/gemini-env'];
const SIGNED_IN_BY_KEY = { security: { auth: { selectedType: 'gemini-api-key' } } };

/** An answer that confirms each finding that the prompt gives to judge. */
export function confirmAll(prompt) {
  const ids = [...prompt.matchAll(/^\{"id":"(\w+)"/gm)];
  return { verdicts: ids.map(([, id]) => ({ id, verdict: 'confirmed', reason: 'Nothing guards it.' })) };
}

/** Runs `work` with the tests' loopback stand-in for Google, and an environment that knows only that. */
export async function withStandIn(bench, answerTo, work) {
  const support = await loadInternals(MODULES, await bench.tempFolder());
  const google = await support.startGeminiStandIn((request) => ({
    text: JSON.stringify({ summary: 'Reviewed.', findings: [], ...answerTo(support.promptOf(request)) }),
  }));
  const env = support.geminiEnv(google.url, { settings: SIGNED_IN_BY_KEY });
  try {
    return await work({ google, env });
  } finally {
    await google.close();
    support.removeGeminiEnv(env);
  }
}
