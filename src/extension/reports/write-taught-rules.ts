import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { plural } from '../../base/format';
import { openDocuments, uriOf } from '../editor/documents';
import { columnForCode } from '../editor/navigation';
import type { ReportSession } from './report-session';

/** The user has approved the rules that the report shows. */
export async function writeTaughtRules({ report, job: { folder } }: ReportSession): Promise<void> {
  if (report?.type !== 'teach') {
    return;
  }
  const { changes, rules } = report.details;
  const documents = openDocuments(folder);
  const unsaved = changes.find(({ file }) => documents.get(file)?.isDirty);
  if (unsaved) {
    throw new InputError(
      `${unsaved.file} has unsaved changes, so nothing was written. Save or revert it first.`,
      { file: documents.get(unsaved.file)?.uri.fsPath },
    );
  }
  const { writeRules } = await import('../../security/teach/write-rules');
  await writeRules(folder.uri.fsPath, changes);
  for (const { file } of changes) {
    const uri = uriOf(folder, file);
    await vscode.window.showTextDocument(uri, { viewColumn: columnForCode(uri), preview: false });
  }
  void vscode.window.showInformationMessage(
    `Wrote ${plural(rules.length, 'rule')}. Commit .pollux/rules, so that your team and CI have them too.`,
  );
}
