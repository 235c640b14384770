import type { Problem } from '../../report/report';

/** What the user can do about a runtime that is not ready. */
export type Remedy = 'key' | 'address' | 'install-cli' | 'sign-in' | 'find-provider' | 'settings';

export const REMEDY_LABELS: Record<Remedy, string> = {
  key: 'Enter an API key',
  address: 'Enter the server’s address',
  'install-cli': 'Install or update Gemini CLI',
  'sign-in': 'Sign in to Gemini CLI',
  'find-provider': 'Find an extension that provides models',
  settings: 'Open Pollux’s settings',
};

const KEY_PROBLEMS = new Set(['not-signed-in', 'bad-key', 'account-ineligible']);

/** The likeliest first. */
export function remediesFor(runtime: string, { code }: Problem): [Remedy, ...Remedy[]] {
  if (runtime === 'vscode') {
    return [code === 'not-installed' ? 'find-provider' : 'settings'];
  }
  if (KEY_PROBLEMS.has(code)) {
    if (runtime === 'openai') {
      return ['key', 'address'];
    }
    return runtime === 'gemini-cli' && code === 'not-signed-in' ? ['key', 'sign-in'] : ['key'];
  }
  if (runtime === 'openai') {
    return code === 'not-installed' ? ['address'] : ['address', 'key'];
  }
  const needsInstalling = code === 'not-installed' || code === 'version-too-old';
  return runtime === 'gemini-cli' && needsInstalling ? ['install-cli', 'settings'] : ['settings'];
}
