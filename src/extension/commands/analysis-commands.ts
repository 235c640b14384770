import * as vscode from 'vscode';
import type { AnalysisType } from '../../report/report';
import type { EditorContextTracker } from '../editor/editor-context-tracker';
import { pickRow } from '../editor/pick-row';
import { type ChosenRun, chooseRun } from '../pickers/run-picker';
import type { RunController } from '../runs/run-controller';
import type { CommandHandlers, CommandId } from './command-ids';
import { fileTargets, folderTargets, selectionTargets, type Target, workspaceTargets } from './targets';

type Stem = Exclude<AnalysisType, 'search' | 'verify'> | 'explainFile' | 'analyseWithFocus' | 'cancel';
type AnalysisCommand = Extract<CommandId, `pollux.${Stem}${string}`>;

export function analysisCommands(
  runs: RunController,
  editors: EditorContextTracker,
): Pick<CommandHandlers, AnalysisCommand> {
  const run = async (type: AnalysisType, targets: Target[], focus?: string, name?: string): Promise<void> => {
    await Promise.all(targets.map((target) => runs.start({ type, name, ...target, focus })));
  };
  return {
    'pollux.security': async () => run('security', await workspaceTargets({ offerAll: true })),
    'pollux.security.folder': async (...args) => run('security', await folderTargets(args)),
    'pollux.security.file': (...args) => run('security', fileTargets(args, editors.current)),
    'pollux.security.selection': () => run('security', selectionTargets(editors.current)),
    'pollux.overview': async () => run('overview', await workspaceTargets({ offerAll: true })),
    'pollux.overview.folder': async (...args) => run('overview', await folderTargets(args)),
    'pollux.explainFile': (...args) => run('overview', fileTargets(args, editors.current)),
    'pollux.architecture': async () => run('architecture', await workspaceTargets({ offerAll: true })),
    'pollux.architecture.folder': async (...args) => run('architecture', await folderTargets(args)),
    'pollux.dependencies': async () => run('dependencies', await workspaceTargets({ offerAll: true })),
    'pollux.dependencies.folder': async (...args) => run('dependencies', await folderTargets(args)),
    'pollux.coverage': async () => run('coverage', await workspaceTargets({ offerAll: true })),
    'pollux.coverage.folder': async (...args) => run('coverage', await folderTargets(args)),
    'pollux.ask': async () => run('ask', await workspaceTargets({ offerAll: false })),
    'pollux.ask.folder': async (...args) => run('ask', await folderTargets(args)),
    'pollux.ask.file': (...args) => run('ask', fileTargets(args, editors.current)),
    'pollux.ask.selection': () => run('ask', selectionTargets(editors.current)),
    'pollux.analyseWithFocus': async () => {
      const choice = await chooseFocusedRun(editors.current);
      return choice && run(choice.type, choice.targets, choice.focus, choice.name);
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
