import * as vscode from 'vscode';
import type { Backend } from '../backend';
import { openFolders } from '../editor/documents';
import { requireTrust } from '../editor/trust';
import type { OutputLog } from '../output-log';
import type { CommandHandlers } from './declarations';

type SetupCommand =
  | 'pollux.chooseModel'
  | 'pollux.checkSetup'
  | 'pollux.setApiKey'
  | 'pollux.clearApiKey'
  | 'pollux.setServerKey'
  | 'pollux.clearServerKey';

/** The dialogs are loaded on first use, to keep activation light. */
export function setupCommands(backend: Backend, log: OutputLog): Pick<CommandHandlers, SetupCommand> {
  async function setKey(runtimeName: string): Promise<void> {
    const { askKeyFor } = await import('../models/prompts');
    const { confirmKey } = await import('../models/setup-dialog');
    const { settings } = await backend.settings(openFolders()[0]);
    const runtime = (await backend.runtimes(settings)).find(({ name }) => name === runtimeName);
    confirmKey(!!runtime && (await askKeyFor(runtime, backend.keys)));
  }

  return {
    'pollux.chooseModel': async () => {
      requireTrust('Choosing a model');
      await (await import('../models/choose-model')).chooseModel(backend);
    },
    'pollux.checkSetup': async () => {
      requireTrust('Checking the set-up');
      await (await import('../models/setup-dialog')).showSetup(backend, log);
    },
    'pollux.setApiKey': () => setKey('gemini-api'),
    'pollux.setServerKey': () => setKey('openai'),
    'pollux.clearApiKey': async () => {
      await backend.keys.clear('gemini');
      void vscode.window.showInformationMessage(
        'Pollux keeps no Gemini API key now. GEMINI_API_KEY or Gemini CLI’s own sign-in is used.',
      );
    },
    'pollux.clearServerKey': async () => {
      await backend.keys.clear('openai');
      void vscode.window.showInformationMessage(
        'Pollux keeps no key for a server now. OPENAI_API_KEY is used, if it is set.',
      );
    },
  };
}
