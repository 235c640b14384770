import * as vscode from 'vscode';
import type { EditorCommand } from '../../analyses/descriptor';
import { type AnalysisChoice, BUILT_INS } from '../../analyses/registry';
import { requireFolders, type Target, targetsFor } from '../commands/targets';
import { teamRows } from '../custom/team-analyses';
import { pickRow } from '../editor/pick-row';

/** A picker's row that stands for an analysis. */
export interface RunRow extends vscode.QuickPickItem {
  analysis: AnalysisChoice;
  targets: () => Promise<Target[]>;
}

export interface ChosenRun {
  label: string;
  analysis: AnalysisChoice;
  /** At least one. */
  targets: Target[];
}

export async function chooseRun(
  editor: vscode.TextEditor | undefined,
  kinds: 'any' | 'without-question',
): Promise<ChosenRun | undefined> {
  requireFolders();
  const builtIn = BUILT_INS.filter(({ options }) => kinds === 'any' || !options.question).flatMap(
    ({ type, editorCommands }) =>
      editorCommands
        .filter((command) => isOffered(command, editor))
        .map(
          ({ title, target }): RunRow => ({
            label: title,
            analysis: { type },
            targets: () => targetsFor(target, { args: [], editor, offerAll: true }),
          }),
        ),
  );
  // No team's analysis runs in Restricted Mode.
  const teams = vscode.workspace.isTrusted ? await teamRows() : [];
  const row = await pickRow([...builtIn, ...teams], { placeHolder: 'Which analysis?' });
  const targets = (await row?.targets()) ?? [];
  return row && targets.length > 0 ? { label: row.label, analysis: row.analysis, targets } : undefined;
}

function isOffered(
  { target, isListed = false }: EditorCommand,
  editor: vscode.TextEditor | undefined,
): boolean {
  switch (target) {
    case 'workspace':
      return true;
    case 'folder':
      return isListed;
    case 'file':
      return isListed && editor !== undefined;
    case 'selection':
    case 'selected-question':
      return isListed && editor?.selection.isEmpty === false;
  }
}
