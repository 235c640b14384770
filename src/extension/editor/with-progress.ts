import * as vscode from 'vscode';
import { untilAborted } from '../../base/async';

/** Shows a notification while the work runs. Undefined if the user cancels. */
export async function withProgress<T>(
  doing: string,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T | undefined> {
  const location = vscode.ProgressLocation.Notification;
  const options = { location, title: `Pollux: ${doing}`, cancellable: true };
  return vscode.window.withProgress(options, async (_progress, token) => {
    const abort = new AbortController();
    token.onCancellationRequested(() => abort.abort());
    try {
      return await untilAborted(work(abort.signal), abort.signal);
    } catch (error) {
      if (!abort.signal.aborted) {
        throw error;
      }
      return undefined;
    }
  });
}
