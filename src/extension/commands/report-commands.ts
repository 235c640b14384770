import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { plural } from '../../report/wording';
import type { Backend } from '../backend';
import { openInEditor } from '../editor/navigation';
import type { FindingBoard } from '../findings/finding-board';
import type { ReportPanels } from '../reports/report-panels';
import { FindingRow } from '../sidebar/findings-tree';
import { ReportRow } from '../sidebar/history-tree';
import type { CommandHandlers } from './command-ids';
import { requireFolders } from './targets';

type ReportCommand =
  | 'pollux.openReport'
  | 'pollux.openFinding'
  | 'pollux.showFindingInReport'
  | 'pollux.deleteReport'
  | 'pollux.clearFindings'
  | 'pollux.clearCache'
  | 'pollux.forgetConsent'
  | 'pollux.refreshSidebar';

interface Parts {
  backend: Backend;
  board: FindingBoard;
  panels: ReportPanels;
  refreshSidebar: () => void;
}

/** Commands over what earlier runs have left: reports, findings, cached answers and consent. */
export function reportCommands({
  backend,
  board,
  panels,
  refreshSidebar,
}: Parts): Pick<CommandHandlers, ReportCommand> {
  return {
    'pollux.openReport': (key, findingId) =>
      panels.open(z.string().parse(key), z.optional(z.string()).parse(findingId)),
    'pollux.openFinding': (key, findingId) => {
      const shown = board.findings.find(
        ({ session, finding }) => session.key === key && finding.id === findingId,
      );
      return shown && openInEditor(shown.session.job.folder, shown.file, shown.range);
    },
    'pollux.showFindingInReport': (row) =>
      row instanceof FindingRow && panels.open(row.shown.session.key, row.shown.finding.id),
    'pollux.deleteReport': async (row) => {
      if (row instanceof ReportRow && (await confirmDelete())) {
        await (await backend.executor()).history.remove(row.folder.uri.fsPath, row.entry.id);
        board.remove((session) => session.key === row.id);
        refreshSidebar();
      }
    },
    'pollux.clearFindings': () => board.remove((session) => !session.progress),
    'pollux.clearCache': async () => {
      const count = await (await backend.executor()).clearCache();
      void vscode.window.showInformationMessage(`Pollux removed ${plural(count, 'cached answer')}.`);
    },
    'pollux.forgetConsent': async () => {
      for (const folder of requireFolders()) {
        await (await backend.executor()).forgetConsent(folder.uri.fsPath);
      }
      void vscode.window.showInformationMessage(
        'Pollux will ask again before it sends code from this workspace.',
      );
    },
    'pollux.refreshSidebar': refreshSidebar,
  };
}

async function confirmDelete(): Promise<boolean> {
  const options = { modal: true, detail: 'Its findings leave the editor too. This cannot be undone.' };
  return (await vscode.window.showWarningMessage('Delete this report?', options, 'Delete')) !== undefined;
}
