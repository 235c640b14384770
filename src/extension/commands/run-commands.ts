import * as vscode from 'vscode';
import type { Backend } from '../backend';
import type { EditorContextTracker } from '../editor/editor-context-tracker';
import { pickRow } from '../editor/pick-row';
import { requireTrust } from '../editor/trust';
import type { OutputLog } from '../output-log';
import { pickBase } from '../pickers/base-picker';
import { pickDependent } from '../pickers/dependents-picker';
import { type ChosenRun, chooseRun } from '../pickers/run-picker';
import { SARIF_FILTERS } from '../reports/export-report';
import type { RunController } from '../runs/run-controller';
import type { CommandHandlers } from './declarations';
import { nameOrFileTargets, workspaceTargets } from './targets';

type RunCommand =
  | 'pollux.reviewChanges'
  | 'pollux.importSarif'
  | 'pollux.dependents'
  | 'pollux.analyseWithFocus'
  | 'pollux.cancel';

interface Parts {
  backend: Backend;
  runs: RunController;
  editors: EditorContextTracker;
  log: OutputLog;
}

/** Commands that start or end runs through a dialog of their own. */
export function runCommands({ backend, runs, editors, log }: Parts): Pick<CommandHandlers, RunCommand> {
  return {
    'pollux.reviewChanges': async () => {
      requireTrust('Reviewing changes');
      for (const target of await workspaceTargets({ offerAll: false })) {
        const since = await pickBase(target.folder);
        if (since !== undefined) {
          await runs.start({ type: 'security', ...target, since });
        }
      }
    },
    'pollux.importSarif': async () => {
      for (const target of await workspaceTargets({ offerAll: false })) {
        const uris = await vscode.window.showOpenDialog({
          title: 'Import SARIF',
          defaultUri: target.folder.uri,
          canSelectMany: true,
          filters: SARIF_FILTERS,
          openLabel: 'Import',
        });
        if (uris?.length) {
          await runs.start({ type: 'security', ...target, sarifFiles: uris.map(({ fsPath }) => fsPath) });
        }
      }
    },
    'pollux.dependents': async (...args) => {
      for (const target of nameOrFileTargets(args, editors.current)) {
        await pickDependent(target, backend, log);
      }
    },
    'pollux.analyseWithFocus': async () => {
      const chosen = await chooseFocusedRun(editors.current);
      if (chosen) {
        const { analysis, targets, focus } = chosen;
        await Promise.all(targets.map((target) => runs.start({ ...analysis, ...target, focus })));
      }
    },
    'pollux.cancel': () => cancel(runs),
  };
}

async function chooseFocusedRun(
  editor: vscode.TextEditor | undefined,
): Promise<(ChosenRun & { focus: string }) | undefined> {
  const option = await chooseRun(editor, 'without-question');
  if (!option) {
    return undefined;
  }
  const focus = await vscode.window.showInputBox({
    title: option.label,
    prompt: 'What should the model pay most attention to?',
    placeHolder: 'File uploads, and who may read them',
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() === '' ? 'Type what to focus on.' : undefined),
  });
  return focus === undefined ? undefined : { ...option, focus: focus.trim() };
}

async function cancel(runs: RunController): Promise<void> {
  const activities = runs.activities.all;
  const all = { label: 'All Analyses', activities };
  const each = activities.map((activity) => ({
    label: `${activity.title}: ${activity.folder.name}`,
    description: activity.progress()?.message,
    activities: [activity],
  }));
  const choice = each.length > 1 ? await pickRow([all, ...each], { placeHolder: 'Cancel which?' }) : all;
  for (const activity of choice?.activities ?? []) {
    activity.cancel();
  }
}
