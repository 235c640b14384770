import * as vscode from 'vscode';
import { settingsSchema } from '../../config/settings';
import type { KeyOwner } from '../../runtimes/create-runtimes';
import { parseEndpoint } from '../../runtimes/endpoint';
import type { Runtime } from '../../runtimes/runtime';
import type { StoredKeys } from './stored-keys';

const OLLAMA = 'http://localhost:11434/v1';
const KEPT = 'It is kept in the editor’s secret storage';

/** False if the user leaves. */
function askGeminiKey(keys: StoredKeys): Promise<boolean> {
  const prompt = `From aistudio.google.com/apikey. ${KEPT}.`;
  return askKey(keys, { service: 'gemini' }, { title: 'Gemini API Key', prompt });
}

/** Asks for the key that this runtime takes. False if the user leaves. */
export async function askKeyFor(runtime: Runtime, keys: StoredKeys): Promise<boolean> {
  if (runtime.name !== 'openai') {
    return askGeminiKey(keys);
  }
  const { id, label } = await runtime.destination();
  const prompt = `${label} gets this key, and no other address does. ${KEPT}.`;
  return askKey(keys, { service: 'openai', destination: id }, { title: 'Server API Key', prompt });
}

async function askKey(keys: StoredKeys, owner: KeyOwner, box: vscode.InputBoxOptions): Promise<boolean> {
  const key = await ask({
    ...box,
    password: true,
    // A header cannot carry other characters, and the error about that would quote the key.
    validateInput: (text) =>
      /^[!-~]+$/.test(text.trim()) ? undefined : 'Paste the key alone, without spaces or accents.',
  });
  if (key !== undefined) {
    await keys.set(owner, key);
  }
  return key !== undefined;
}

export function askAddress(current: string | undefined): Promise<string | undefined> {
  return ask({
    title: 'Server Address',
    prompt: `Such as ${OLLAMA} for Ollama, or https://api.openai.com/v1. Your code would go there.`,
    value: current || OLLAMA,
    validateInput: (text) => faultInAddress(text.trim()),
  });
}

function faultInAddress(address: string): string | undefined {
  if (!parseEndpoint(address)) {
    return 'Give an address that starts with http:// or https://.';
  }
  const { username, password, search } = new URL(address);
  return username || password || search
    ? 'Leave out the password or query: the address goes in your settings. Pollux asks for a key next, if one is needed.'
    : undefined;
}

export function askModelName(): Promise<string | undefined> {
  return ask({
    title: 'Model Name',
    prompt: 'As the service spells it.',
    validateInput: (text) =>
      settingsSchema.shape.model.safeParse(text.trim()).data ? undefined : 'This is not a model name.',
  });
}

async function ask(box: vscode.InputBoxOptions): Promise<string | undefined> {
  return (await vscode.window.showInputBox({ ...box, ignoreFocusOut: true }))?.trim();
}
