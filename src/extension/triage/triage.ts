import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { isAdvisory } from '../../report/package-findings';
import { uriOf } from '../editor/documents';
import { openInEditor } from '../editor/navigation';
import { plainLine } from '../editor/plain-text';
import type { ShownFinding } from '../findings/shown-finding';
import type { DismissalStore } from './dismissal-store';
import { ignoreComment } from './ignore-comment';

const SUGGESTED_DAYS = 90;

/** Dismissing a finding and taking that back, from wherever it is shown. */
export class Triage {
  constructor(private readonly store: DismissalStore) {}

  async dismiss({ folder, finding }: ShownFinding): Promise<void> {
    const title = `Dismiss “${plainLine(finding.title)}”`;
    const reason = await askReason(
      title,
      'The reason is kept in .pollux/dismissed.json, for your team to review.',
    );
    if (reason === undefined) {
      return;
    }
    const until = isAdvisory(finding) ? await askLastDay(title) : '';
    if (until !== undefined) {
      await this.store.dismiss(folder, finding, reason, until || undefined);
    }
  }

  async restore({ folder, finding, file, range }: ShownFinding): Promise<void> {
    if (finding.dismissal?.by === 'scanner') {
      void vscode.window.showInformationMessage(
        'The scanner that reported this finding has suppressed it. Restore it there.',
      );
      return;
    }
    if (finding.dismissal?.by !== 'comment') {
      return this.store.restore(folder, finding.id);
    }
    await openInEditor(folder, file, range);
    void vscode.window.showInformationMessage(
      'A comment in the code dismisses this finding. Delete the comment to restore it.',
    );
  }

  async ignore({ folder, finding, file, range }: ShownFinding): Promise<void> {
    const document = await vscode.workspace.openTextDocument(uriOf(folder, file));
    const { version } = document;
    const reason = await askReason(
      `Ignore “${plainLine(finding.title)}”`,
      'The reason goes into a comment in the code.',
    );
    if (reason === undefined) {
      return;
    }
    const subject = { file, text: document.getText(), finding: { ...finding, line: range.line } };
    const comment = ignoreComment(subject, reason);
    const edit = new vscode.WorkspaceEdit();
    if (comment) {
      edit.insert(document.uri, document.positionAt(comment.offset), comment.text);
    }
    if (!comment || document.version !== version || !(await vscode.workspace.applyEdit(edit))) {
      throw new InputError(`The comment was not added: ${file} has changed or is read-only.`);
    }
  }
}

async function askReason(title: string, prompt: string): Promise<string | undefined> {
  const reason = await vscode.window.showInputBox({
    title,
    prompt,
    placeHolder: 'Why is this no problem?',
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() === '' ? 'Type a reason.' : undefined),
  });
  return reason === undefined ? undefined : plainLine(reason);
}

/** Empty means no end, and undefined that the user backed out. */
async function askLastDay(title: string): Promise<string | undefined> {
  const { dayAfter, faultOfExpiry } = await import('../../analyses/security/triage/expiry');
  const day = await vscode.window.showInputBox({
    title,
    prompt: 'Until which day? After it, the advisory counts again. Leave empty for no end.',
    value: dayAfter(SUGGESTED_DAYS),
    ignoreFocusOut: true,
    validateInput: (text) => faultOfExpiry(text.trim()),
  });
  return day?.trim();
}
