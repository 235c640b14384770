import type * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { dedent } from '../../base/text';
import type { EditorContextTracker } from '../editor/editor-context-tracker';
import type { RunController } from '../runs/run-controller';
import type { CommandHandlers, CommandId } from './command-ids';
import { folderTargets, type Target, workspaceTargets } from './targets';

type VerifyCommand = Extract<CommandId, `pollux.verify${string}`>;

/** Indentation, a bullet or number, and a task box. */
const ITEM_START = /^\s*(?:(?:[-*+]|\d+[.)])\s*(?:\[[ xX]\]\s*)?)?$/;

export function verifyCommands(
  runs: RunController,
  editors: EditorContextTracker,
): Pick<CommandHandlers, VerifyCommand> {
  const verify = async (targets: Target[], question?: string): Promise<void> => {
    await Promise.all(targets.map((target) => runs.start({ type: 'verify', ...target, question })));
  };
  return {
    'pollux.verify': async () => verify(await workspaceTargets({ offerAll: false })),
    'pollux.verify.folder': async (...args) => verify(await folderTargets(args)),
    'pollux.verify.selection': async () => {
      const claim = selectedClaim(editors.current);
      // The selection is the claim, not the scope: the whole folder is searched.
      await verify(await workspaceTargets({ offerAll: false }), claim);
    },
  };
}

function selectedClaim(editor: vscode.TextEditor | undefined): string {
  const selections = editor?.selections.filter(({ isEmpty }) => !isEmpty) ?? [];
  const parts = selections
    .sort((a, b) => a.start.compareTo(b.start))
    .map((selection) => editor && withItemStart(editor.document, selection));
  const claim = dedent(parts.join('\n'));
  if (claim === '') {
    throw new InputError('Nothing is selected. Select a claim or a list of requirements, then try again.');
  }
  return claim;
}

/** A selection often begins just after the first item's bullet. */
function withItemStart(document: vscode.TextDocument, selection: vscode.Selection): string {
  const before = document.lineAt(selection.start.line).text.slice(0, selection.start.character);
  return `${ITEM_START.test(before) ? before : ''}${document.getText(selection)}`;
}
