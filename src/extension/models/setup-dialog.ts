import * as vscode from 'vscode';
import type { Log } from '../../base/log';
import { checkSetup } from '../../executor/models/check-setup';
import type { Backend } from '../backend';
import { openFolders } from '../editor/documents';
import { openLink } from '../editor/navigation';
import { withProgress } from '../editor/with-progress';
import { chooseModel } from './choose-model';
import { leadTo } from './lead-to';
import { askKeyFor } from './prompts';
import { describeSetup, type SetupButton, setupButtons } from './setup-text';

/** Checks every runtime, and tells the result in one dialog. */
export async function showSetup(backend: Backend, log: Log, live = false): Promise<void> {
  const { settings } = await backend.settings(openFolders()[0]);
  const runtimes = await backend.runtimes(settings);
  const checks = await withProgress(
    live ? 'giving the model a small task' : 'checking the set-up',
    (signal) => checkSetup(runtimes, settings, { live, listModels: 'in-use', signal }),
  );
  if (!checks) {
    return;
  }
  const { lead, headline, detail } = describeSetup(checks, settings.runtime);
  log.info(`${headline}\n${detail}`);

  const problem = lead?.readiness.problem;
  const runtime = runtimes.find(({ name }) => name === lead?.name);
  const actions: Record<SetupButton, () => unknown> = {
    'Run Live Check': () => showSetup(backend, log, true),
    'Set API Key': async () => confirmKey(!!runtime && (await askKeyFor(runtime, backend.keys))),
    'Choose Model': () => chooseModel(backend),
    'Open Help': () => openLink(problem?.helpUrl ?? ''),
    'Open Settings': () => leadTo('settings'),
  };
  const offered: (vscode.MessageItem & { run?(): unknown })[] = [
    ...setupButtons(lead, live).map((title) => ({ title, run: actions[title] })),
    { title: 'Close', isCloseAffordance: true },
  ];
  const isWell = lead ? !problem : settings.runtime === 'none';
  const choice = isWell
    ? await vscode.window.showInformationMessage(headline, { modal: true, detail }, ...offered)
    : await vscode.window.showWarningMessage(headline, { modal: true, detail }, ...offered);
  await choice?.run?.();
}

export function confirmKey(isStored: boolean): void {
  if (isStored) {
    void vscode.window.showInformationMessage('The API key is stored. “Pollux: Check Setup” can test it.');
  }
}
