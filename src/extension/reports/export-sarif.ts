import { basename } from 'node:path';
import * as vscode from 'vscode';
import { version } from '../../../package.json';
import { InputError } from '../../report/errors';
import { uriOf } from '../editor/documents';
import { withoutLinks } from '../editor/plain-text';
import type { ReportSession } from './report-session';

export const SARIF_FILTERS = { SARIF: ['sarif', 'json'] };

export async function exportSarif({ report, progress, job }: ReportSession): Promise<void> {
  if (!report || progress) {
    throw new InputError('This analysis has no finished report to export.');
  }
  const uri = await vscode.window.showSaveDialog({
    title: 'Export SARIF',
    defaultUri: uriOf(job.folder, 'pollux.sarif'),
    filters: SARIF_FILTERS,
  });
  if (uri) {
    const { toSarif } = await import('../../report/sarif');
    await vscode.workspace.fs.writeFile(uri, Buffer.from(toSarif(report, version)));
    void vscode.window.showInformationMessage(withoutLinks(`Pollux wrote ${basename(uri.fsPath)}.`));
  }
}
