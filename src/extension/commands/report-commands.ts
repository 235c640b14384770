import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { plural } from '../../base/format';
import type { Backend } from '../backend';
import type { FindingBoard } from '../findings/finding-board';
import type { LiveChecks } from '../live/live-checks';
import type { ReportPanels } from '../reports/report-panels';
import { ReportRow } from '../sidebar/history-tree';
import type { CommandHandlers } from './declarations';
import { requireFolders } from './targets';

type ReportCommand =
  | 'pollux.openReport'
  | 'pollux.deleteReport'
  | 'pollux.clearFindings'
  | 'pollux.clearCache'
  | 'pollux.forgetConsent'
  | 'pollux.refreshSidebar';

interface Parts {
  backend: Backend;
  board: FindingBoard;
  live: LiveChecks;
  panels: ReportPanels;
  refreshSidebar: () => void;
}

/** Commands over what earlier runs have left: reports, findings, cached answers and consent. */
export function reportCommands({
  backend,
  board,
  live,
  panels,
  refreshSidebar,
}: Parts): Pick<CommandHandlers, ReportCommand> {
  return {
    'pollux.openReport': (key, findingId) =>
      panels.open(z.string().parse(key), z.optional(z.string()).parse(findingId)),
    'pollux.deleteReport': async (row) => {
      if (row instanceof ReportRow && (await confirmDelete())) {
        await (await backend.executor()).history.remove(row.folder.uri.fsPath, row.entry.id);
        board.remove((session) => session.key === row.id);
        refreshSidebar();
      }
    },
    'pollux.clearFindings': () => {
      board.remove((session) => !session.progress);
      return live.clear();
    },
    'pollux.clearCache': async () => {
      const count = await (await backend.executor()).clearCache();
      void vscode.window.showInformationMessage(`Pollux removed ${plural(count, 'cached answer')}.`);
    },
    'pollux.forgetConsent': async () => {
      for (const folder of requireFolders()) {
        await (await backend.executor()).forgetConsent(folder.uri.fsPath);
      }
      void vscode.window.showInformationMessage(
        'Pollux will ask again before it sends code or package names from this workspace.',
      );
    },
    'pollux.refreshSidebar': refreshSidebar,
  };
}

async function confirmDelete(): Promise<boolean> {
  const options = { modal: true, detail: 'Its findings leave the editor too. This cannot be undone.' };
  return (await vscode.window.showWarningMessage('Delete this report?', options, 'Delete')) !== undefined;
}
