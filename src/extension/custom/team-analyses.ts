import { existsSync } from 'node:fs';
import type { TeamAnalyses } from '../../config/team-analyses/list-team-analyses';
import { maskText } from '../../workspace/secrets/mask';
import { type Folder, openFolders, unsavedBuffers, uriOf } from '../editor/documents';
import type { RunRow } from '../pickers/run-picker';

/** With unsaved text, as a run would read them. */
export async function teamAnalysesOf(folder: Folder): Promise<TeamAnalyses> {
  // Most folders have none, and then the reader need not be loaded at start-up.
  if (!existsSync(uriOf(folder, '.pollux/analyses').fsPath)) {
    return { analyses: [], faults: [] };
  }
  const { listTeamAnalyses } = await import('../../config/team-analyses/list-team-analyses');
  return listTeamAnalyses(folder.uri.fsPath, unsavedBuffers(folder));
}

/** A picker's row for each of the teams' analyses in the open folders. */
export async function teamRows(): Promise<RunRow[]> {
  const choices = await Promise.all(
    openFolders().map(async (folder) =>
      (await teamAnalysesOf(folder)).analyses.map(
        ({ name, title, description }): RunRow => ({
          label: maskText(title),
          description: inFolder(name, folder),
          detail: maskText(description),
          analysis: { type: 'custom', name },
          targets: async () => [{ folder, scope: { paths: [] } }],
        }),
      ),
    ),
  );
  return choices.flat();
}

export function inFolder(text: string, folder: Folder): string {
  return openFolders().length > 1 ? `${text} · ${folder.name}` : text;
}
