import * as vscode from 'vscode';
import type { Log } from '../../base/log';
import { checkSetup } from '../../executor/models/check-setup';
import type { Backend } from '../backend';
import { openFolders } from '../editor/documents';
import { openLink } from '../editor/navigation';
import { withProgress } from '../editor/with-progress';
import { chooseModel } from './choose-model';
import { askKeyFor } from './prompts';
import { leadTo, remediesFor } from './remedies';
import { describeSetup } from './setup-text';

interface Action extends vscode.MessageItem {
  run?(): unknown;
}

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
  const remedy = lead && problem && remediesFor(lead.name, problem)[0];
  const actions: (Action | false | undefined)[] = [
    lead &&
      (!problem || lead.isUnlisted) &&
      !live && { title: 'Run Live Check', run: () => showSetup(backend, log, true) },
    runtime &&
      remedy === 'key' && {
        title: 'Set API Key',
        run: async () => confirmKey(await askKeyFor(runtime, backend.keys)),
      },
    { title: 'Choose Model', run: () => chooseModel(backend) },
    !!problem?.helpUrl && { title: 'Open Help', run: () => openLink(problem.helpUrl ?? '') },
    remedy && remedy !== 'key' && { title: 'Open Settings', run: () => leadTo('settings') },
    { title: 'Close', isCloseAffordance: true },
  ];
  const offered = actions.filter((action) => !!action);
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
