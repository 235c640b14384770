import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import type { ProposedEdit } from '../../report/details/edit';
import { hashText } from '../../workspace/text';
import { confinedPath } from '../editor/confined-path';
import { type Folder, readCurrentText, toEditorRange } from '../editor/documents';
import { columnForCode } from '../editor/navigation';
import { shortLine, withoutLinks } from '../editor/plain-text';
import { describeChecks, editedText, failsChecks } from './fix-text';

const SCHEME = 'pollux-fix';
const LONGEST_SUMMARY = 400;

export interface Proposal {
  folder: Folder;
  edit: ProposedEdit;
  /** Of the text that the edit was made for. */
  hash: string | undefined;
  summary: string;
  /** How to get another, if not through Suggest Fix. */
  remedy?: string;
}

/** Shows a suggested fix as a diff, and applies it only when the user says so. */
export class FixPreviews implements vscode.TextDocumentContentProvider, vscode.Disposable {
  /** By the id in the address of both sides of the diff. */
  private readonly open = new Map<string, Proposal & { before: string }>();
  /** The ids of those whose message has not been answered. */
  private readonly asking = new Set<string>();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const preview of closed.map(previewIn)) {
        if (preview && tabsOf(preview).length === 0) {
          void this.withdrawMessage(preview);
        }
      }
    }),
  );

  provideTextDocumentContent({ query, fragment }: vscode.Uri): string | undefined {
    const proposal = this.open.get(query);
    return proposal && (fragment === 'after' ? editedText(proposal.before, proposal.edit) : proposal.before);
  }

  async show(proposal: Proposal): Promise<void> {
    const { folder, edit, summary } = proposal;
    const before = await readCurrentText(folder, edit.file);
    requireAnalysedText(before, proposal);
    const id = randomUUID();
    this.open.set(id, { ...proposal, before });

    const side = (fragment: string): vscode.Uri =>
      vscode.Uri.from({ scheme: SCHEME, path: `/${edit.file}`, query: id, fragment });
    const title = `Suggested Fix: ${posix.basename(edit.file)}`;
    const options: vscode.TextDocumentShowOptions = { viewColumn: columnForCode(), preview: false };
    await vscode.commands.executeCommand('vscode.diff', side('before'), side('after'), title, options);

    const remark = summary.trim() === '' ? '' : ` The model says: ${shortLine(summary, LONGEST_SUMMARY)}`;
    const message = withoutLinks(`${title}. ${describeChecks(edit)}${remark}`);
    this.asking.add(id);
    const choice = failsChecks(edit)
      ? await vscode.window.showWarningMessage(message, 'Discard', 'Apply')
      : await vscode.window.showInformationMessage(message, 'Apply', 'Discard');
    this.asking.delete(id);
    // The diff's own buttons may have settled it, and they remain if the message is only closed.
    if (choice && this.open.has(id)) {
      await (choice === 'Apply' ? this.apply(side('after')) : this.discard(side('after')));
    }
  }

  async apply(preview: vscode.Uri): Promise<void> {
    const proposal = this.open.get(preview.query);
    await this.discard(preview);
    if (!proposal) {
      throw new InputError('This fix is no longer available. Run Suggest Fix again.');
    }
    const { folder, edit } = proposal;
    const document = await vscode.workspace.openTextDocument(
      await confinedPath(folder.uri.fsPath, edit.file),
    );
    // The editor's copy can be a moment behind the disk, so both must match.
    requireAnalysedText(await readCurrentText(folder, edit.file), proposal);
    requireAnalysedText(document.getText(), proposal);
    const change = new vscode.WorkspaceEdit();
    for (const replacement of edit.replacements) {
      change.replace(document.uri, toEditorRange(replacement), replacement.text);
    }
    if (!(await vscode.workspace.applyEdit(change))) {
      throw new InputError(`The fix was not applied: ${edit.file} has changed or is read-only.`);
    }
    const [first] = edit.replacements;
    const start = first && toEditorRange(first).start;
    await vscode.window.showTextDocument(document, {
      viewColumn: columnForCode(document.uri),
      selection: start && new vscode.Range(start, start),
    });
  }

  async discard(preview: vscode.Uri): Promise<void> {
    this.open.delete(preview.query);
    await this.withdrawMessage(preview);
    await vscode.window.tabGroups.close(tabsOf(preview));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** An extension cannot close its message. It can only send the toasts to the notification centre. */
  private async withdrawMessage({ query }: vscode.Uri): Promise<void> {
    if (this.asking.delete(query)) {
      await vscode.commands.executeCommand('notifications.hideToasts');
    }
  }
}

function tabsOf({ query }: vscode.Uri): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter((tab) => previewIn(tab)?.query === query);
}

export function previewIn(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input;
  return input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME
    ? input.modified
    : undefined;
}

function requireAnalysedText(text: string | undefined, proposal: Proposal): asserts text is string {
  const { edit, hash, remedy = 'Run Suggest Fix again.' } = proposal;
  if (text === undefined || hashText(text) !== hash) {
    throw new InputError(
      `${edit.file} has changed since the fix was asked for, so nothing was applied. ${remedy}`,
    );
  }
}
