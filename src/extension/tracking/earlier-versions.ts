import * as vscode from 'vscode';
import type { RunResult } from '../../executor/run-types';
import { type Folder, readCurrentText, readSavedText } from '../editor/documents';
import { FindingTracker, type Link, type ReadText } from './finding-tracker';

/** Where the text that a report saw may still be found, once a file has been edited. */
export function earlierVersions(folder: Folder, commit: string | null | undefined): ReadText[] {
  const saved: ReadText = (path) => readSavedText(folder, path);
  const committed: ReadText = async (path) => {
    const { runGit } = await import('../../workspace/git');
    const options = { mayStartProcesses: vscode.workspace.isTrusted };
    const result = await runGit(folder.uri.fsPath, ['cat-file', 'blob', `${commit}:./${path}`], options);
    return result?.exitCode === 0 ? result.stdout : undefined;
  };
  return commit ? [saved, committed] : [saved];
}

/** Follows a link of a report that no session keeps in step with the code. */
export async function followOnce(folder: Folder, link: Link, result?: RunResult): Promise<Link> {
  const tracker = new FindingTracker((path) => readCurrentText(folder, path));
  if (!result) {
    return tracker.follow(link);
  }
  await tracker.track(result);
  return tracker.follow(link, earlierVersions(folder, result.report.commit));
}
