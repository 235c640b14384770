import * as vscode from 'vscode';
import type { Readiness } from '../../runtimes/runtime';
import { API_KEY_SECRET, type Backend } from '../backend';
import { openFolders } from '../editor/documents';
import { openLink } from '../editor/navigation';
import { requireTrust } from '../editor/trust';
import type { OutputLog } from '../output-log';
import type { CommandHandlers } from './command-ids';

interface Check {
  title: string;
  destination: string;
  readiness: Readiness;
}

interface Action extends vscode.MessageItem {
  run?(): unknown;
}

const KEY_PROBLEMS = new Set(['not-signed-in', 'bad-key', 'account-ineligible']);

export function setupCommands(
  backend: Backend,
  secrets: vscode.SecretStorage,
  log: OutputLog,
): Pick<CommandHandlers, 'pollux.checkSetup' | 'pollux.setApiKey' | 'pollux.clearApiKey'> {
  async function checkSetup(live: boolean): Promise<void> {
    requireTrust('Checking the set-up');
    for (const check of await runChecks(backend, live)) {
      const { problem } = check.readiness;
      const headline = problem
        ? `${check.title} is not ready`
        : `${check.title} is ready${live ? ', and the model answered' : ''}`;
      const detail = describeCheck(check, live);
      log.info(`${headline}\n${detail}`);
      const actions: (Action | false)[] = [
        !problem && !live && { title: 'Run Live Check', run: () => checkSetup(true) },
        KEY_PROBLEMS.has(problem?.code ?? '') && { title: 'Set API Key', run: () => setApiKey(secrets) },
        !!problem?.helpUrl && { title: 'Open Help', run: () => openLink(problem.helpUrl ?? '') },
        !!problem && { title: 'Open Settings', run: openSettings },
        { title: 'Close', isCloseAffordance: true },
      ];
      const offered = actions.filter((action) => action !== false);
      const choice = problem
        ? await vscode.window.showWarningMessage(headline, { modal: true, detail }, ...offered)
        : await vscode.window.showInformationMessage(headline, { modal: true, detail }, ...offered);
      await choice?.run?.();
    }
  }

  return {
    'pollux.checkSetup': () => checkSetup(false),
    'pollux.setApiKey': () => setApiKey(secrets),
    'pollux.clearApiKey': async () => {
      await secrets.delete(API_KEY_SECRET);
      void vscode.window.showInformationMessage(
        'Pollux keeps no API key now. Gemini CLI’s own sign-in is used.',
      );
    },
  };
}

/** Empty if the user cancels. */
async function runChecks(backend: Backend, live: boolean): Promise<Check[]> {
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: live ? 'Pollux: making one small model request' : 'Pollux: checking the set-up',
    cancellable: true,
  };
  return vscode.window.withProgress(options, async (_progress, token) => {
    const abort = new AbortController();
    token.onCancellationRequested(() => abort.abort());
    const { checkSetup } = await import('../../executor/check-setup');
    const { settings } = await backend.settings(openFolders()[0]);
    const checks = await checkSetup(await backend.runtimes(settings), settings, {
      live,
      signal: abort.signal,
    });
    return abort.signal.aborted ? [] : checks;
  });
}

function describeCheck({ destination, readiness: { problem, facts } }: Check, live: boolean): string {
  const paragraphs = [
    problem?.message,
    problem?.remedy,
    [...facts.map(({ label, value }) => `${label}: ${value}`), `Code would go to: ${destination}`].join('\n'),
    !problem &&
      !live &&
      'A live check also tests the key and the account, with one small request and no code.',
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

async function openSettings(): Promise<void> {
  await vscode.commands.executeCommand('workbench.action.openSettings', 'pollux.geminiCli');
}

async function setApiKey(secrets: vscode.SecretStorage): Promise<void> {
  const key = await vscode.window.showInputBox({
    title: 'Gemini API Key',
    prompt: 'From aistudio.google.com/apikey. It is kept in the editor’s secret storage.',
    password: true,
    ignoreFocusOut: true,
    validateInput: (text) => (/^\S+$/.test(text.trim()) ? undefined : 'Paste the key alone, without spaces.'),
  });
  if (key !== undefined) {
    await secrets.store(API_KEY_SECRET, key.trim());
    void vscode.window.showInformationMessage('The API key is stored. “Pollux: Check Setup” can test it.');
  }
}
