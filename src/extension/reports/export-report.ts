import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import { InputError, messageOf } from '../../base/errors';
import { forExport } from '../../report/exported';
import { toMarkdown } from '../../report/markdown';
import type { Report } from '../../report/report';
import { uriOf } from '../editor/documents';
import { withoutLinks } from '../editor/plain-text';
import type { ReportSession } from './report-session';

export const SARIF_FILTERS = { SARIF: ['sarif', 'json'] };

interface Format extends vscode.QuickPickItem {
  /** The first is the default. */
  extensions: string[];
  write(report: Report, root: string): string | Promise<string>;
  /** What the file lacks. */
  gaps?: string[] | undefined;
}

const SARIF: Format = {
  label: 'SARIF',
  description: 'The findings, for code scanning services',
  extensions: SARIF_FILTERS.SARIF,
  write: async (report, root) => (await import('../../analyses/security/host-exports')).sarifOf(report, root),
};

const FORMATS: Format[] = [
  {
    label: 'HTML',
    description: 'One page that opens in any browser, offline',
    extensions: ['html'],
    async write(report): Promise<string> {
      const { toHtml } = await import('../../report/html/page');
      return toHtml(report, (name, encoding) => readFile(join(__dirname, name), encoding));
    },
  },
  { label: 'Markdown', description: 'For a pull request or a wiki', extensions: ['md'], write: toMarkdown },
  {
    label: 'JSON',
    description: 'The whole report, for scripts',
    extensions: ['json'],
    write: (report) => `${JSON.stringify(forExport(report), undefined, 2)}\n`,
  },
  SARIF,
];

function billsOfMaterials(report: Report): Format[] {
  if (report.type !== 'dependencies') {
    return [];
  }
  const { gaps } = report.details;
  return [
    {
      label: 'CycloneDX',
      description: 'A bill of materials, with advisories',
      extensions: ['cdx.json', 'json'],
      write: async () => (await import('../../analyses/dependencies/sbom/cyclonedx')).toCycloneDx(report),
      gaps,
    },
    {
      label: 'SPDX',
      description: 'A bill of materials',
      extensions: ['spdx.json', 'json'],
      write: async () => (await import('../../analyses/dependencies/sbom/spdx')).toSpdx(report),
      gaps,
    },
  ];
}

export async function exportReport(session: ReportSession): Promise<void> {
  const report = finishedReport(session);
  const format = await vscode.window.showQuickPick([...FORMATS, ...billsOfMaterials(report)], {
    title: 'Export Report',
    placeHolder: 'Choose a format. The file quotes your code, with secrets masked',
  });
  if (format) {
    await save(report, format, session.job.folder, `pollux-${report.type}.${format.extensions[0]}`);
  }
}

export async function exportSarif(session: ReportSession): Promise<void> {
  await save(finishedReport(session), SARIF, session.job.folder, 'pollux.sarif');
}

function finishedReport({ report, progress }: ReportSession): Report {
  if (!report || progress) {
    throw new InputError('This analysis has no finished report to export.');
  }
  return report;
}

async function save(
  report: Report,
  format: Format,
  folder: ReportSession['job']['folder'],
  defaultName: string,
): Promise<void> {
  const uri = await vscode.window.showSaveDialog({
    title: `Export ${format.label}`,
    defaultUri: uriOf(folder, defaultName),
    filters: { [format.label]: format.extensions },
  });
  if (!uri) {
    return;
  }
  const name = basename(uri.fsPath);
  const bytes = Buffer.from(await format.write(report, folder.uri.fsPath));
  try {
    const { writeUserFile } = await import('../../store/user-file');
    // In a remote window the file may lie on the user's own machine, which only the editor reaches.
    await (uri.scheme === 'file'
      ? writeUserFile(uri.fsPath, bytes)
      : vscode.workspace.fs.writeFile(uri, bytes));
  } catch (error) {
    throw new InputError(`Cannot write ${name}: ${messageOf(error)}`);
  }
  const [gap] = format.gaps ?? [];
  void (gap === undefined
    ? vscode.window.showInformationMessage(withoutLinks(`Pollux wrote ${name}.`))
    : vscode.window.showWarningMessage(withoutLinks(`Pollux wrote ${name}, which is incomplete. ${gap}`)));
}
