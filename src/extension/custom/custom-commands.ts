import { posix } from 'node:path';
import * as vscode from 'vscode';
import { maskText } from '../../workspace/secrets/mask';
import type { CommandHandlers } from '../commands/declarations';
import { requireFolders } from '../commands/targets';
import type { Folder } from '../editor/documents';
import { openInEditor } from '../editor/navigation';
import { pickRow } from '../editor/pick-row';
import { requireTrust } from '../editor/trust';
import type { RunController } from '../runs/run-controller';
import { inFolder, teamAnalysesOf, teamRows } from './team-analyses';

interface Row extends vscode.QuickPickItem {
  act(): Promise<unknown>;
}

export function customCommands(
  runs: RunController,
  extensionUri: vscode.Uri,
): Pick<CommandHandlers, 'pollux.runTeamAnalysis' | 'pollux.newAnalysis'> {
  const create = async (): Promise<void> => (await import('./new-analysis')).newAnalysis(extensionUri);
  return {
    'pollux.newAnalysis': create,
    'pollux.runTeamAnalysis': async () => {
      const folders = requireFolders();
      requireTrust('Running a team’s analysis');
      const runnable = (await teamRows()).map(
        ({ analysis, targets, ...item }): Row => ({
          ...item,
          act: async () =>
            Promise.all((await targets()).map((target) => runs.start({ ...analysis, ...target }))),
        }),
      );
      const faulty = (await Promise.all(folders.map(faultyRows))).flat();
      const blank: Row = { label: 'New Analysis…', iconPath: new vscode.ThemeIcon('add'), act: create };
      const rows = [...runnable, ...faulty, blank];
      const row = await pickRow(rows, {
        placeHolder: rows.length > 1 ? 'Which analysis?' : 'There are no analyses in .pollux/analyses yet',
        matchOnDescription: true,
      });
      await row?.act();
    },
  };
}

/** A file that cannot run is listed too, and opens at its first fault. */
async function faultyRows(folder: Folder): Promise<Row[]> {
  const { faults } = await teamAnalysesOf(folder);
  return faults
    .filter(({ file }, index) => faults[index - 1]?.file !== file)
    .map(({ file, line, message }) => ({
      label: posix.basename(file),
      iconPath: new vscode.ThemeIcon('error'),
      description: inFolder(`line ${line}`, folder),
      detail: maskText(message),
      act: () => openInEditor(folder, file, { line, column: 1, endLine: line, endColumn: 1 }),
    }));
}
