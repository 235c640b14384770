import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import type { ConversationTurn } from '../../report/conversation';
import { assumeMasked } from '../../report/masked';
import { type Folder, readCurrentText } from '../editor/documents';
import { openFinding } from '../findings/open-finding';
import type { Proposal } from '../fixes/fix-previews';
import { sessionKey } from '../reports/report-session';
import { FindingTracker } from '../tracking/finding-tracker';

/** Opens the quoted code where it is now, which after an edit is not where it was. */
export async function openEvidence(folder: Folder, { report }: ConversationTurn, id: string): Promise<void> {
  const tracker = new FindingTracker((path) => readCurrentText(folder, path));
  if (report) {
    // A turn is masked before it is stored.
    const cited = assumeMasked({
      ...report,
      findings: report.findings.filter((finding) => finding.id === id),
    });
    await tracker.track({ report: cited, fileHashes: {} });
  }
  const [placed] = tracker.placed;
  if (!placed) {
    throw new InputError('This quote is no longer in the conversation.');
  }
  await openFinding({ ...placed, folder });
  if (placed.stale) {
    vscode.window.setStatusBarMessage('$(history) This code has changed since it was quoted', 6000);
  }
}

export async function openTurnReport(folder: Folder, { report }: ConversationTurn): Promise<void> {
  if (report) {
    await vscode.commands.executeCommand('pollux.openReport', sessionKey(folder, report.id));
  }
}

export function proposalOf(folder: Folder, { report, editHash }: ConversationTurn): Proposal {
  const edit = report?.type === 'ask' ? report.details.edit : undefined;
  if (!edit) {
    throw new InputError('This answer proposes no edit.');
  }
  // The model's words are in the conversation already.
  return { folder, edit, hash: editHash, summary: '', remedy: 'Ask for the change again.' };
}
