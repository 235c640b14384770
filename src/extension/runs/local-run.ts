import * as vscode from 'vscode';
import type { Run, RunEvent } from '../../executor/run-types';
import type { Backend } from '../backend';
import { unsavedBuffers } from '../editor/documents';
import type { Job } from '../reports/report-session';

/** A run for its facts alone: no model, no report tab and no place in the history. */
export async function startLocalRun(
  backend: Backend,
  { folder, ...subject }: Job,
  onEvent?: (event: RunEvent) => void,
): Promise<Run> {
  const { settings, notices } = await backend.settings(folder);
  return (await backend.executor()).start(
    {
      ...subject,
      root: folder.uri.fsPath,
      settings: { ...settings, runtime: 'none' },
      notices,
      buffers: unsavedBuffers(folder),
      runtimes: [],
      trusted: vscode.workspace.isTrusted,
      consent: 'stored-only',
      foreground: false,
    },
    onEvent,
  );
}
